// Package autoscaling has the flags that `clusters update` and `node-pools update` share.
package autoscaling

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/gke"
)

var (
	// EnableFlag turns autoscaling on or off.
	EnableFlag = cli.Bool("enable-autoscaling", "Let GKE size the node pool; --no-enable-autoscaling stops that")

	minFlag      = cli.Int("min-nodes", 0, "Fewest nodes in each zone")
	maxFlag      = cli.Int("max-nodes", 0, "Most nodes in each zone")
	totalMinFlag = cli.Int("total-min-nodes", 0, "Fewest nodes in all zones together")
	totalMaxFlag = cli.Int("total-max-nodes", 0, "Most nodes in all zones together")
	policyFlag   = cli.Choice("location-policy", "How new nodes are spread over zones", "BALANCED", "ANY")

	// Limits are the flags that say how a pool is scaled.
	Limits = cli.Flags{minFlag, maxFlag, totalMinFlag, totalMaxFlag, policyFlag}
)

// Check refuses limits for autoscaling that is being turned off.
func Check(c *cli.Call) error {
	if on, given := EnableFlag.Lookup(c); given && !on && Limits.Given(c) {
		return cli.Usagef("--no-enable-autoscaling clears the limits; leave them out")
	}
	return nil
}

// SetLimits copies the limits that the user gave, and leaves the others.
func SetLimits(c *cli.Call, settings *gke.Autoscaling) {
	for flag, limit := range map[*cli.Typed[int]]*int64{
		minFlag: &settings.MinNodeCount, maxFlag: &settings.MaxNodeCount,
		totalMinFlag: &settings.TotalMinNodeCount, totalMaxFlag: &settings.TotalMaxNodeCount,
	} {
		if count, given := flag.Lookup(c); given {
			*limit = int64(count)
		}
	}
	if policy, given := policyFlag.Lookup(c); given {
		settings.LocationPolicy = policy
	}
}
