package managed

import (
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var list = &cli.Command{
	Name:    "list",
	Summary: "List a project's managed groups",
	Details: "Beside the API's fields, each group has size, autoscaled and autoscaler. \"yes (*)\" marks an autoscaler with errors, which describe shows.",
	Examples: []string{
		"gcops compute instance-groups managed list",
		"gcops compute instance-groups managed list --regions=us-west4 --format='value(name,size,targetSize)'",
	},
	Format: `table(name, location():label=LOCATION, location_scope():label=SCOPE, baseInstanceName, size, targetSize,
		instanceTemplate.basename(), autoscaled)`,
	Action: shape.Manager.ListWith(func(c *cli.Call, query compute.Query) resource.Stream { return c.Compute.ListManagers(c, query) }),
}

var describe = &cli.Command{
	Name:     "describe",
	Summary:  "Show a managed group, with its autoscaler",
	Examples: []string{"gcops compute instance-groups managed describe shop --zone=us-west4-a --format='value(targetSize)'"},
	Action: shape.Manager.DescribeWith(func(c *cli.Call, manager resource.Ref) (resource.Resource, error) {
		if fields := c.Fields(); fields != nil && !slices.Contains(fields, "autoscaler") {
			return c.Compute.Get(c, manager)
		}
		return c.Compute.DescribeManager(c, manager)
	}),
}

var listErrors = &cli.Command{
	Name:     "list-errors",
	Summary:  "List what went wrong in a managed group's work on its instances",
	Examples: []string{"gcops compute instance-groups managed list-errors starved --region=us-west4"},
	Format: `table(instanceActionDetails.instance:label=INSTANCE_URL, instanceActionDetails.action:label=ACTION,
		error.code:label=ERROR_CODE, error.message:label=ERROR_MESSAGE, timestamp:label=TIMESTAMP,
		instanceActionDetails.version.instanceTemplate:label=INSTANCE_TEMPLATE, instanceActionDetails.version.name:label=VERSION_NAME)`,
	Action: shape.Manager.Rows(func(c *cli.Call, manager resource.Ref) resource.Stream {
		return c.Compute.ManagerErrors(c, manager, c.PageSize())
	}),
}
