package nodepools

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/autoscaling"
	"github.com/gcops/gcops/cmd/internal/commands/container/operations"
	"github.com/gcops/gcops/cmd/internal/commands/container/target"
	"github.com/gcops/gcops/ops/gke"
)

var provisioningFlag = cli.Bool("enable-autoprovisioning", "Let GKE delete the pool when it is empty; resets its minimum")

var update = &cli.Command{
	Name:     "update",
	Summary:  "Change a node pool's autoscaling",
	Details:  "Settings that you leave out stay as they are.",
	Examples: []string{"gcops container node-pools update apps --cluster=prod --location=us-central1 --max-nodes=8"},
	Flags:    cli.Flags{cli.AtLeastOne(autoscaling.EnableFlag, autoscaling.Limits, provisioningFlag), target.ClusterFlag},
	Format:   "none",
	Action: cli.Action{
		Args: cli.One("NAME"), Flags: cli.Flags{target.AsyncFlag, target.LocationFlags}, Run: runUpdate,
		Unasked: func(c *cli.Call) string {
			if target.AsyncFlag.Get(c) {
				return operations.Table
			}
			return ""
		},
	},
}

func runUpdate(c *cli.Call) error {
	if err := autoscaling.Check(c); err != nil {
		return err
	}
	pool, err := target.Pool(c)
	if err != nil {
		return err
	}
	started, err := target.Send(c, pool, c.GKE.EditAutoscaling(pool, func(settings *gke.Autoscaling) { edit(c, settings) }))
	if err != nil || !c.Prints() {
		return err
	}
	var shown gke.Ref = pool
	if target.AsyncFlag.Get(c) {
		shown = gke.Operation{Place: pool.Cluster.Place, Name: started.Text("name")}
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
