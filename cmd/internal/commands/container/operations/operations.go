// Package operations declares `gcops container operations`.
package operations

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/kinds"
	"github.com/gcops/gcops/ops/resource"
)

// Table is how operations are shown.
const Table = "table(name, operationType:label=TYPE, zone:label=LOCATION, targetLink.basename():label=TARGET, statusMessage, status, startTime, endTime)"

// Group is `gcops container operations`.
var Group = &cli.Command{
	Name:    "operations",
	Summary: "Follow changes to clusters",
	Commands: []*cli.Command{{
		Name:     "describe",
		Summary:  "Show an operation",
		Examples: []string{"gcops container operations describe operation-1741151167000-1a2b3c4d --location=us-central1"},
		Action:   kinds.Operation.Describe(),
	}, {
		Name:     "list",
		Summary:  "List operations, in every location unless one is given",
		Examples: []string{"gcops container operations list --filter='status!=DONE'"},
		Format:   Table,
		Action:   kinds.Operation.With(kinds.Everywhere).List(),
	}, {
		Name:     "wait",
		Summary:  "Wait for an operation, and fail if it does",
		Examples: []string{"gcops container operations wait operation-1741151167000-1a2b3c4d --location=us-central1"},
		Action:   kinds.Operation.DescribeWith(wait),
	}},
}

func wait(c *cli.Call, name resource.Name) (resource.Resource, error) {
	return c.GKE.Waiter().WaitFor(c, name)
}
