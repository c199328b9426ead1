// Package kinds has the sorts of Compute resource that several packages of commands name.
package kinds

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
)

type scopes = []resource.Scope

// The kinds.
var (
	Address        = shape.ComputeKind{Collection: "addresses", Scopes: scopes{resource.Regional, resource.Global}}
	BackendService = shape.ComputeKind{Collection: "backendServices", Scopes: scopes{resource.Regional, resource.Global}}
	Disk           = shape.ComputeKind{Collection: "disks", Scopes: scopes{resource.Zonal, resource.Regional}}
	EndpointGroup  = shape.ComputeKind{Collection: "networkEndpointGroups", Scopes: scopes{resource.Zonal, resource.Regional, resource.Global}, Unattended: cli.Refuse}
	Firewall       = shape.ComputeKind{Collection: "firewalls", Scopes: scopes{resource.Global}, Schema: shape.FirewallSchema}
	Network        = shape.ComputeKind{Collection: "networks", Scopes: scopes{resource.Global}}
	Subnet         = shape.ComputeKind{Collection: "subnetworks", Scopes: scopes{resource.Regional}}
)
