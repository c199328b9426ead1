// Package managed declares `gcops compute instance-groups managed`.
package managed

import (
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/instancegroups/managed/autoscaling"
	"github.com/gcops/gcops/cmd/internal/commands/compute/instancegroups/namedports"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
)

// Group is `gcops compute instance-groups managed`.
var Group = &cli.Command{
	Name:    "managed",
	Summary: "Work with managed instance groups",
	Commands: slices.Concat(
		[]*cli.Command{
			list, describe, listInstances, listErrors, resize, waitUntil, waitUntilStable, setInstanceTemplate, rollingAction,
			recreateInstances, deleteInstances, abandonInstances, deleteGroups,
		},
		autoscaling.Commands,
		namedports.Commands("instance-groups managed"),
	),
}

// one is the shape of a command that works on a single group and prints for itself.
func one(run func(*cli.Call, resource.Ref) error) cli.Action {
	return shape.Manager.Many(func(c *cli.Call, managers []resource.Ref) error { return run(c, managers[0]) }).With(cli.One("NAME"))
}
