package managed

import (
	"errors"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	instancesFlag = cli.Value("instances", "INSTANCE,...", "Names or URLs of the instances", func(text string) ([]string, error) {
		names, err := cli.ListOf(cli.NotEmpty)(text)
		if err == nil && len(names) == 0 {
			err = errors.New("name at least one; check for an unset variable")
		}
		return names, err
	}).Required()
	skipFlag = cli.Bool("skip-instances-on-validation-error", "Pass over instances that are not members, or are already leaving")
)

const outcomeColumns = "project(), zone(), instanceName:label=INSTANCE, status"

var recreateInstances = &cli.Command{
	Name:     "recreate-instances",
	Summary:  "Recreate some of a managed group's instances from its present template",
	Examples: []string{"gcops compute instance-groups managed recreate-instances shop --zone=us-west4-a --instances=shop-0001"},
	Flags:    cli.Flags{instancesFlag, abruptFlag},
	Format:   "table(" + outcomeColumns + ")",
	Action:   order(compute.RecreateInstances),
}

var deleteInstances = &cli.Command{
	Name:     "delete-instances",
	Summary:  "Delete some of a managed group's instances, and shrink the group by as many",
	Examples: []string{"gcops compute instance-groups managed delete-instances cart --region=us-west4 --instances=cart-0001,cart-0002"},
	Flags:    cli.Flags{instancesFlag, abruptFlag, skipFlag},
	Format:   "table(" + outcomeColumns + ")",
	Action:   order(compute.DeleteInstances),
}

var abandonInstances = &cli.Command{
	Name:     "abandon-instances",
	Summary:  "Take instances out of a managed group, leave them running, and shrink the group by as many",
	Examples: []string{"gcops compute instance-groups managed abandon-instances shop --zone=us-west4-a --instances=shop-0002"},
	Flags:    cli.Flags{instancesFlag},
	Format:   "table(" + outcomeColumns + ")",
	Action:   order(compute.AbandonInstances),
}

// order prints a row for each instance, even when the command then fails.
func order(action compute.InstanceAction) cli.Action {
	ordering := one(func(c *cli.Call, manager resource.Ref) error {
		outcomes, err := c.Compute.OrderInstances(c, manager, compute.InstanceOrder{
			Action: action, Instances: instancesFlag.Get(c), Shutdown: shutdown(c), SkipInvalid: skipFlag.Get(c),
		})
		if len(outcomes) == 0 {
			return err
		}
		if slices.ContainsFunc(outcomes, func(outcome compute.InstanceOutcome) bool { return outcome.Status == compute.OrderAccepted }) {
			c.Changed("Updated", c.Compute.Link(manager))
		}
		var rows []resource.Resource
		for _, outcome := range outcomes {
			if outcome.Status == compute.NotAMember {
				c.Warn(outcome.Name + " is not a member of " + manager.String() + ", and was left alone")
			}
			rows = append(rows, outcomeRow(action, outcome))
		}
		_, printErr := c.PrintList(resource.Each(rows...))
		return errors.Join(err, printErr)
	})
	ordering.Display = func(c *cli.Call, options *output.Options) error {
		if skipFlag.Get(c) {
			options.DefaultFormat = "table(" + outcomeColumns + ", validationError:label=VALIDATION_ERROR)"
		}
		return nil
	}
	return ordering
}

func outcomeRow(action compute.InstanceAction, outcome compute.InstanceOutcome) resource.Resource {
	row := resource.Resource("{}").With("instanceName", resource.String(outcome.Name)).With("status", resource.String(string(outcome.Status)))
	if outcome.Link != "" {
		row = row.With("selfLink", resource.String(outcome.Link))
	}
	switch {
	case outcome.Status == compute.OrderSkipped:
		return row.With("validationError", resource.String(outcome.SkipReason))
	case outcome.Status == compute.OrderAccepted && action == compute.DeleteInstances:
		return row.With("validationError", "null")
	default:
		return row
	}
}
