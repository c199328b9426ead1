package fleet

import (
	"errors"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/fleet"
	"github.com/gcops/gcops/ops/resource"
)

var configFlag = cli.Name("config-membership", "MEMBERSHIP", "The cluster that holds the ingress resources")

const configField = "spec.multiclusteringress.configMembership"

func ingress(start string) *cli.Command {
	start += "ingress "
	return &cli.Command{
		Name:    "ingress",
		Summary: "Work with a fleet's Multi Cluster Ingress",
		Commands: []*cli.Command{describe(start+"describe --project=demo-staging", fleet.Ingress), disable(start, fleet.Ingress), {
			Name:     "enable",
			Summary:  "Turn the feature and its APIs on, and wait for its controller",
			Examples: []string{start + "enable --config-membership=prod --location=us-central1"},
			Format:   "none",
			Action:   withConfigMembership(enableIngress),
		}, {
			Name:     "update",
			Summary:  "Read the ingress resources from another cluster",
			Examples: []string{start + "update --config-membership=spare --project=demo-staging --quiet"},
			Format:   "none",
			Action:   withConfigMembership(updateIngress),
		}},
	}
}

func withConfigMembership(run func(c *cli.Call, name, config resource.Name) error) cli.Action {
	return onFeature(fleet.Ingress, func(c *cli.Call, name resource.Name) error {
		if !configFlag.Given(c) {
			return errors.New("no membership is named; give --config-membership")
		}
		config, err := membership.Resolve(c, configFlag.Get(c))
		if err != nil {
			return err
		}
		return run(c, name, config)
	}).With(cli.Args{}, configFlag, locationFlag)
}

func enableIngress(c *cli.Call, name, config resource.Name) error {
	fresh, err := enable(c, fleet.Ingress, name, resource.Empty.WithText(configField, string(config)), func(present resource.Resource) bool {
		// The project may be named by its number.
		return strings.HasSuffix(present.Text(configField), "/locations/"+config.In("locations")+"/memberships/"+config.ID())
	})
	if fresh {
		err = hub(c).AwaitController(c, name)
	}
	if err != nil {
		return err
	}
	return shape.PrintNothing(c)
}

func updateIngress(c *cli.Call, name, config resource.Name) error {
	if err := c.Confirm("Load balancers whose resources "+string(config)+" lacks will be deleted.", cli.GoAhead); err != nil {
		return err
	}
	return update(c, name, "spec.multiclusteringress.config_membership", resource.Empty.WithText(configField, string(config)))
}
