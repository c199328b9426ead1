package clusters

import (
	"cmp"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/credentials"
	"github.com/gcops/gcops/cmd/internal/commands/container/kinds"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/kubeconfig"
	"github.com/gcops/gcops/ops/resource"
)

var remove = &cli.Command{
	Name:     "delete",
	Summary:  "Delete clusters",
	Details:  "Once a cluster is gone, so is its entry in the kubeconfig. Under --async the entry stays.",
	Examples: []string{"gcops container clusters delete dev --location=europe-west1-b --quiet"},
	Flags:    cli.Flags{shape.AsyncFlag, contextFlag},
	Format:   "none",
	Action: kinds.Cluster.Many(func(c *cli.Call, clusters []resource.Name) error {
		if err := kinds.Cluster.ConfirmDeletion(c, clusters...); err != nil {
			return err
		}
		if _, err := cli.Each(clusters, func(cluster resource.Name) (resource.Resource, error) { return removeOne(c, cluster) }); err != nil {
			return err
		}
		return shape.PrintNothing(c)
	}),
}

func removeOne(c *cli.Call, cluster resource.Name) (resource.Resource, error) {
	operation, err := kinds.Cluster.Make(c, "Deleted", cluster, c.GKE.Remove(cluster))
	if err != nil || shape.AsyncFlag.Get(c) {
		return operation, err
	}
	path, err := kubeconfig.Locate(c.Env)
	if err == nil {
		err = c.Kubeconfig(path).Forget(c, cmp.Or(contextFlag.Get(c), credentials.UsualName(cluster)))
	}
	if err != nil {
		c.Warn("cluster " + cluster.ID() + " is gone, but its kubeconfig entry may be left: " + err.Error())
	}
	return operation, nil
}
