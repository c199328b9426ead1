package managed

import (
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
)

const instanceColumns = `name:label=NAME, instance.scope().segment(0):label=ZONE, instanceStatus:label=STATUS,
	instanceHealth[0].detailedHealthState:label=HEALTH_STATE, currentAction:label=ACTION,
	version.instanceTemplate.basename():label=INSTANCE_TEMPLATE, version.name:label=VERSION_NAME,
	lastAttempt.errors.errors.map().format("Error {0}: {1}", code, message).list(separator=", "):label=LAST_ERROR,
	scheduling.gracefulShutdownTimestamp:label=GRACEFUL_SHUTDOWN_TIMESTAMP:optional,
	scheduling.terminationTimestamp:label=TERMINATION_TIMESTAMP:optional`

var listInstances = &cli.Command{
	Name:    "list-instances",
	Summary: "List a managed group's instances, and what the group is doing to each",
	Examples: []string{
		"gcops compute instance-groups managed list-instances shop --zone=us-west4-a",
		"gcops compute instance-groups managed list-instances cart --region=us-west4 --uri",
	},
	Format: "table(" + instanceColumns + ")",
	Action: lendingNames(shape.Manager.Rows(func(c *cli.Call, manager resource.Ref) resource.Stream {
		return c.Compute.ManagedInstances(c, manager, c.PageSize())
	})),
}

// lendingNames makes value(instance) print names. A key's first column lends its transform to the user's own
// columns, and in gcloud that is ZONE, so a script that asks for instances gets zones.
func lendingNames(action cli.Action) cli.Action {
	action.Display = func(_ *cli.Call, options *output.Options) error {
		if choosesColumns := strings.Contains(options.Format, "("); choosesColumns {
			options.DefaultFormat = "table(instance.basename(), " + instanceColumns + ")"
		}
		return nil
	}
	return action
}
