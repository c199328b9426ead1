package managed

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var abruptFlag = cli.Bool("no-graceful-shutdown", "Stop the instances at once, even those set to shut down gracefully")

func shutdown(c *cli.Call) compute.Shutdown { return compute.Shutdown(abruptFlag.Get(c)) }

var deleteGroups = &cli.Command{
	Name:     "delete",
	Summary:  "Delete managed groups, with their instances and autoscalers",
	Examples: []string{"gcops compute instance-groups managed delete shop feed --zone=us-west4-a --quiet"},
	Flags:    cli.Flags{shape.AsyncFlag, abruptFlag},
	Format:   "none",
	Action: shape.Manager.Many(func(c *cli.Call, managers []resource.Ref) error {
		if err := shape.ConfirmDeletion(c, managers, "Their instances and autoscalers go with them."); err != nil {
			return err
		}
		if shape.AsyncFlag.Get(c) {
			return shape.StartAll(c, managers, func(c *cli.Call, manager resource.Ref) (resource.Resource, error) {
				return c.Compute.StartDeleteManager(c, manager, shutdown(c))
			})
		}
		return shape.DeleteAll(c, managers, func(c *cli.Call, manager resource.Ref) error {
			return c.Compute.DeleteManager(c, manager, shutdown(c))
		})
	}),
}
