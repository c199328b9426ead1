// Package unmanaged declares `gcops compute instance-groups unmanaged`.
package unmanaged

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/instancegroups/members"
	"github.com/gcops/gcops/cmd/internal/commands/compute/instancegroups/namedports"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// Group is `gcops compute instance-groups unmanaged`.
var Group = &cli.Command{
	Name:     "unmanaged",
	Summary:  "Work with groups whose instances you choose yourself",
	Commands: append(namedports.CommandsFor(kind, "instance-groups unmanaged"), list, describe, remove, listInstances, addInstances, removeInstances),
}

const examplePrefix = "gcops compute instance-groups unmanaged "

// kind has no twin: a manager's URL never names an unmanaged group.
var kind = shape.ComputeKind{Collection: compute.InstanceGroups, Scopes: []resource.Scope{resource.Zonal}}

var list = &cli.Command{
	Name:     "list",
	Summary:  "List a project's unmanaged groups",
	Examples: []string{examplePrefix + "list --zones=us-east4-a"},
	Format: `table(name, zone.basename(), network.basename(), network.segment(-4):label=NETWORK_PROJECT,
		isManaged:label=MANAGED, size:label=INSTANCES)`,
	Action: kind.ListWith(func(c *cli.Call, query compute.Query) resource.Stream {
		return c.Compute.ListGroups(c, query, compute.UnmanagedGroups)
	}),
}

var describe = &cli.Command{
	Name:     "describe",
	Summary:  "Show a zonal group, and whether it is managed",
	Examples: []string{examplePrefix + "describe proxies --zone=us-east4-a"},
	Action: kind.DescribeWith(func(c *cli.Call, group resource.Ref) (resource.Resource, error) {
		return c.Compute.DescribeGroup(c, group, c.Fields())
	}),
}

var remove = &cli.Command{
	Name:     "delete",
	Summary:  "Delete unmanaged groups, and keep their instances",
	Examples: []string{examplePrefix + "delete proxies --zone=us-east4-a --quiet"},
	Action:   kind.Delete(),
}

var listInstances = &cli.Command{
	Name:     "list-instances",
	Summary:  "List the instances in an unmanaged group",
	Examples: []string{examplePrefix + "list-instances proxies --zone=us-east4-a"},
	Format:   "table(instance.basename():label=NAME, status)",
	Action:   members.List(kind),
}
