package managed

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/target"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var abruptFlag = cli.Bool("no-graceful-shutdown", "Stop the instances at once, even those set to shut down gracefully")

func shutdown(c *cli.Call) compute.Shutdown { return compute.Shutdown(abruptFlag.Get(c)) }

var deleteGroups = &cli.Command{
	Name:     "delete",
	Summary:  "Delete managed groups, with their instances and autoscalers",
	Examples: []string{"gcops compute instance-groups managed delete shop feed --zone=us-west4-a --quiet"},
	Flags:    cli.Flags{target.AsyncFlag, abruptFlag},
	Format:   "none",
	Action: target.Manager.Many(func(c *cli.Call, managers []resource.Ref) error {
		if err := target.ConfirmDeletion(c, managers, "Their instances and autoscalers go with them."); err != nil {
			return err
		}
		if target.AsyncFlag.Get(c) {
			return target.StartAll(c, managers, func(c *cli.Call, manager resource.Ref) (resource.Resource, error) {
				return c.Compute.StartDeleteManager(c, manager, shutdown(c))
			})
		}
		return target.DeleteAll(c, managers, func(c *cli.Call, manager resource.Ref) error {
			return c.Compute.DeleteManager(c, manager, shutdown(c))
		})
	}),
}
