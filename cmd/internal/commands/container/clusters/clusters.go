// Package clusters declares `gcops container clusters`.
package clusters

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/target"
)

// Group is `gcops container clusters`.
var Group = &cli.Command{
	Name:     "clusters",
	Summary:  "Work with clusters",
	Commands: []*cli.Command{describe, getCredentials, list, resize, update},
}

var describe = &cli.Command{
	Name:     "describe",
	Summary:  "Show a cluster",
	Examples: []string{"gcops container clusters describe prod --location=us-central1 --format='value(endpoint)'"},
	Action:   target.Describe(target.Cluster),
}

var poolFlag = cli.Name("node-pool", "POOL", "Node pool to change, where the cluster has several")
