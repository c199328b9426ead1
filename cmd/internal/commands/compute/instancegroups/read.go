package instancegroups

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/instancegroups/members"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	onlyManagedFlag   = cli.Bool("only-managed", "List only managed groups")
	onlyUnmanagedFlag = cli.Bool("only-unmanaged", "List only unmanaged groups")
)

var list = &cli.Command{
	Name:    "list",
	Summary: "List a project's instance groups, managed or not",
	Examples: []string{
		"gcops compute instance-groups list",
		"gcops compute instance-groups list --filter='name~^gke-' --uri",
	},
	Flags: cli.Flags{cli.AtMostOne(onlyManagedFlag, onlyUnmanagedFlag)},
	Format: `table(name, location():label=LOCATION, location_scope():label=SCOPE, network.basename(),
		isManaged:label=MANAGED, size:label=INSTANCES)`,
	Action: shape.Group.ListWith(func(c *cli.Call, query compute.Query) resource.Stream {
		switch {
		case onlyManagedFlag.Get(c):
			return c.Compute.ListGroups(c, query, compute.ManagedGroups)
		case onlyUnmanagedFlag.Get(c):
			return c.Compute.ListGroups(c, query, compute.UnmanagedGroups)
		default:
			return c.Compute.ListGroups(c, query, compute.AllGroups)
		}
	}),
}

var describe = &cli.Command{
	Name:     "describe",
	Summary:  "Show an instance group",
	Examples: []string{"gcops compute instance-groups describe web --zone=us-central1-a"},
	Action:   shape.Group.Describe(),
}

var listInstances = &cli.Command{
	Name:     "list-instances",
	Summary:  "List the instances in a group",
	Examples: []string{"gcops compute instance-groups list-instances proxies --zone=us-east4-a"},
	Format:   "table(instance.basename():label=NAME, instance.scope().segment(0):label=ZONE, status)",
	Action:   members.List(shape.Group),
}
