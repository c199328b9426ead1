// Package nodepools declares `gcops container node-pools`.
package nodepools

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/kinds"
)

// Group is `gcops container node-pools`.
var Group = &cli.Command{
	Name:    "node-pools",
	Summary: "Work with a cluster's node pools",
	Commands: []*cli.Command{remove, {
		Name:     "describe",
		Summary:  "Show a node pool",
		Examples: []string{"gcops container node-pools describe apps --cluster=prod --location=us-central1"},
		Action:   kinds.Pool.Describe(),
	}, {
		Name:     "list",
		Summary:  "List a cluster's node pools",
		Examples: []string{"gcops container node-pools list --cluster=prod --location=us-central1"},
		Format:   "table(name, config.machineType, config.diskSizeGb, version:label=NODE_VERSION)",
		Action:   kinds.Pool.List(),
	}, update},
}
