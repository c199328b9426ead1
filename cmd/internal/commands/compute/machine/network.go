package machine

import (
	"cmp"
	"errors"
	"net/netip"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/ops/resource"
)

var (
	reserved   = fields.Other{Collection: "addresses", Scope: resource.Regional}
	parseTier  = cli.OneOf("PREMIUM", "STANDARD", "FIXED_STANDARD")
	parseStack = cli.OneOf("IPV4_ONLY", "IPV4_IPV6", "IPV6_ONLY")

	interfaceFlag = fields.Keys{
		"network": fields.Network.Parse, "subnet": fields.Subnet.Parse, "private-network-ip": cli.NotEmpty, "address": cli.Text, "no-address": fields.Alone,
		"network-tier": parseTier, "stack-type": parseStack, "nic-type": cli.OneOf("GVNIC", "VIRTIO_NET", "IDPF", "IRDMA", "MRDMA"), "aliases": cli.NotEmpty,
	}.Flag("network-interface", "Add an interface, in place of the flags for a single one")

	// Each of these is also a key of --network-interface.
	singleFlags = []*cli.Typed[string]{
		fields.Network.Flag("network", "Its network (default: that of the subnet, or default)"),
		fields.Subnet.Flag("subnet", "Its subnet"),
		cli.Name("private-network-ip", "ADDRESS", "Its internal address, or the name of a reserved one"),
		cli.Value("network-tier", "TIER", "The tier of its external address", parseTier),
		cli.Value("stack-type", "TYPE", "Its versions of IP", parseStack),
		addressFlag,
	}
	addressFlag   = cli.String("address", "ADDRESS", "Its external address, or the name of a reserved one")
	noAddressFlag = cli.Bool("no-address", "Give it no external address")
	networkFlags  = cli.Flags{singleFlags[0], singleFlags[1], singleFlags[2], singleFlags[3], singleFlags[4], cli.AtMostOne(addressFlag, noAddressFlag), interfaceFlag}
)

// singleInterface is what the flags for one interface say, as if they were keys.
func singleInterface(c *cli.Call) fields.Settings {
	single := fields.Settings{}
	for _, flag := range singleFlags {
		if value, given := flag.Lookup(c); given {
			single[flag.Name()] = value
		}
	}
	if noAddressFlag.Get(c) {
		single["no-address"] = ""
	}
	return single
}

func checkNetwork(c *cli.Call) error {
	if interfaceFlag.Given(c) && len(singleInterface(c)) > 0 {
		return errors.New("--network-interface takes the place of --network, --subnet, --address and their kin; write those as its keys")
	}
	for _, given := range interfaceFlag.Get(c) {
		if given.Has("address") && given.Has("no-address") {
			return errors.New("--network-interface takes address or no-address, not both")
		}
	}
	return nil
}

func interfaces(c *cli.Call, p Place) (resource.Resource, error) {
	all, several := interfaceFlag.Lookup(c)
	if !several {
		all = []fields.Settings{singleInterface(c)}
	}
	return listOf(all, func(given fields.Settings) (resource.Resource, error) { return networkInterface(c, p, given) })
}

func networkInterface(c *cli.Call, p Place, given fields.Settings) (resource.Resource, error) {
	nic := given.Onto(resource.Empty, map[string]string{"stack-type": "stackType", "nic-type": "nicType"})
	var failures []error
	set := func(path string, find func(*cli.Call, resource.Ref, string) (resource.Resource, error), name string) {
		if name != "" {
			value, err := find(c, p.Ref, name)
			nic, failures = nic.With(path, value), append(failures, err)
		}
	}
	subnet := fields.Subnet
	subnet.Region = p.Region
	set("subnetwork", subnet.Link, given["subnet"])
	if given.Has("network") || !given.Has("subnet") {
		set("network", fields.Network.Link, cmp.Or(given["network"], "default"))
	}
	set("networkIP", internalAddress, given["private-network-ip"])
	if !given.Has("no-address") && given["stack-type"] != "IPV6_ONLY" {
		access := resource.Empty.WithText("name", "external-nat").WithText("type", "ONE_TO_ONE_NAT")
		nic = nic.With("accessConfigs", resource.List(given.Onto(access, map[string]string{"network-tier": "networkTier"})))
		set("accessConfigs.0.natIP", externalAddress, given["address"])
	}
	for alias := range strings.FieldsFuncSeq(given["aliases"], func(r rune) bool { return r == ';' }) {
		entry := resource.Empty.WithText("ipCidrRange", alias)
		if name, addresses, named := strings.Cut(alias, ":"); named {
			entry = entry.WithText("subnetworkRangeName", name).WithText("ipCidrRange", addresses)
		}
		nic = nic.With("aliasIpRanges.-1", entry)
	}
	return nic, errors.Join(failures...)
}

func isIP(text string) bool {
	_, err := netip.ParseAddr(text)
	return err == nil
}

// internalAddress may be a link, which externalAddress may not.
func internalAddress(c *cli.Call, owner resource.Ref, text string) (resource.Resource, error) {
	if isIP(text) {
		return resource.String(text), nil
	}
	return reserved.Link(c, owner, text)
}

func externalAddress(c *cli.Call, owner resource.Ref, text string) (resource.Resource, error) {
	if isIP(text) {
		return resource.String(text), nil
	}
	var address resource.Resource
	ref, err := reserved.Resolve(c, owner, text)
	if err == nil {
		address, err = c.Compute.Get(c, ref)
	}
	return resource.String(address.Text("address")), err
}
