// Package compute declares `gcops compute`.
package compute

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/collections"
	"github.com/gcops/gcops/cmd/internal/commands/compute/instancegroups"
	"github.com/gcops/gcops/cmd/internal/commands/compute/instances"
	"github.com/gcops/gcops/cmd/internal/output/transform"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/service/schema"
)

// Group is `gcops compute`.
var Group = &cli.Command{
	Name:       "compute",
	Summary:    "Work with Compute Engine",
	Transforms: transform.Compute,
	Type:       compute.Service.Type(schema.ByKind),
	Advice:     advise,
	Commands:   append([]*cli.Command{instancegroups.Group, instances.Group}, collections.Groups()...),
}
