package nodepools

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/kinds"
	"github.com/gcops/gcops/ops/gke"
	"github.com/gcops/gcops/ops/resource"
)

var remove = &cli.Command{
	Name:     "delete",
	Summary:  "Delete a node pool",
	Examples: []string{"gcops container node-pools delete jobs --cluster=prod --location=us-central1 --quiet"},
	Format:   "none",
	Action: changePool(func(c *cli.Call, pool resource.Name) error {
		if err := kinds.Pool.ConfirmDeletion(c, pool); err != nil {
			return err
		}
		operation, err := kinds.Pool.Make(c, "Deleted", pool, c.GKE.Remove(pool))
		if err != nil {
			return err
		}
		c.PrintAs(gke.Service.Type("Operation"))
		return c.PrintOne(operation)
	}),
}
