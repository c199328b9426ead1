package backendservices

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/kinds"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	instanceGroup = fields.Other{
		Collection: compute.InstanceGroups, Scope: resource.Zonal,
		Zone: cli.Name("instance-group-zone", "ZONE", "Zone of that group"), Region: cli.Name("instance-group-region", "REGION", "Region of that group"),
	}
	endpointGroup = fields.Other{
		Collection: kinds.EndpointGroup.Collection, Scope: resource.Zonal, Global: cli.Bool("global-network-endpoint-group", "That group is global"),
		Zone: cli.Name("network-endpoint-group-zone", "ZONE", "Zone of that group"), Region: cli.Name("network-endpoint-group-region", "REGION", "Region of that group"),
	}
	group = fields.Fields{
		instanceGroup.Field("group", instanceGroup.Flag("instance-group", "The backend's instance group")),
		endpointGroup.Field("group", endpointGroup.Flag("network-endpoint-group", "The backend's endpoint group")),
	}
	groupFlags = cli.ExactlyOne(group.Flags()...)

	modeFlag    = cli.Choice("balancing-mode", "What its capacity is measured in", "UTILIZATION", "RATE", "CONNECTION")
	utilization = fields.Decimal("maxUtilization", "max-utilization", "The share of its processors to use, from 0 to 1")
	rates       = fields.Fields{
		fields.Number("maxRate", "max-rate", "The most requests a second"),
		fields.Decimal("maxRatePerInstance", "max-rate-per-instance", "The same for each instance"),
		fields.Decimal("maxRatePerEndpoint", "max-rate-per-endpoint", "The same for each endpoint"),
	}
	connections = fields.Fields{
		fields.Number("maxConnections", "max-connections", "The most connections at once"),
		fields.Number("maxConnectionsPerInstance", "max-connections-per-instance", "The same for each instance"),
		fields.Number("maxConnectionsPerEndpoint", "max-connections-per-endpoint", "The same for each endpoint"),
	}
	limits  = slices.Concat(rates, connections)
	options = fields.Fields{
		fields.Description, fields.Of("balancingMode", modeFlag, resource.String), utilization,
		fields.Decimal("capacityScaler", "capacity-scaler", "The share of its capacity to use; 0 drains it"),
		fields.Switch("failover", "failover", "Use it only when the others fail"),
		fields.Word("preference", "preference", "Whether it is filled first", "DEFAULT", "PREFERRED"),
	}
	backendFlags = cli.Flags{options.Flags(), cli.AtMostOne(limits.Flags()...)}
)

// foreignTo are the limits that a balancing mode does not take.
func foreignTo(mode string) fields.Fields {
	return map[string]fields.Fields{"RATE": append(fields.Fields{utilization}, connections...), "CONNECTION": append(fields.Fields{utilization}, rates...)}[mode]
}

func checkLimits(c *cli.Call) error {
	if foreignTo(modeFlag.Get(c)).Given(c) {
		return fmt.Errorf("the balancing mode %s does not take that limit", modeFlag.Get(c))
	}
	return nil
}

const othersStay = "The other backends stay, even those that someone else adds at the same moment."

var addBackend = &cli.Command{
	Name:     "add-backend",
	Summary:  "Add a group to a backend service",
	Details:  othersStay,
	Examples: []string{"gcops compute backend-services add-backend web --global --instance-group=green --instance-group-zone=us-central1-b"},
	Flags:    cli.Flags{groupFlags, backendFlags},
	Check:    checkLimits,
	Format:   "none",
	Action: kinds.BackendService.Patch(func(c *cli.Call, ref resource.Ref) (compute.Patch, error) {
		backend, err := slices.Concat(group, options, limits).Fill(c, ref, resource.Empty)
		return compute.Backends.Add(backend), err
	}),
}

var updateBackend = &cli.Command{
	Name:     "update-backend",
	Summary:  "Change how a backend service uses a group",
	Details:  othersStay,
	Examples: []string{"gcops compute backend-services update-backend web --global --instance-group=blue --instance-group-zone=us-central1-a --capacity-scaler=0"},
	Flags:    cli.Flags{groupFlags, backendFlags},
	Check:    func(c *cli.Call) error { return cmp.Or(fields.NeedSome(backendFlags)(c), checkLimits(c)) },
	Format:   "none",
	Action: kinds.BackendService.Patch(func(c *cli.Call, ref resource.Ref) (compute.Patch, error) {
		named, err := group.Fill(c, ref, resource.Empty)
		outdated := foreignTo(modeFlag.Get(c))
		if limits.Given(c) {
			outdated = slices.Concat(outdated, limits)
		}
		return compute.Backends.Edit(named.Text("group"), func(backend resource.Resource) (resource.Resource, error) {
			for _, field := range outdated {
				backend = backend.Without(field.Path)
			}
			return slices.Concat(options, limits).Fill(c, ref, backend)
		}), err
	}),
}

var removeBackend = &cli.Command{
	Name:     "remove-backend",
	Summary:  "Remove a group from a backend service",
	Details:  othersStay,
	Examples: []string{"gcops compute backend-services remove-backend web --global --instance-group=blue --instance-group-zone=us-central1-a"},
	Flags:    cli.Flags{groupFlags},
	Format:   "none",
	Action: kinds.BackendService.Patch(func(c *cli.Call, ref resource.Ref) (compute.Patch, error) {
		named, err := group.Fill(c, ref, resource.Empty)
		return compute.Backends.Remove(named.Text("group")), err
	}),
}
