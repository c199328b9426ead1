// Package nodepools declares `gcops container node-pools`.
package nodepools

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/target"
	"github.com/gcops/gcops/ops/resource"
)

// Group is `gcops container node-pools`.
var Group = &cli.Command{
	Name:    "node-pools",
	Summary: "Work with a cluster's node pools",
	Commands: []*cli.Command{{
		Name:     "describe",
		Summary:  "Show a node pool",
		Examples: []string{"gcops container node-pools describe apps --cluster=prod --location=us-central1"},
		Flags:    cli.Flags{target.ClusterFlag},
		Action:   target.Describe(target.Pool),
	}, {
		Name:     "list",
		Summary:  "List a cluster's node pools",
		Examples: []string{"gcops container node-pools list --cluster=prod --location=us-central1"},
		Flags:    cli.Flags{target.ClusterFlag},
		Format:   "table(name, config.machineType, config.diskSizeGb, version:label=NODE_VERSION)",
		Action:   target.List(list),
	}, update},
}

func list(c *cli.Call) ([]resource.Resource, error) {
	cluster, err := target.Parent(c)
	if err != nil {
		return nil, err
	}
	return c.GKE.Pools(c, cluster)
}
