package namedports

import (
	"cmp"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/target"
	gketarget "github.com/gcops/gcops/cmd/internal/commands/container/target"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	clusterFlag  = cli.Name("cluster", "CLUSTER", "In place of NAME, every group of this GKE cluster")
	locationFlag = cli.Name("location", "LOCATION", "Zone or region of the cluster")
	poolFlag     = cli.Name("node-pool", "POOL", "Only the groups of this node pool of the cluster")
)

// update is the shape of a command that changes the named groups, or all those of a cluster.
func update(kind target.Kind, change func(*cli.Call, resource.Ref) error) cli.Action {
	return cli.Action{
		Args:  cli.ZeroOrMore("NAME"),
		Flags: cli.Flags{cli.AtMostOne(kind.Flags(), locationFlag), clusterFlag, poolFlag},
		Run: func(c *cli.Call) error {
			refs, err := groups(c, kind)
			if err != nil {
				return err
			}
			return target.UpdateAll(c, refs, change)
		},
	}
}

func groups(c *cli.Call, kind target.Kind) ([]resource.Ref, error) {
	switch {
	case clusterFlag.Given(c) == (len(c.Args) > 0):
		return nil, cli.Usagef("give either the names of groups or --cluster")
	case clusterFlag.Given(c):
		return clusterGroups(c)
	case locationFlag.Given(c) || poolFlag.Given(c):
		return nil, cli.Usagef("--location and --node-pool go with --cluster; a group takes --zone or --region")
	default:
		return kind.Refs(c)
	}
}

func clusterGroups(c *cli.Call) ([]resource.Ref, error) {
	cluster, err := gketarget.ClusterIn(c, clusterFlag.Get(c), cmp.Or(locationFlag.Get(c), target.GivenLocation(c)))
	if err != nil {
		return nil, err
	}
	pool, err := gketarget.PoolName(cluster, poolFlag.Get(c))
	if err != nil {
		return nil, err
	}
	refs, err := c.GKE.Groups(c, cluster, pool)
	for i := range refs {
		refs[i] = refs[i].In(compute.InstanceGroups)
	}
	return refs, err
}
