package clusters

import (
	"fmt"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/target"
	"github.com/gcops/gcops/ops/gke"
)

var nodesFlag = cli.Int("num-nodes", 0, "Number of nodes that the pool should have in each of its zones").Alias("size").Required()

var resize = &cli.Command{
	Name:     "resize",
	Summary:  "Set the number of nodes that a node pool has in each zone",
	Details:  "It asks first, so a script needs --quiet.",
	Examples: []string{"gcops container clusters resize prod --location=us-central1 --node-pool=jobs --num-nodes=0 --quiet"},
	Flags:    cli.Flags{nodesFlag, poolFlag},
	Format:   "none",
	Action: target.ChangeCluster(func(c *cli.Call, cluster gke.Cluster) (gke.Change, error) {
		name, err := target.PoolName(cluster, poolFlag.Get(c))
		pool := gke.Pool{Cluster: cluster, Name: name}
		if err == nil && name == "" {
			pool, err = c.GKE.OnlyPool(c, cluster)
		}
		if err != nil {
			return gke.Change{}, err
		}
		nodes := nodesFlag.Get(c)
		question := fmt.Sprintf("Node pool %s of cluster %s will have %d node(s) in each of its zones.", pool.Name, cluster.Name, nodes)
		return c.GKE.Resize(pool, nodes), c.Confirm(question, cli.Refuse)
	}),
}
