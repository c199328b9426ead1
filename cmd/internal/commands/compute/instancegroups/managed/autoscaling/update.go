package autoscaling

import (
	"errors"
	"fmt"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	optionalMaxFlag  = maxFlag()
	clearScaleInFlag = cli.Bool("clear-scale-in-control", "Remove the limit that --scale-in-control set")
)

var update = &cli.Command{
	Name:    "update-autoscaling",
	Summary: "Change some settings or one schedule of a managed group's autoscaler",
	Details: "Only what you give is sent, and the rest stays as it is. After a change to a schedule, stderr shows its next start.",
	Examples: []string{
		examplePrefix + "update-autoscaling shop --zone=us-west1-a --min-num-replicas=4 --max-num-replicas=5",
		examplePrefix + "update-autoscaling shop --zone=us-west1-a --update-schedule=weekend --schedule-cron='0 8 * * SAT'",
		examplePrefix + "update-autoscaling queue --region=us-west2 --mode=off",
	},
	Flags: cli.Flags{
		optionalMaxFlag, scalingFlags, cli.AtMostOne(scaleInFlag, clearScaleInFlag),
		cli.AtMostOne(setScheduleFlag, updateScheduleFlag, removeScheduleFlag, enableScheduleFlag, disableScheduleFlag), scheduleFields,
	},
	Action: onManager(func(c *cli.Call, manager resource.Ref) error {
		shared, sharedErr := scaling(c, optionalMaxFlag)
		schedule, scheduleErr := scheduleChange(c)
		if err := errors.Join(sharedErr, scheduleErr); err != nil {
			return err
		}
		autoscaler, err := c.Compute.UpdateAutoscaling(c, manager,
			compute.AutoscalingUpdate{Scaling: shared, ClearScaleIn: clearScaleInFlag.Get(c), Schedule: schedule})
		switch {
		case errors.Is(err, compute.ErrNotAutoscaled):
			return fmt.Errorf("%w; set-autoscaling gives it one", err)
		case err != nil:
			return err
		case schedule.Action == compute.RemoveSchedule:
			return report(c, autoscaler, "")
		default:
			return report(c, autoscaler, schedule.Name)
		}
	}),
}
