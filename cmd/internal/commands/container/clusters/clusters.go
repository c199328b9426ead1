// Package clusters declares `gcops container clusters`.
package clusters

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/kinds"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// Group is `gcops container clusters`.
var Group = &cli.Command{
	Name:     "clusters",
	Summary:  "Work with clusters",
	Commands: []*cli.Command{remove, describe, getCredentials, list, resize, update, upgrade},
}

var describe = &cli.Command{
	Name:     "describe",
	Summary:  "Show a cluster",
	Examples: []string{"gcops container clusters describe prod --location=us-central1 --format='value(endpoint)'"},
	Action:   kinds.Cluster.Describe(),
}

var poolFlag = cli.Name("node-pool", "POOL", "Node pool to change, where the cluster has several")

// change is the shape of a command that changes the named cluster. Like gcloud's, its result is an empty list.
func change(plan func(*cli.Call, resource.Name) (service.Change, error)) cli.Action {
	return kinds.Cluster.One(func(c *cli.Call, cluster resource.Name) error {
		planned, err := plan(c, cluster)
		if err != nil {
			return err
		}
		if _, err := kinds.Cluster.Make(c, "Updated", cluster, planned); err != nil {
			return err
		}
		return shape.PrintNothing(c)
	}).With(cli.One("NAME"), shape.AsyncFlag)
}
