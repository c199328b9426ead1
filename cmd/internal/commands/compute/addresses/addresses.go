// Package addresses declares the command that reserves IP addresses.
package addresses

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/kinds"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// Commands join those of `gcops compute addresses`.
var Commands = []*cli.Command{create}

var (
	addressesFlag = cli.Value("addresses", "ADDRESS,...", "The address for each name (default: any that is free)", fields.AtLeastOne(parseIP))
	networkFlag   = fields.Network.Flag("network", "Reserve an internal range or address in this network")
	subnetFlag    = fields.Subnet.Flag("subnet", "Reserve an address in this subnet")
	prefixFlag    = cli.Int("prefix-length", 8, "The length of a range's prefix")
	endpointFlag  = cli.Choice("endpoint-type", "What an external IPv6 address is for", "VM", "NETLB")
	purposeFlag   = cli.Choice("purpose", "What an internal address is for",
		"GCE_ENDPOINT", "SHARED_LOADBALANCER_VIP", "VPC_PEERING", "PRIVATE_SERVICE_CONNECT", "IPSEC_INTERCONNECT")

	addressFields = fields.Fields{
		fields.Description, fields.Network.Field("network", networkFlag), fields.Subnet.Field("subnetwork", subnetFlag),
		fields.Of("prefixLength", prefixFlag, resource.Scalar), fields.Of("purpose", purposeFlag, resource.String),
		fields.Of("ipv6EndpointType", endpointFlag, resource.String),
		fields.Word("ipVersion", "ip-version", "Its version of IP", "IPV4", "IPV6"),
		fields.Word("networkTier", "network-tier", "Its tier", "PREMIUM", "STANDARD", "FIXED_STANDARD"),
	}
)

var create = &cli.Command{
	Name:    "create",
	Summary: "Reserve IP addresses, or a range",
	Examples: []string{
		"gcops compute addresses create shop --region=us-central1",
		"gcops compute addresses create sql --global --network=shop --purpose=VPC_PEERING --prefix-length=16",
	},
	Flags:  cli.Flags{addressesFlag, addressFields.Flags()},
	Check:  check,
	Format: "none",
	Action: kinds.Address.Naming(reserve).With(cli.OneOrMore("NAME")),
}

func parseIP(text string) (string, error) {
	_, err := netip.ParseAddr(strings.TrimSpace(text))
	return strings.TrimSpace(text), cli.Rejected(err)
}

func purpose(c *cli.Call) string {
	switch {
	case networkFlag.Given(c):
		return cmp.Or(purposeFlag.Get(c), "VPC_PEERING")
	case subnetFlag.Given(c) && !endpointFlag.Given(c):
		return cmp.Or(purposeFlag.Get(c), "GCE_ENDPOINT")
	default:
		return ""
	}
}

func check(c *cli.Call) error {
	switch wanted := purpose(c); {
	case addressesFlag.Given(c) && len(addressesFlag.Get(c)) != len(c.Args):
		return errors.New("--addresses needs one address for each name")
	case networkFlag.Given(c) && subnetFlag.Given(c):
		return errors.New("give --network or --subnet, not both")
	case purposeFlag.Given(c) && wanted == "":
		return errors.New("--purpose is for an internal address, and needs --network or --subnet")
	case (wanted == "VPC_PEERING" || wanted == "IPSEC_INTERCONNECT") && !prefixFlag.Given(c):
		return fmt.Errorf("a range for %s needs --prefix-length", wanted)
	default:
		return nil
	}
}

func reserve(c *cli.Call, refs []resource.Ref) error {
	if len(refs) != len(c.Args) {
		return errors.New("a name is given twice")
	}
	return shape.MakeAll(c, "Created", refs, func(c *cli.Call, ref resource.Ref) (compute.Change, error) {
		global, body := ref.Location.Scope == resource.Global, resource.Empty
		if global && subnetFlag.Given(c) {
			return compute.Change{}, errors.New("a global address is in no subnet; give --region, or --network")
		}
		if addresses, given := addressesFlag.Lookup(c); given {
			body = body.WithText("address", addresses[slices.Index(refs, ref)])
		} else if global {
			body = body.WithText("ipVersion", "IPV4")
		}
		if purpose(c) != "" {
			body = body.WithText("addressType", "INTERNAL").WithText("purpose", purpose(c))
		} else if endpointFlag.Given(c) || prefixFlag.Given(c) {
			body = body.WithText("addressType", "EXTERNAL")
		}
		body, err := addressFields.Fill(c, ref, body)
		return compute.Insertion(ref, body), err
	})
}
