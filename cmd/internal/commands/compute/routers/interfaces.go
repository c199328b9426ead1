// Package routers declares `gcops compute routers`.
package routers

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// Group is `gcops compute routers`.
var Group = &cli.Command{Name: "routers", Summary: "Work with Cloud Routers", Commands: []*cli.Command{addInterface, removeInterface, addPeer, removePeer}}

var kind = shape.ComputeKind{Collection: "routers", Scopes: []resource.Scope{resource.Regional}}

func linked(path string, collection resource.Collection, name, noun string) fields.Field {
	other := fields.Other{Collection: collection, Scope: resource.Regional, Region: cli.Name(name+"-region", "REGION", "Region of that "+noun)}
	return other.Field(path, other.Flag(name, "The "+noun+" that the interface is on"))
}

var (
	subnet = linked("subnetwork", "subnetworks", "subnetwork", "subnet")
	links  = fields.Fields{
		subnet, linked("linkedVpnTunnel", "vpnTunnels", "vpn-tunnel", "tunnel"),
		linked("linkedInterconnectAttachment", "interconnectAttachments", "interconnect-attachment", "attachment"),
	}
	addressFlag     = cli.Name("ip-address", "ADDRESS", "The router's address on it")
	maskFlag        = cli.Int("mask-length", 0, "The length of that address's prefix, except on a subnet")
	interfaceFields = fields.Fields{
		fields.Of("name", cli.Name("interface-name", "NAME", "The interface").Required(), resource.String),
		fields.Text("redundantInterface", "redundant-interface", "NAME", "Its twin on the same subnet"),
		fields.Word("ipVersion", "ip-version", "Its version of IP", "IPV4", "IPV6"),
	}
)

var addInterface = &cli.Command{
	Name:     "add-interface",
	Summary:  "Add an interface to a router",
	Examples: []string{"gcops compute routers add-interface hub --region=us-central1 --interface-name=nic --subnetwork=nodes --ip-address=10.0.0.7"},
	Flags:    cli.Flags{interfaceFields.Flags(), cli.ExactlyOne(links.Flags()...), addressFlag, maskFlag},
	Check: func(c *cli.Call) error {
		if maskFlag.Given(c) != (addressFlag.Given(c) && !subnet.Given(c)) {
			return errors.New("--ip-address needs --mask-length on a tunnel or an attachment, and nothing else takes that")
		}
		return nil
	},
	Format: "none",
	Action: kind.Patch(func(c *cli.Call, ref resource.Ref) (compute.Patch, error) {
		added := resource.Empty
		if maskFlag.Given(c) {
			added = added.WithText("ipRange", fmt.Sprint(addressFlag.Get(c), "/", maskFlag.Get(c)))
		} else if addressFlag.Given(c) {
			added = added.WithText("privateIpAddress", addressFlag.Get(c))
		}
		added, err := slices.Concat(interfaceFields, links).Fill(c, ref, added)
		return compute.RouterInterfaces.Add(added), err
	}),
}

var removeInterface = removing("remove-interface", "interface", "if-1", compute.RouterInterfaces.Remove)

// removing declares a command that takes one name in --NOUN-name, or several in --NOUN-names.
func removing(name, noun, example string, remove func(names ...string) compute.Patch) *cli.Command {
	one := cli.Name(noun+"-name", "NAME", "The "+noun)
	several := cli.Value(noun+"-names", "NAME,...", "Several of them", fields.AtLeastOne(cli.NotEmpty))
	return &cli.Command{
		Name:     name,
		Summary:  "Remove " + noun + "s from a router",
		Examples: []string{"gcops compute routers " + name + " hub --region=us-central1 --" + noun + "-name=" + example},
		Flags:    cli.Flags{cli.ExactlyOne(one, several)},
		Format:   "none",
		Action: kind.Patch(func(c *cli.Call, _ resource.Ref) (compute.Patch, error) {
			if one.Given(c) {
				return remove(one.Get(c)), nil
			}
			return remove(several.Get(c)...), nil
		}),
	}
}
