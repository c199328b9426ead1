// Package container declares `gcops container`.
package container

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/clusters"
	"github.com/gcops/gcops/cmd/internal/commands/container/nodepools"
	"github.com/gcops/gcops/cmd/internal/commands/container/operations"
	"github.com/gcops/gcops/cmd/internal/commands/container/plugin"
	"github.com/gcops/gcops/cmd/internal/output/transform"
)

// Group is `gcops container`.
var Group = &cli.Command{
	Name:       "container",
	Summary:    "Work with Kubernetes Engine",
	Commands:   []*cli.Command{plugin.Command, clusters.Group, nodepools.Group, operations.Group},
	Transforms: transform.GKE,
}

// PluginArgs are the words that make gcops act as gke-gcloud-auth-plugin.
var PluginArgs = plugin.Args
