// Package compute declares `gcops compute`.
package compute

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/collections"
	"github.com/gcops/gcops/cmd/internal/commands/compute/connect"
	"github.com/gcops/gcops/cmd/internal/commands/compute/firewallpolicies"
	"github.com/gcops/gcops/cmd/internal/commands/compute/images"
	"github.com/gcops/gcops/cmd/internal/commands/compute/instancegroups"
	"github.com/gcops/gcops/cmd/internal/commands/compute/instances"
	"github.com/gcops/gcops/cmd/internal/commands/compute/networks"
	"github.com/gcops/gcops/cmd/internal/commands/compute/projectinfo"
	"github.com/gcops/gcops/cmd/internal/commands/compute/routers"
	"github.com/gcops/gcops/cmd/internal/commands/compute/templates"
	"github.com/gcops/gcops/cmd/internal/commands/compute/tpus"
	"github.com/gcops/gcops/cmd/internal/commands/compute/urlmaps"
	"github.com/gcops/gcops/cmd/internal/output/transform"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/service/schema"
)

// Group is `gcops compute`.
var Group = &cli.Command{
	Name:       "compute",
	Summary:    "Work with Compute Engine",
	Transforms: transform.Compute,
	Type:       compute.Service.Type(schema.ByKind),
	Advice:     advise,
	Properties: []config.Property{connect.VerifyInternalIP},
	Commands: append([]*cli.Command{
		connect.SCP, connect.SSH, connect.Tunnel, firewallpolicies.Group, images.Group, instancegroups.Group, instances.Group,
		networks.Group, projectinfo.Group, routers.Group, templates.Group, tpus.Group, urlmaps.Group,
	}, collections.Groups()...),
}
