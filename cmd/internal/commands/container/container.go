// Package container declares `gcops container`.
package container

import (
	"errors"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/clusters"
	"github.com/gcops/gcops/cmd/internal/commands/container/fleet"
	"github.com/gcops/gcops/cmd/internal/commands/container/images"
	"github.com/gcops/gcops/cmd/internal/commands/container/nodepools"
	"github.com/gcops/gcops/cmd/internal/commands/container/operations"
	"github.com/gcops/gcops/cmd/internal/commands/container/plugin"
	"github.com/gcops/gcops/cmd/internal/output/transform"
	"github.com/gcops/gcops/ops/gke"
	"github.com/gcops/gcops/ops/operation"
)

// Group is `gcops container`.
var Group = &cli.Command{
	Name:       "container",
	Summary:    "Work with Kubernetes Engine",
	Commands:   []*cli.Command{plugin.Command, clusters.Group, fleet.Group("fleet", "Work with a fleet of clusters"), fleet.Group("hub", "The older name of fleet"), images.Group, nodepools.Group, operations.Group},
	Transforms: transform.GKE,
	Advice:     advise,
}

// PluginArgs are the words that make gcops act as gke-gcloud-auth-plugin.
var PluginArgs = plugin.Args

func advise(err error) string {
	if unfinished, ok := errors.AsType[*operation.Unfinished](err); ok {
		return "Follow it with `gcops container operations wait " + string(unfinished.Name) + "`."
	}
	if errors.Is(err, gke.ErrPoolUnsaid) {
		return "Give --node-pool."
	}
	return ""
}
