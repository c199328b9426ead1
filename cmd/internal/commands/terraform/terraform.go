// Package terraform declares the commands that bring gcops into a Terraform configuration.
package terraform

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/terraform/check"
	"github.com/gcops/gcops/cmd/internal/terraform/module"
)

// Commands are check and the terraform group. They are given what they need of the tree that they stand in.
func Commands(validate check.Validator, standIns func() []module.StandIn) []*cli.Command {
	return []*cli.Command{checkCommand(validate), {
		Name:     "terraform",
		Summary:  "Bring gcops into a Terraform configuration",
		Commands: []*cli.Command{adoptCommand(validate), initCommand(standIns)},
	}}
}

var dirArg = cli.Args{Usage: "[DIR]", Max: 1}

func dirOf(c *cli.Call) string {
	if len(c.Args) == 0 {
		return c.Env.Path(".")
	}
	return c.Env.Path(c.Args[0])
}
