// Package autoscaling declares the commands of `gcops compute instance-groups managed` that work on a group's autoscaler.
package autoscaling

import (
	"io"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
)

// Commands are set-autoscaling, update-autoscaling and stop-autoscaling.
var Commands = []*cli.Command{set, update, stop}

const examplePrefix = "gcops compute instance-groups managed "

var stop = &cli.Command{
	Name:     "stop-autoscaling",
	Summary:  "Delete a managed group's autoscaler",
	Details:  "The group keeps its size. To pause an autoscaler and keep its settings, use `update-autoscaling --mode=off`.",
	Examples: []string{examplePrefix + "stop-autoscaling shop --zone=us-west1-a"},
	Action: onManager(func(c *cli.Call, manager resource.Ref) error {
		autoscaler, err := c.Compute.StopAutoscaling(c, manager)
		if err != nil {
			return err
		}
		c.Changed("Deleted", c.Compute.Link(autoscaler))
		_, err = c.PrintList(resource.Each())
		return err
	}),
}

func onManager(run func(*cli.Call, resource.Ref) error) cli.Action {
	return shape.Manager.Many(func(c *cli.Call, managers []resource.Ref) error {
		return run(c, managers[0])
	}).With(cli.One("NAME"))
}

// report shows a changed autoscaler, and when the named schedule, if any, starts next.
func report(c *cli.Call, ref resource.Ref, schedule string) error {
	c.Changed("Updated", c.Compute.Link(ref))
	if !c.Prints() && (schedule == "" || c.Output() == io.Discard) {
		return nil
	}
	autoscaler, err := c.Compute.Get(c, ref)
	if err != nil && !c.Prints() {
		c.Warn("the change is made, but the schedule's next start could not be read: " + err.Error())
		return nil
	}
	if err != nil {
		return err
	}
	if schedule != "" {
		c.Status("%s", nextStart(autoscaler, schedule))
	}
	_, err = c.PrintList(resource.Each(autoscaler))
	return err
}
