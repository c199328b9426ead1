package namedports

import (
	"cmp"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/kinds"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	clusterFlag  = cli.Name("cluster", "CLUSTER", "In place of NAME, every group of this GKE cluster")
	locationFlag = cli.Name("location", "LOCATION", "Zone or region of the cluster")
	poolFlag     = cli.Name("node-pool", "POOL", "Only the groups of this node pool of the cluster")
)

// update is the shape of a command that changes the named groups, or all those of a cluster.
func update(kind shape.ComputeKind, change func(*cli.Call, resource.Ref) error) cli.Action {
	return cli.Action{
		Args:  cli.ZeroOrMore("NAME"),
		Flags: cli.Flags{cli.AtMostOne(kind.Flags(), locationFlag), clusterFlag, poolFlag},
		Check: checkGroups,
		Run: func(c *cli.Call) error {
			refs, err := groups(c, kind)
			if err != nil {
				return err
			}
			return shape.UpdateAll(c, refs, change)
		},
	}
}

func checkGroups(c *cli.Call) error {
	switch {
	case clusterFlag.Given(c) == (len(c.Args) > 0):
		return cli.Usagef("give either the names of groups or --cluster")
	case !clusterFlag.Given(c) && (locationFlag.Given(c) || poolFlag.Given(c)):
		return cli.Usagef("--location and --node-pool go with --cluster; a group takes --zone or --region")
	default:
		return nil
	}
}

func groups(c *cli.Call, kind shape.ComputeKind) ([]resource.Ref, error) {
	if !clusterFlag.Given(c) {
		return kind.Refs(c)
	}
	cluster, err := kinds.ClusterIn(c, clusterFlag.Get(c), cmp.Or(locationFlag.Get(c), shape.GivenLocation(c)))
	if err != nil {
		return nil, err
	}
	pool, err := kinds.PoolID(cluster, poolFlag.Get(c))
	if err != nil {
		return nil, err
	}
	refs, err := c.GKE.Groups(c, cluster, pool)
	for i := range refs {
		refs[i] = refs[i].In(compute.InstanceGroups)
	}
	return refs, err
}
