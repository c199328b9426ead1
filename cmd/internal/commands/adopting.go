package commands

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/sdk"
	"github.com/gcops/gcops/cmd/internal/commands/terraform"
	"github.com/gcops/gcops/cmd/internal/script"
	"github.com/gcops/gcops/cmd/internal/terraform/module"
)

// These commands check lines against Root, so they cannot be part of its declaration.
func init() {
	Root.Commands = append(Root.Commands, terraform.Commands(checkForAnyMachine, standIns)...)
	slices.SortFunc(Root.Commands, func(a, b *cli.Command) int { return strings.Compare(a.Name, b.Name) })
}

func checkForAnyMachine(args []string) error { return cmp.Or(Check(args), sdk.DependsOnPath(args[1:])) }

func standIns() (all []module.StandIn) {
	for _, name := range script.Names {
		if name != Root.Name {
			all = append(all, module.StandIn{Name: name, Words: asGcops([]string{name})})
		}
	}
	return all
}
