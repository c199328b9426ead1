// Package instancegroups declares `gcops compute instance-groups`.
package instancegroups

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/instancegroups/managed"
	"github.com/gcops/gcops/cmd/internal/commands/compute/instancegroups/namedports"
	"github.com/gcops/gcops/cmd/internal/commands/compute/instancegroups/unmanaged"
)

// Group is `gcops compute instance-groups`.
var Group = &cli.Command{
	Name:     "instance-groups",
	Summary:  "Work with groups of instances",
	Commands: append(namedports.Commands("instance-groups"), list, describe, listInstances, managed.Group, unmanaged.Group),
}
