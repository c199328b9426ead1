package config

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/resource"
)

var set = &cli.Command{
	Name:     "set",
	Summary:  "Store a property for later commands",
	Details:  "It goes into gcops's own store. A flag or a CLOUDSDK_ variable still beats it.",
	Examples: []string{"gcops config set project demo", "gcops config set compute/zone us-central1-a"},
	Action: change(cli.Args{Usage: propertyArg + " VALUE", Min: 2, Max: 2}, "Updated", func(c *cli.Call, property config.Property) error {
		value := strings.TrimSpace(c.Args[1])
		if err := check(c, property, value); err != nil {
			return err
		}
		if isPath(property) {
			value, _ = filepath.Abs(c.Env.Path(value))
		}
		return c.Remember(fmt.Sprintf("set %s to %s", property, property.Shown(value)), config.Values{property: value}, nil)
	}),
}

var unset = &cli.Command{
	Name:     "unset",
	Summary:  "Remove a stored property",
	Details:  "If gcloud's configuration has the property, gcops stops using that value too, until it changes.",
	Examples: []string{"gcops config unset compute/zone"},
	Action: change(cli.One(propertyArg), "Unset", func(c *cli.Call, property config.Property) error {
		return c.Store("unset "+string(property), func(contents *config.Contents) { c.Config.Unset(contents, property) })
	}),
}

func change(args cli.Args, verb string, store func(*cli.Call, config.Property) error) cli.Action {
	return cli.Action{Args: args, Check: checkProperty, Run: func(c *cli.Call) error {
		property, err := parseProperty(c, c.Args[0])
		if err != nil {
			return err
		}
		if err := store(c, property); err != nil {
			return err
		}
		c.Changed(verb+" property", string(property))
		if c.Config.In(config.Variables, property).Value != "" {
			c.Warn(fmt.Sprintf("%s is set, and beats what is stored", property.Variable()))
		}
		_, err = c.PrintList(resource.Each())
		return err
	}}
}

func isPath(property config.Property) bool {
	return property == config.CredentialFile || property == config.AccessTokenFile || property == config.CACertsFile
}

func check(c *cli.Call, property config.Property, value string) error {
	switch err := property.Check(value); {
	case err != nil:
		return err
	case property == config.Verbosity:
		return cli.CheckVerbosity(value)
	case property == config.DefaultFormat:
		_, err := cli.OneOf("config", "default", "disable", "flattened", "json", "list", "none", "text", "yaml")(value)
		return err
	case property == config.ProxyType, property == config.ProxyAddress, property == config.ProxyPort:
		return config.CheckProxy(property, value)
	case isPath(property):
		// The value stays out of the message: it may be the secret itself.
		if _, err := c.Env.ReadText(value, 16*host.MiB); err != nil {
			return fmt.Errorf("%s must be the path of a file that can be read", property)
		}
	}
	return nil
}
