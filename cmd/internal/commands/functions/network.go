package functions

import (
	"cmp"
	"errors"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/functions"
	"github.com/gcops/gcops/ops/resource"
)

var (
	connectorFlag      = cli.Name("vpc-connector", "CONNECTOR", "Connector through which the function reaches a VPC network")
	clearConnectorFlag = cli.Bool("clear-vpc-connector", "Undo --vpc-connector")
	egressFlag         = word("egress-settings", "Which traffic takes the connector", map[string]string{"all": "ALL_TRAFFIC", "private-ranges-only": "PRIVATE_RANGES_ONLY"})

	networkFlag      = cli.Name("network", "NETWORK", "VPC network that the function reaches directly")
	subnetFlag       = cli.Name("subnet", "SUBNET", "Subnet that the function reaches directly")
	tagsFlag         = cli.Strings("network-tags", "TAG", "Network tags of the function's traffic")
	clearTagsFlag    = cli.Bool("clear-network-tags", "Undo --network-tags")
	clearNetworkFlag = cli.Bool("clear-network", "Undo --network and --subnet")
	directEgressFlag = word("direct-vpc-egress", "Which traffic goes to the network", map[string]string{
		"all": "VPC_EGRESS_ALL_TRAFFIC", "all-traffic": "VPC_EGRESS_ALL_TRAFFIC", "private-ranges-only": "VPC_EGRESS_PRIVATE_RANGES_ONLY",
	})

	interfaceFlags = cli.Flags{networkFlag, subnetFlag, cli.AtMostOne(tagsFlag, clearTagsFlag)}
	directFlags    = cli.Flags{cli.AtMostOne(interfaceFlags, clearNetworkFlag), directEgressFlag}
	networkFlags   = cli.Flags{cli.AtMostOne(connectorFlag, clearConnectorFlag), egressFlag, directFlags}

	connector       = functions.Field{First: "vpcConnector", Second: "serviceConfig.vpcConnector"}
	connectorEgress = functions.Field{First: "vpcConnectorEgressSettings", Second: "serviceConfig.vpcConnectorEgressSettings"}
	interfaces      = functions.Field{Second: "serviceConfig.directVpcNetworkInterface"}
	directEgress    = functions.Field{Second: "serviceConfig.directVpcEgress"}
)

func editNetwork(c *cli.Call, draft *functions.Draft) error {
	return cmp.Or(editConnector(c, draft), editInterface(c, draft))
}

func editConnector(c *cli.Call, draft *functions.Draft) error {
	if clearConnectorFlag.Get(c) {
		draft.Set(connector, "")
		draft.Set(connectorEgress, "")
	}
	if name, given := connectorFlag.Lookup(c); given {
		if !resource.IsURL(name) {
			name = string(draft.Name.Parent().Child("connectors", name))
		}
		draft.Set(connector, resource.String(name))
	}
	if egress, given := egressFlag.Lookup(c); given {
		if draft.Set(connectorEgress, resource.String(egress)); draft.Get(connector) == "" {
			return errors.New("--egress-settings needs --vpc-connector")
		}
	}
	return nil
}

func editInterface(c *cli.Call, draft *functions.Draft) error {
	if clearNetworkFlag.Get(c) {
		draft.Set(interfaces, "")
		draft.Set(directEgress, "")
	}
	if interfaceFlags.Given(c) {
		only := cmp.Or(draft.Get(interfaces).Part("0"), resource.Empty)
		for field, flag := range map[string]*cli.Typed[string]{"network": networkFlag, "subnetwork": subnetFlag} {
			if flag.Given(c) {
				only = only.WithText(field, flag.Get(c))
			}
		}
		if tagsFlag.Given(c) || clearTagsFlag.Get(c) {
			only = only.With("tags", resource.Strings(tagsFlag.Get(c)...))
		}
		draft.Set(interfaces, resource.List(only))
	}
	if egress, given := directEgressFlag.Lookup(c); given {
		if draft.Set(directEgress, resource.String(egress)); draft.Get(interfaces) == "" {
			return errors.New("--direct-vpc-egress needs --network or --subnet")
		}
	}
	return nil
}
