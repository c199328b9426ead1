package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
)

var (
	activateFlag = cli.Bool("activate", "Make it the active configuration; turn off with --no-activate")
	newNameFlag  = cli.Name("new-name", "NAME", "The name that it gets").Required()
)

var configurations = &cli.Command{
	Name:    "configurations",
	Summary: "Keep several named sets of properties",
	Details: "gcloud's configurations are listed and can be activated. Changes go into gcops's own store, which gcloud does not read.",
	Commands: []*cli.Command{
		{
			Name: "activate", Summary: "Use a configuration for later commands", Format: "none",
			Examples: []string{"gcops config configurations activate default"},
			Action:   cli.Action{Args: cli.One("NAME"), Run: activateConfiguration},
		},
		{
			Name: "create", Summary: "Make an empty configuration, and activate it", Format: "none", Flags: cli.Flags{activateFlag},
			Examples: []string{"gcops config configurations create staging"},
			Action:   cli.Action{Args: cli.One("NAME"), Run: createConfiguration},
		},
		{
			Name: "delete", Summary: "Remove configurations that are not active", Format: "none",
			Examples: []string{"gcops config configurations create staging --no-activate && gcops config configurations delete staging --quiet"},
			Action:   cli.Action{Args: cli.OneOrMore("NAME"), Run: deleteConfigurations},
		},
		{
			Name: "describe", Summary: "Show what a configuration holds",
			Examples: []string{"gcops config configurations describe default"},
			Action: cli.Describe(func(c *cli.Call) (resource.Resource, error) {
				if err := mustExist(c, c.Args[0]); err != nil {
					return "", err
				}
				return describeConfiguration(c, c.Args[0])
			}).With(cli.One("NAME")),
		},
		{
			Name: "list", Summary: "List the configurations",
			Examples: []string{"gcops config configurations list"},
			Format: "table(name, is_active, properties.core.account, properties.core.project, " +
				"properties.compute.zone:label=COMPUTE_DEFAULT_ZONE, properties.compute.region:label=COMPUTE_DEFAULT_REGION)",
			Action: cli.Action{Flags: cli.RowFlags, ReadOnly: true, Run: listConfigurations},
		},
		{
			Name: "rename", Summary: "Rename a configuration that is not active", Format: "none", Flags: cli.Flags{newNameFlag},
			Examples: []string{"gcops config configurations create staging --no-activate && gcops config configurations rename staging --new-name=test"},
			Action:   cli.Action{Args: cli.One("NAME"), Run: renameConfiguration},
		},
	},
}

func activateConfiguration(c *cli.Call) error {
	name := c.Args[0]
	if err := mustExist(c, name); err != nil {
		return err
	}
	if err := makeActive(c, name); err != nil {
		return err
	}
	return c.PrintOne(resource.String(name))
}

func makeActive(c *cli.Call, name string) error {
	if err := c.Remember("activate the configuration "+name, config.Values{config.ActiveConfiguration: name}, nil); err != nil {
		return err
	}
	c.Changed("Activated", name)
	if rival := c.Config.In(config.Variables, config.ActiveConfiguration); rival.Value != "" {
		c.Warn(rival.Source + " is set, and beats what is stored")
	}
	return nil
}

func createConfiguration(c *cli.Call) error {
	name := c.Args[0]
	if err := mustBeFree(c, name); err != nil {
		return err
	}
	if err := c.Store("create the configuration "+name, func(contents *config.Contents) { contents.Create(name) }); err != nil {
		return err
	}
	c.Changed("Created", name)
	if on, given := activateFlag.Lookup(c); on || !given {
		if err := makeActive(c, name); err != nil {
			return err
		}
	}
	return c.PrintOne(resource.String(name))
}

func deleteConfigurations(c *cli.Call) error {
	for _, name := range c.Args {
		if err := mustBeRemovable(c, name); err != nil {
			return err
		}
	}
	names := strings.Join(c.Args, ", ")
	if err := c.Confirm("This deletes the configurations "+names+".", cli.GoAhead); err != nil {
		return err
	}
	err := c.Store("delete the configurations "+names, func(contents *config.Contents) {
		for _, name := range c.Args {
			contents.Delete(name)
		}
	})
	if err != nil {
		return err
	}
	c.Changed("Deleted", names)
	_, err = c.PrintList(resource.Each())
	return err
}

func renameConfiguration(c *cli.Call) error {
	name, newName := c.Args[0], newNameFlag.Get(c)
	if err := cmp.Or(mustBeRemovable(c, name), mustBeFree(c, newName)); err != nil {
		return err
	}
	if err := c.Store("rename the configuration "+name+" to "+newName, func(contents *config.Contents) { contents.Rename(name, newName) }); err != nil {
		return err
	}
	c.Changed("Renamed "+name+" to", newName)
	return c.PrintOne(resource.String(newName))
}

func listConfigurations(c *cli.Call) error {
	var rows []resource.Resource
	for _, name := range c.Config.Names() {
		row, err := describeConfiguration(c, name)
		if err != nil {
			return err
		}
		rows = append(rows, row)
	}
	_, err := c.PrintList(resource.Each(rows...))
	return err
}

type configuration struct {
	IsActive   bool     `json:"is_active"`
	Name       string   `json:"name"`
	Properties sections `json:"properties"`
}

func describeConfiguration(c *cli.Call, name string) (resource.Resource, error) {
	values, err := c.Config.Saved(name)
	if err != nil {
		return "", err
	}
	found := configuration{IsActive: name == c.Config.Name, Name: name, Properties: sections{}}
	for property, value := range values {
		found.Properties.add(property, property.Shown(value))
	}
	return resource.From(found)
}

func mustExist(c *cli.Call, name string) error {
	if names := c.Config.Names(); name != config.NoConfiguration && !slices.Contains(names, name) {
		return fmt.Errorf("there is no configuration %q; there are %v", name, names)
	}
	return nil
}

func mustBeFree(c *cli.Call, name string) error {
	if slices.Contains(c.Config.Names(), name) {
		return fmt.Errorf("the configuration %q exists already; activate it, or choose another name", name)
	}
	return config.CheckName(name)
}

func mustBeRemovable(c *cli.Call, name string) error {
	switch {
	case name == c.Config.Name || name == c.Config.In(config.Stored, config.ActiveConfiguration).Value:
		return fmt.Errorf("the configuration %q is active; activate another first", name)
	case slices.Contains(c.Config.GcloudNames(), name):
		return cli.Unsupportedf("the configuration %q is one of gcloud's files, which gcops does not change; do this with gcloud", name)
	default:
		return cmp.Or(config.CheckName(name), mustExist(c, name))
	}
}
