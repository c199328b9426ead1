package nodepools

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/autoscaling"
	"github.com/gcops/gcops/cmd/internal/commands/container/kinds"
	"github.com/gcops/gcops/cmd/internal/commands/container/operations"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/gke"
	"github.com/gcops/gcops/ops/resource"
)

var provisioningFlag = cli.Bool("enable-autoprovisioning", "Let GKE delete the pool when it is empty; resets its minimum")

var update = &cli.Command{
	Name:     "update",
	Summary:  "Change a node pool's autoscaling",
	Details:  "Settings that you leave out stay as they are.",
	Examples: []string{"gcops container node-pools update apps --cluster=prod --location=us-central1 --max-nodes=8"},
	Flags:    cli.Flags{cli.AtLeastOne(autoscaling.EnableFlag, autoscaling.Limits, provisioningFlag)},
	Format:   "none",
	Check:    autoscaling.Check,
	Action:   changePool(runUpdate),
}

func changePool(run func(*cli.Call, resource.Name) error) cli.Action {
	action := kinds.Pool.One(run).With(cli.One("NAME"), shape.AsyncFlag)
	action.Unasked = func(c *cli.Call) string {
		if shape.AsyncFlag.Get(c) {
			return operations.Table
		}
		return ""
	}
	return action
}

func runUpdate(c *cli.Call, pool resource.Name) error {
	change := c.GKE.EditAutoscaling(pool.Parent(), pool.ID(), func(settings *gke.Autoscaling) { edit(c, settings) })
	started, err := kinds.Pool.Make(c, "Updated", pool, change)
	if err != nil || !c.Prints() {
		return err
	}
	shown := pool
	if shape.AsyncFlag.Get(c) {
		shown = pool.Parent().Parent().Child("operations", started.Text("name"))
		c.PrintAs(gke.Service.Type("Operation"))
	}
	result, err := c.GKE.Get(c, shown)
	if err != nil {
		return err
	}
	return c.PrintOne(result)
}

func edit(c *cli.Call, settings *gke.Autoscaling) {
	if on, given := autoscaling.EnableFlag.Lookup(c); on {
		settings.Enabled = true
	} else if given {
		*settings = gke.Autoscaling{}
	}
	if on, given := provisioningFlag.Lookup(c); given {
		if settings.Autoprovisioned = on; on {
			settings.MinNodeCount, settings.TotalMinNodeCount = 0, 0
		}
	}
	autoscaling.SetLimits(c, settings)
}
