package clusters

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/gke"
)

type addonSetting struct {
	addon gke.Addon
	on    bool
}

func parseAddons(text string) ([]addonSetting, error) {
	settings, err := cli.ListOf(parseAddon)(text)
	if err == nil && len(settings) == 0 {
		err = cli.Rejected(errors.New("name at least one add-on; check for an unset variable"))
	}
	return settings, err
}

// parseAddon takes every spelling that Terraform has had for a boolean.
func parseAddon(text string) (addonSetting, error) {
	name, value, _ := strings.Cut(text, "=")
	addon, err := gke.FindAddon(strings.TrimSpace(name))
	if err != nil {
		return addonSetting{}, cli.Unsupportedf("%w", err)
	}
	switch strings.ToLower(strings.TrimSpace(value)) {
	case "enabled", "true", "1":
		return addonSetting{addon, true}, nil
	case "disabled", "false", "0":
		return addonSetting{addon, false}, nil
	default:
		return addonSetting{}, cli.Rejected(fmt.Errorf("%s is %q; make it ENABLED or DISABLED, true or false, 1 or 0", addon.Name, value))
	}
}

func parseNetworks(text string) ([]netip.Prefix, error) {
	networks, err := cli.ListOf(parseNetwork)(text)
	if err == nil && len(networks) == 0 {
		err = errors.New("name at least one network; check for an unset variable")
	}
	return networks, err
}

func parseNetwork(text string) (netip.Prefix, error) {
	network, err := netip.ParsePrefix(strings.TrimSpace(text))
	if err != nil {
		return network, cli.Rejected(fmt.Errorf("%q is not a CIDR range such as 192.0.2.0/24; one address ends in /32", text))
	}
	return network, nil
}

func parseChannel(text string) (gke.ReleaseChannel, error) {
	const none = "None"
	channel, err := cli.OneOf(gke.Rapid, gke.Regular, gke.Stable, gke.Extended, none)(text)
	if channel == none {
		return gke.NoChannel, nil
	}
	return channel, err
}
