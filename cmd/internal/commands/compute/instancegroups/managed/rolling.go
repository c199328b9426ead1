package managed

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	maxSurgeFlag       = cli.Value("max-surge", "N|N%", "Most instances to create above the target size meanwhile", parseAmount)
	maxUnavailableFlag = cli.Value("max-unavailable", "N|N%", "Most instances that may be out of service at once", parseAmount)
	replacementFlag    = cli.Choice("replacement-method", "Whether a replaced instance gets a new name or keeps its own", compute.Substitute, compute.Recreate)
	typeFlag           = cli.Choice("type", "Update the instances now (the default), or only as they are recreated", compute.Proactive, compute.Opportunistic)
	leastFlag          = cli.Choice("minimal-action", "The least that is done to an instance", disruptions...)
	mostFlag           = cli.Choice("most-disruptive-allowed-action", "The most that may be done to an instance", disruptions...)
	forceFlag          = cli.Bool("force", "Go ahead even if three templates would run at once")

	versionFlag = cli.Value("version", "template=TEMPLATE[,name=NAME]", "The version to move to", parseVersion("template", "name")).Required()
	canaryFlag  = cli.Value("canary-version", "template=TEMPLATE,target-size=N|N%[,name=NAME]", "A second version, for part of the group",
		parseVersion("template", "name", "target-size"))

	disruptions = []compute.Disruption{compute.ByRefresh, compute.ByRestart, compute.ByReplace}
)

const rollingDetails = "It returns once the group has the order; wait-until --version-target-reached waits for the instances. " +
	"The flags stay in the group's update policy."

var rollingAction = &cli.Command{
	Name:    "rolling-action",
	Summary: "Update a managed group's instances a few at a time",
	Commands: []*cli.Command{{
		Name:     "replace",
		Summary:  "Replace every instance of a managed group",
		Details:  rollingDetails,
		Examples: []string{"gcops compute instance-groups managed rolling-action replace cart --region=us-west4 --max-surge=3 --max-unavailable=0"},
		Flags:    cli.Flags{maxSurgeFlag, maxUnavailableFlag, replacementFlag},
		Action:   roll(compute.ByReplace),
	}, {
		Name:     "restart",
		Summary:  "Restart every instance of a managed group",
		Details:  rollingDetails,
		Examples: []string{"gcops compute instance-groups managed rolling-action restart shop --zone=us-west4-a --max-unavailable=50%"},
		Flags:    cli.Flags{maxUnavailableFlag},
		Action:   roll(compute.ByRestart),
	}, {
		Name:    "start-update",
		Summary: "Move a managed group to another template, or try one on part of it",
		Details: rollingDetails,
		Examples: []string{
			"gcops compute instance-groups managed rolling-action start-update shop --zone=us-west4-a --version=template=shop-v2",
			"gcops compute instance-groups managed rolling-action start-update cart --region=us-west4 --version=template=shop-v1 --canary-version=template=shop-v2,target-size=10%",
		},
		Flags:  cli.Flags{versionFlag, canaryFlag, typeFlag, maxSurgeFlag, maxUnavailableFlag, replacementFlag, leastFlag, mostFlag, forceFlag},
		Action: shape.Manager.Update(startUpdate).With(cli.One("NAME")),
	}},
}

func rolloutPolicy(c *cli.Call) compute.RolloutPolicy {
	return compute.RolloutPolicy{
		Type: cmp.Or(typeFlag.Get(c), compute.Proactive), MaxSurge: maxSurgeFlag.Get(c), MaxUnavailable: maxUnavailableFlag.Get(c),
		Least: leastFlag.Get(c), Most: mostFlag.Get(c), Replacement: replacementFlag.Get(c),
	}
}

func roll(how compute.Disruption) cli.Action {
	return shape.Manager.Update(func(c *cli.Call, manager resource.Ref) error {
		policy := rolloutPolicy(c)
		policy.Least = how
		return c.Compute.RollInstances(c, manager, policy)
	}).With(cli.One("NAME"))
}

func startUpdate(c *cli.Call, manager resource.Ref) error {
	var versions []compute.Version
	for _, flag := range []*cli.Typed[version]{versionFlag, canaryFlag} {
		if typed, given := flag.Lookup(c); given {
			template, err := resolveTemplate(c, manager, typed.template)
			if err != nil {
				return err
			}
			versions = append(versions, compute.Version{Template: template, Name: typed.name, Size: typed.size})
		}
	}
	return c.Compute.StartUpdate(c, manager, versions, rolloutPolicy(c), forceFlag.Get(c))
}

func parseAmount(text string) (*compute.Amount, error) {
	amount, err := compute.ParseAmount(text)
	return amount, cli.Rejected(err)
}

// version is a compute.Version whose template is not resolved yet.
type version struct {
	template, name string
	size           *compute.Amount
}

// parseVersion takes the given keys, of which only name may be left out.
func parseVersion(keys ...string) func(string) (version, error) {
	return func(text string) (v version, err error) {
		pairs, err := cli.ListOf(cli.ParsePair)(text)
		if err != nil {
			return v, err
		}
		values := map[string]string{}
		for _, pair := range pairs {
			if !slices.Contains(keys, pair.Key) {
				return v, fmt.Errorf("%q is not one of the keys %v", pair.Key, keys)
			}
			values[pair.Key] = strings.TrimSpace(pair.Value)
		}
		if v.template, v.name = values["template"], values["name"]; v.template == "" {
			return v, cli.Rejected(errors.New("template=TEMPLATE is missing or empty; check for an unset variable"))
		}
		if !slices.Contains(keys, "target-size") {
			return v, nil
		}
		if v.size, err = parseAmount(values["target-size"]); err != nil {
			err = fmt.Errorf("target-size: %w", err)
		}
		return v, err
	}
}
