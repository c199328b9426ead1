package managed

import (
	"fmt"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	sizeFlag = cli.Int("size", 0, "Number of instances that the group should have").Required()
	waitFlag = cli.Bool("wait", "Return only once the group is stable")
)

var resize = &cli.Command{
	Name:    "resize",
	Summary: "Set a managed group's size",
	Details: "Without --wait it returns as soon as the change is scheduled, before any new instance exists.",
	Examples: []string{
		"gcops compute instance-groups managed resize web --zone=us-central1-a --size=3",
		"gcops compute instance-groups managed resize cart --region=us-west4 --size=5 --wait --timeout=10m",
	},
	Flags: cli.Flags{sizeFlag, waitFlag, timeoutFlag},
	Check: func(c *cli.Call) error {
		if timeoutFlag.Given(c) && !waitFlag.Get(c) {
			return cli.Usagef("--timeout bounds --wait; add that, or bound the whole command with --deadline")
		}
		return nil
	},
	Action: shape.Manager.Update(func(c *cli.Call, manager resource.Ref) error {
		if err := c.Compute.Resize(c, manager, sizeFlag.Get(c)); err != nil || !waitFlag.Get(c) {
			return err
		}
		if err := c.Compute.WaitUntil(c, manager, compute.ManagerWait{For: compute.Stable, Timeout: timeoutFlag.Get(c)}); err != nil {
			return fmt.Errorf("the size is set to %d, but: %w", sizeFlag.Get(c), err)
		}
		return nil
	}).With(cli.One("NAME")),
}
