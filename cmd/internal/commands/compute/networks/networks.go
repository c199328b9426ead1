// Package networks declares `gcops compute networks`.
package networks

import (
	"cmp"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/kinds"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// Group is `gcops compute networks`.
var Group = &cli.Command{Name: "networks", Summary: "Work with VPC networks", Commands: []*cli.Command{create, describe, list, peerings, subnets}}

const table = `table(name, x_gcloud_subnet_mode:label=SUBNET_MODE, x_gcloud_bgp_routing_mode:label=BGP_ROUTING_MODE,
	IPv4Range:label=IPV4_RANGE, gatewayIPv4, internalIpv6Range)`

// withModes adds the two fields that gcloud makes up.
func withModes(network resource.Resource) resource.Resource {
	mode := "CUSTOM"
	if network.Get("IPv4Range").Exists() {
		mode = "LEGACY"
	} else if network.Get("autoCreateSubnetworks").Bool() {
		mode = "AUTO"
	}
	return network.WithText("x_gcloud_subnet_mode", mode).With("x_gcloud_bgp_routing_mode", cmp.Or(network.Part("routingConfig.routingMode"), "null"))
}

func read(c *cli.Call, ref resource.Ref) (resource.Resource, error) {
	network, err := c.Compute.Get(c, ref)
	return withModes(network), err
}

var describe = &cli.Command{
	Name:     "describe",
	Summary:  "Show a network",
	Examples: []string{"gcops compute networks describe shop"},
	Action:   kinds.Network.DescribeWith(read),
}

var list = &cli.Command{
	Name:     "list",
	Summary:  "List a project's networks",
	Examples: []string{"gcops compute networks list"},
	Format:   table,
	Action: kinds.Network.ListWith(func(c *cli.Call, query compute.Query) resource.Stream {
		query.Fields = nil
		return resource.Amend(c.Compute.List(c, query), withModes)
	}),
}

var networkFields = fields.Fields{
	fields.Description,
	fields.Of("autoCreateSubnetworks", cli.Choice("subnet-mode", "Whether each region gets a subnet (default auto)", "auto", "custom"),
		func(mode string) resource.Resource { return resource.Scalar(mode == "auto") }),
	fields.Word("routingConfig.routingMode", "bgp-routing-mode", "How far routers share routes (default REGIONAL)", "REGIONAL", "GLOBAL"),
	fields.Number("mtu", "mtu", "The largest packet, in bytes"),
	fields.Switch("enableUlaInternalIpv6", "enable-ula-internal-ipv6", "Give it internal IPv6 addresses"),
}

var create = &cli.Command{
	Name:     "create",
	Summary:  "Make a network",
	Examples: []string{"gcops compute networks create lab --subnet-mode=custom"},
	Flags:    networkFields.Flags(),
	Format:   table,
	Action: kinds.Network.Naming(func(c *cli.Call, refs []resource.Ref) error {
		body, err := networkFields.Fill(c, refs[0], resource.Empty.With("autoCreateSubnetworks", "true").WithText("routingConfig.routingMode", "REGIONAL"))
		if err != nil {
			return err
		}
		if err := c.Compute.Apply(c, compute.Insertion(refs[0], body)); err != nil {
			return err
		}
		if c.Changed("Created", c.Compute.Link(refs[0])); !c.Prints() {
			return nil
		}
		network, err := read(c, refs[0])
		if err == nil {
			_, err = c.PrintList(resource.Each(network))
		}
		return err
	}),
}
