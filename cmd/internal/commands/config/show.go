package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/auth"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
)

func get(name string) *cli.Command {
	return &cli.Command{
		Name:     name,
		Summary:  "Print a property's value, wherever it is set",
		Examples: []string{"gcops config " + name + " project"},
		Format:   "value(.)",
		Check:    checkProperty,
		Action: cli.Action{Args: cli.One(propertyArg), ReadOnly: true, Run: func(c *cli.Call) error {
			property, err := parseProperty(c, c.Args[0])
			if err != nil {
				return err
			}
			value, err := ValueOf(c, property)
			switch {
			case err != nil:
			case value != "":
				err = c.PrintOne(resource.String(value))
			default:
				c.Status("(unset)")
				_, err = c.PrintList(resource.Each())
			}
			return err
		}},
	}
}

var list = &cli.Command{
	Name:     "list",
	Summary:  "List the properties that are set",
	Examples: []string{"gcops config list", "gcops config list compute/", "gcops config list --format='value(core.project)'"},
	Format:   "config",
	Check:    checkSelection,
	Action: cli.Action{
		Args: cli.Args{Usage: "[SECTION/ | " + propertyArg + "]", Max: 1}, Flags: cli.RowFlags, ReadOnly: true,
		Run: func(c *cli.Call) error {
			found, err := selected(c)
			if err != nil {
				return err
			}
			result, err := resource.From(found)
			if err != nil {
				return err
			}
			defer c.Status("The active configuration is [%s].", c.Config.Name)
			return c.PrintOne(result)
		},
	},
}

// sections holds values by section and name. A nil one was asked for and is unset.
type sections map[string]map[string]*string

func (s sections) add(property config.Property, value string) {
	section, name := property.Split()
	if s[section] == nil {
		s[section] = map[string]*string{}
	}
	s[section][name] = &value
}

func within(c *cli.Call, section string) []config.Property {
	return slices.DeleteFunc(c.Properties(), func(p config.Property) bool { return !strings.HasPrefix(string(p), section+"/") })
}

func checkSelection(c *cli.Call) error {
	if len(c.Args) == 0 {
		return nil
	}
	switch section, whole := strings.CutSuffix(c.Args[0], "/"); {
	case !whole:
		return checkProperty(c)
	case len(within(c, section)) == 0 && section != "api_endpoint_overrides": // whose properties are known only with a session
		return noProperty(c, fmt.Sprintf("section %q", section))
	}
	return nil
}

func selected(c *cli.Call) (sections, error) {
	if len(c.Args) == 0 {
		return collect(c, c.Properties())
	}
	if section, whole := strings.CutSuffix(c.Args[0], "/"); whole {
		found, err := collect(c, within(c, section))
		if len(found) == 0 {
			found = sections{section: {}}
		}
		return found, err
	}
	property, err := parseProperty(c, c.Args[0])
	if err != nil {
		return nil, err
	}
	found, err := collect(c, []config.Property{property})
	if section, name := property.Split(); len(found) == 0 {
		found = sections{section: {name: nil}}
	}
	return found, err
}

func collect(c *cli.Call, properties []config.Property) (sections, error) {
	found := sections{}
	for _, property := range properties {
		value, err := ValueOf(c, property)
		if err != nil {
			return nil, err
		}
		if value != "" {
			found.add(property, value)
		}
	}
	return found, nil
}

// ValueOf leaves out a key's project, as gcloud does: scripts set their own where they find none.
func ValueOf(c *cli.Call, property config.Property) (string, error) {
	value := c.Config.Get(property)
	if err := auth.CheckStored(c.Config); err != nil {
		return "", err
	}
	if value != "" {
		value = property.Shown(value)
	}
	if property != config.Account && (property != config.Project || value != "") {
		return value, nil
	}
	credential, err := auth.Find(c.Config.Unwatched())
	var implied string
	switch {
	case err != nil:
		c.Warn(err.Error())
		return value, nil
	case property == config.Account && credential.Account != "":
		return credential.Account, nil
	case !credential.OnMetadataServer():
		return value, nil
	case property == config.Account:
		implied, err = c.Identity.With(credential).Account(c)
	default:
		implied, err = c.Identity.With(credential).Project(c)
	}
	if errors.Is(err, auth.ErrNoCredentials) {
		return "", nil
	}
	return implied, err
}
