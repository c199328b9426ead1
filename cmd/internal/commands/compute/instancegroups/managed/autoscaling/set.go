package autoscaling

import (
	"errors"
	"math"
	"regexp"
	"sync"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	requiredMaxFlag = maxFlag().Required()
	descriptionFlag = cli.String("description", "TEXT", "A note on the autoscaler")
	onCPUFlag       = cli.Bool("scale-based-on-cpu", "Go by CPU use, with the server's default target")
	onBalancingFlag = cli.Bool("scale-based-on-load-balancing", "Go by the load balancer's use of the group, with the server's default target")
	balancingFlag   = cli.Value("target-load-balancing-utilization", "FRACTION",
		"Share of the group's serving capacity to aim for. 0 sets no target", numberWithin(0, math.Inf(1)))
)

var set = &cli.Command{
	Name:    "set-autoscaling",
	Summary: "Give a managed group an autoscaler, or replace its settings",
	Details: "An existing autoscaler is changed in place and keeps its name, its mode and its custom metrics. Every other setting that you " +
		"leave out goes back to its default, and schedules are dropped. `update-autoscaling` changes single settings.",
	Examples: []string{
		examplePrefix + "set-autoscaling plain --zone=us-west1-a --min-num-replicas=4 --max-num-replicas=5 --cool-down-period=60 --target-cpu-utilization=0.75",
	},
	Flags: cli.Flags{
		requiredMaxFlag, scalingFlags, scaleInFlag, descriptionFlag, onCPUFlag, onBalancingFlag, balancingFlag,
		metricFlags, setScheduleFlag, scheduleFields,
	},
	Action: onManager(func(c *cli.Call, manager resource.Ref) error {
		settings, err := autoscaling(c)
		if err != nil {
			return err
		}
		if err := guardNodeGroup(c, manager); err != nil {
			return err
		}
		autoscaler, err := c.Compute.SetAutoscaling(c, manager, settings)
		if err != nil {
			return err
		}
		return report(c, autoscaler, setScheduleFlag.Get(c))
	}),
}

func autoscaling(c *cli.Call) (compute.Autoscaling, error) {
	shared, sharedErr := scaling(c, requiredMaxFlag)
	metrics, metricsErr := metricsChange(c)
	schedule, scheduleErr := scheduleChange(c)
	settings := compute.Autoscaling{
		Scaling: shared, Description: given(c, descriptionFlag), Metrics: metrics,
		OnCPU: onCPUFlag.Get(c), OnLoadBalancing: onBalancingFlag.Get(c), LoadBalancingTarget: balancingFlag.Get(c),
	}
	if schedule.Action == compute.SetSchedule {
		settings.Schedules = map[string]compute.Schedule{schedule.Name: schedule.Schedule}
	}
	return settings, errors.Join(sharedErr, metricsErr, scheduleErr)
}

var nodeGroupName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^gke-.*-[0-9a-f]{1,8}-grp$`) })

// guardNodeGroup asks before a second autoscaler is set against GKE's own. As in gcloud, a URL is taken as a yes.
func guardNodeGroup(c *cli.Call, manager resource.Ref) error {
	if !nodeGroupName().MatchString(manager.Name) {
		return nil
	}
	caution := manager.Name + " looks like a GKE node group, where Compute Engine's autoscaler works against the cluster's.\n" +
		"Use `gcops container clusters update CLUSTER --node-pool=POOL --enable-autoscaling` instead."
	if resource.IsURL(c.Args[0]) {
		c.Warn(caution)
		return nil
	}
	return c.Confirm(caution+" To set it all the same, give the group's URL.", cli.Decline)
}
