package routers

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	appliance  = fields.Other{Collection: compute.Instances, Scope: resource.Zonal, Zone: cli.Name("instance-zone", "ZONE", "Zone of that instance")}
	modeFlag   = cli.Choice("advertisement-mode", "Whether it gets the router's routes or its own", "DEFAULT", "CUSTOM")
	advertised = fields.Fields{
		fields.Of("advertisedGroups", cli.Value("set-advertisement-groups", "GROUP,...", "The groups of routes to send: ALL_SUBNETS", cli.ListOf(cli.OneOf("ALL_SUBNETS"))), fields.Texts),
		fields.Of("advertisedIpRanges", cli.Strings("set-advertisement-ranges", "RANGE[=TEXT]", "The ranges to send"), describedRanges),
	}
	peerFields = append(fields.Fields{
		fields.Of("name", cli.Name("peer-name", "NAME", "The peer").Required(), resource.String),
		fields.Of("interfaceName", cli.Name("interface", "NAME", "The interface that it is on").Required(), resource.String),
		fields.Of("peerAsn", cli.Value("peer-asn", "N", "Its autonomous system", parseASN).Required(), resource.Scalar),
		fields.Text("peerIpAddress", "peer-ip-address", "ADDRESS", "Its address"),
		appliance.Field("routerApplianceInstance", appliance.Flag("instance", "The instance that it runs on")),
		fields.Number("advertisedRoutePriority", "advertised-route-priority", "The priority of the routes sent to it"),
		fields.Number("customLearnedRoutePriority", "custom-learned-route-priority", "The priority of its custom routes"),
		fields.Of("customLearnedIpRanges", cli.Strings("set-custom-learned-route-ranges", "RANGE", "Routes to take as if it had sent them"), fields.Objects("range")),
		fields.Of("advertiseMode", modeFlag, resource.String),
		fields.Of("enable", cli.Bool("enabled", "Hold a session with it (default true)"), func(on bool) resource.Resource {
			return resource.String(strings.ToUpper(strconv.FormatBool(on)))
		}),
		fields.Switch("enableIpv4", "enable-ipv4", "Exchange IPv4 routes"),
		fields.Switch("enableIpv6", "enable-ipv6", "Exchange IPv6 routes"),
		fields.List("exportPolicies", "export-policies", "NAME", "The policies for routes sent"),
		fields.List("importPolicies", "import-policies", "NAME", "The policies for routes taken"),
		fields.Word("bfd.sessionInitializationMode", "bfd-session-initialization-mode", "Who starts a BFD session", "ACTIVE", "PASSIVE", "DISABLED"),
		fields.Number("bfd.multiplier", "bfd-multiplier", "How many missed BFD packets end the session"),
		interval("bfd.minReceiveInterval", "bfd-min-receive-interval", "The least time between BFD packets from it"),
		interval("bfd.minTransmitInterval", "bfd-min-transmit-interval", "The least time between BFD packets to it"),
	}, advertised...)
)

func parseASN(text string) (int64, error) {
	number, err := strconv.ParseUint(strings.TrimSpace(text), 10, 32)
	if err != nil {
		return 0, fmt.Errorf("%q is not the number of an autonomous system", text)
	}
	return int64(number), nil
}

// interval takes a bare number as milliseconds.
func interval(path, name, usage string) fields.Field {
	return fields.Of(path, cli.Value(name, "DURATION", usage, func(text string) (int64, error) {
		if count, err := cli.IntFrom(0)(text); err == nil {
			return int64(count), nil
		}
		span, err := cli.ParseDuration(text)
		return span.Milliseconds(), err
	}), resource.Scalar)
}

func describedRanges(texts []string) resource.Resource {
	var ranges []resource.Resource
	for _, text := range slices.Sorted(slices.Values(texts)) {
		addresses, description, _ := strings.Cut(text, "=")
		ranges = append(ranges, resource.Empty.WithText("range", addresses).WithText("description", description))
	}
	return resource.List(ranges...)
}

var addPeer = &cli.Command{
	Name:     "add-bgp-peer",
	Summary:  "Add a BGP peer to a router",
	Examples: []string{"gcops compute routers add-bgp-peer hub --region=us-central1 --peer-name=office --interface=if-1 --peer-asn=65002"},
	Flags:    cli.Flags{peerFields.Flags(), shape.AsyncFlag},
	Check: func(c *cli.Call) error {
		if advertised.Given(c) && modeFlag.Get(c) == "DEFAULT" {
			return errors.New("groups and ranges of its own need --advertisement-mode=CUSTOM")
		}
		return nil
	},
	Format: "none",
	Action: kind.Many(func(c *cli.Call, refs []resource.Ref) error {
		peer, err := peerFields.Fill(c, refs[0], resource.Empty)
		if err != nil {
			return err
		}
		if !shape.AsyncFlag.Get(c) {
			if err := c.Compute.Patch(c, refs[0], compute.BGPPeers.Add(peer)); err != nil {
				return err
			}
			return shape.ShowChanged(c, "Updated", refs[0])
		}
		started, err := c.Compute.StartPatch(c, refs[0], compute.BGPPeers.Add(peer))
		if err != nil || c.DryRun() {
			return err
		}
		c.Changed("Started", started.Text("selfLink"))
		return c.PrintOne(started)
	}).With(cli.One("NAME")),
}

var removePeer = removing("remove-bgp-peer", "peer", "peer-1", compute.RemoveBGPPeers)
