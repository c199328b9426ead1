package networks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/kinds"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var subnets = &cli.Command{Name: "subnets", Summary: "Work with subnets", Commands: []*cli.Command{createSubnet, listSubnets, updateSubnet}}

const subnetColumns = "name, region.basename(), network.basename(), ipCidrRange:label=RANGE, stackType, ipv6AccessType, internalIpv6Prefix, externalIpv6Prefix"

var (
	onlyFlag         = fields.Network.Flag("network", "List only those of this network")
	addRangesFlag    = cli.Value("add-secondary-ranges", "NAME=RANGE,...", "Add these secondary ranges", fields.AtLeastOne(cli.ParsePair)).Merging(cli.Joined)
	removeRangesFlag = cli.Value("remove-secondary-ranges", "NAME,...", "Remove these secondary ranges", fields.AtLeastOne(cli.NotEmpty)).Merging(cli.Joined)

	googleAccess = fields.Fields{fields.Switch("privateIpGoogleAccess", "enable-private-ip-google-access", "Let instances with no external address reach Google's APIs")}
	purpose      = fields.Word("purpose", "purpose", "What it is for", "PRIVATE", "REGIONAL_MANAGED_PROXY", "GLOBAL_MANAGED_PROXY",
		"INTERNAL_HTTPS_LOAD_BALANCER", "PRIVATE_SERVICE_CONNECT", "PRIVATE_NAT", "PEER_MIGRATION")
	role    = fields.Word("role", "role", "Whether proxies use it now", "ACTIVE", "BACKUP")
	overlap = fields.Switch("allowSubnetCidrRoutesOverlap", "allow-cidr-routes-overlap", "Let its ranges overlap routes from BGP")
	stack   = fields.Fields{
		fields.Word("stackType", "stack-type", "Its versions of IP", "IPV4_ONLY", "IPV4_IPV6", "IPV6_ONLY"),
		fields.Word("ipv6AccessType", "ipv6-access-type", "How far its IPv6 addresses reach", "INTERNAL", "EXTERNAL"),
	}
	flowLogs = fields.Fields{
		fields.Switch("logConfig.enable", "enable-flow-logs", "Log its flows"),
		fields.Word("logConfig.aggregationInterval", "logging-aggregation-interval", "How long one entry covers",
			"INTERVAL_5_SEC", "INTERVAL_30_SEC", "INTERVAL_1_MIN", "INTERVAL_5_MIN", "INTERVAL_10_MIN", "INTERVAL_15_MIN"),
		fields.Decimal("logConfig.flowSampling", "logging-flow-sampling", "The share of flows to log, from 0 to 1"),
		fields.Of("logConfig.metadata", cli.Choice("logging-metadata", "What entries say of both ends", "include-all", "exclude-all", "custom"),
			func(word string) resource.Resource { return resource.String(fields.Constant(word) + "_METADATA") }),
		fields.List("logConfig.metadataFields", "logging-metadata-fields", "FIELD", "The fields, for custom metadata"),
		fields.Text("logConfig.filterExpr", "logging-filter-expr", "EXPRESSION", "Log only the flows that match"),
	}
	patchable = slices.Concat(fields.Fields{purpose, role, overlap}, stack, flowLogs)
	newSubnet = slices.Concat(fields.Fields{
		fields.Network.Field("network", fields.Network.Flag("network", "Its network").Required()),
		fields.Text("ipCidrRange", "range", "RANGE", "Its addresses, such as 10.0.0.0/24"), fields.Description,
		fields.Of("secondaryIpRanges", cli.Map("secondary-range", "Its secondary ranges, by name").Merging(cli.Joined),
			func(pairs []cli.Pair) resource.Resource { return resource.List(secondaryRanges(pairs)...) }),
	}, googleAccess, patchable)
)

func secondaryRanges(pairs []cli.Pair) (ranges []resource.Resource) {
	for _, pair := range slices.SortedFunc(slices.Values(pairs), func(a, b cli.Pair) int { return strings.Compare(a.Key, b.Key) }) {
		ranges = append(ranges, resource.Empty.WithText("rangeName", pair.Key).WithText("ipCidrRange", pair.Value))
	}
	return ranges
}

// isOf goes by the name alone, unless the user gave a URL.
func isOf(link, network string) bool {
	return network == "" || strings.HasSuffix(link, "/"+network[max(0, strings.Index(network, "projects/")):])
}

var listSubnets = &cli.Command{
	Name:     "list",
	Summary:  "List a project's subnets",
	Examples: []string{"gcops compute networks subnets list --network=shop"},
	Flags:    cli.Flags{onlyFlag},
	Format:   "table(" + subnetColumns + ", utilizationDetails)",
	Action: kinds.Subnet.ListWith(func(c *cli.Call, query compute.Query) resource.Stream {
		return resource.Keep(c.Compute.List(c, query.Reading("network")), func(subnet resource.Resource) bool {
			return isOf(subnet.Text("network"), onlyFlag.Get(c))
		})
	}),
}

var createSubnet = &cli.Command{
	Name:     "create",
	Summary:  "Make a subnet",
	Examples: []string{"gcops compute networks subnets create web --region=us-central1 --network=shop --range=10.2.0.0/24"},
	Flags:    newSubnet.Flags(),
	Format:   "table(" + subnetColumns + ")",
	Action: kinds.Subnet.Create(func(c *cli.Call, ref resource.Ref) (compute.Change, error) {
		body, err := newSubnet.Fill(c, ref, resource.Empty)
		if err == nil && !googleAccess.Given(c) && cmp.Or(body.Text("purpose"), "PRIVATE") == "PRIVATE" {
			body = body.With("privateIpGoogleAccess", "false")
		}
		return compute.Insertion(ref, body), err
	}),
}

var updateSubnet = &cli.Command{
	Name:     "update",
	Summary:  "Change a subnet",
	Details:  "The API takes one kind of change at a time. Secondary ranges that someone else adds at the same moment stay.",
	Examples: []string{"gcops compute networks subnets update nodes --region=us-central1 --enable-private-ip-google-access"},
	Flags:    cli.Flags{cli.ExactlyOne(googleAccess.Flags(), addRangesFlag, removeRangesFlag, purpose, role, overlap, stack.Flags(), flowLogs.Flags())},
	Format:   "none",
	Action: kinds.Subnet.Update(func(c *cli.Call, ref resource.Ref) error {
		switch {
		case googleAccess.Given(c):
			return googleAccess.Send(c, ref, "setPrivateIpGoogleAccess")
		case addRangesFlag.Given(c):
			return c.Compute.Patch(c, ref, compute.SecondaryRanges.Add(secondaryRanges(addRangesFlag.Get(c))...))
		case removeRangesFlag.Given(c):
			return c.Compute.Patch(c, ref, compute.SecondaryRanges.Remove(removeRangesFlag.Get(c)...))
		default:
			return c.Compute.Patch(c, ref, func(resource.Resource) (resource.Resource, error) { return patchable.Fill(c, ref, resource.Empty) })
		}
	}).With(cli.One("NAME")),
}
