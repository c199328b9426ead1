// Package config declares `gcops config`.
package config

import (
	"fmt"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/config"
)

// Group is `gcops config`.
var Group = &cli.Command{
	Name:     "config",
	Summary:  "Store and show defaults, such as the project",
	Commands: []*cli.Command{helper, configurations, get("get"), get("get-value"), list, set, unset},
}

const propertyArg = "[SECTION/]PROPERTY"

// parseProperty cannot tell a typing mistake, for which gcloud exits 1, from a property that only gcloud has.
func parseProperty(c *cli.Call, text string) (config.Property, error) {
	property, known := config.ParseProperty(text)
	if !known && !slices.Contains(c.Properties(), property) {
		return "", noProperty(c, fmt.Sprintf("property %q", property))
	}
	return property, nil
}

func noProperty(c *cli.Call, what string) error {
	return cli.WithExitCode(1, cli.Unsupportedf("gcops has no %s\nIt has %v", what, c.Properties()))
}

func checkProperty(c *cli.Call) error {
	_, err := parseProperty(c, c.Args[0])
	return err
}
