package clusters

import (
	"fmt"

	"github.com/gcops/gcops/ops/resource"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/kinds"
	"github.com/gcops/gcops/ops/gke"
	"github.com/gcops/gcops/ops/service"
)

var nodesFlag = cli.Int("num-nodes", 0, "Number of nodes that the pool should have in each of its zones").Alias("size").Required()

var resize = &cli.Command{
	Name:     "resize",
	Summary:  "Set the number of nodes that a node pool has in each zone",
	Details:  "It asks first, so a script needs --quiet.",
	Examples: []string{"gcops container clusters resize prod --location=us-central1 --node-pool=jobs --num-nodes=0 --quiet"},
	Flags:    cli.Flags{nodesFlag, poolFlag},
	Format:   "none",
	Action: change(func(c *cli.Call, cluster resource.Name) (service.Change, error) {
		name, err := kinds.PoolID(cluster, poolFlag.Get(c))
		pool := gke.Pool(cluster, name)
		if err == nil && name == "" {
			pool, err = c.GKE.OnlyPool(c, cluster)
		}
		if err != nil {
			return service.Change{}, err
		}
		nodes := nodesFlag.Get(c)
		question := fmt.Sprintf("Node pool %s of cluster %s will have %d node(s) in each of its zones.", pool.ID(), cluster.ID(), nodes)
		return c.GKE.Resize(pool, nodes), c.Confirm(question, cli.Refuse)
	}),
}
