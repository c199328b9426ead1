package managed

import (
	"fmt"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	timeoutFlag       = cli.Duration("timeout", "Stop waiting after this long, and show the group's own errors; 0 sets no limit")
	stableFlag        = cli.Bool("stable", "Wait until no instance is being created, changed or deleted")
	versionTargetFlag = cli.Bool("version-target-reached", "Wait until every instance runs the version meant for it")
)

var waitUntil = &cli.Command{
	Name:    "wait-until",
	Summary: "Wait until a managed group is stable, or runs its target versions",
	Examples: []string{
		"gcops compute instance-groups managed wait-until shop --zone=us-west4-a --stable --timeout=300",
		"gcops compute instance-groups managed wait-until cart --region=us-west4 --version-target-reached",
	},
	Flags: cli.Flags{cli.ExactlyOne(stableFlag, versionTargetFlag), timeoutFlag},
	Check: func(c *cli.Call) error {
		if !stableFlag.Get(c) && !versionTargetFlag.Get(c) {
			return cli.Usagef("give --stable or --version-target-reached")
		}
		return nil
	},
	Action: one(func(c *cli.Call, manager resource.Ref) error {
		if stableFlag.Get(c) {
			return awaitStable(c, manager)
		}
		pending := func(resource.Resource) string { return "Waiting for group to reach version target" }
		return await(c, manager, compute.VersionTargetReached, pending, "Version target is reached")
	}),
}

var waitUntilStable = &cli.Command{
	Name:     "wait-until-stable",
	Summary:  "Wait until a managed group is stable",
	Examples: []string{"gcops compute instance-groups managed wait-until-stable shop --zone=us-west4-a --timeout=300"},
	Flags:    cli.Flags{timeoutFlag},
	Action:   one(awaitStable),
}

func awaitStable(c *cli.Call, manager resource.Ref) error {
	return await(c, manager, compute.Stable, unstableLine, "Group is stable")
}

// await writes gcloud's lines to stdout, where scripts look for them, but does not repeat one.
func await(c *cli.Call, manager resource.Ref, milestone compute.Milestone, pending func(resource.Resource) string, reached string) error {
	var last string
	err := c.Compute.WaitUntil(c, manager, compute.ManagerWait{For: milestone, Timeout: timeoutFlag.Get(c), Pending: func(group resource.Resource) {
		if line := pending(group); line != last {
			last = line
			_, _ = fmt.Fprintln(c.Output(), line) // a broken stdout fails the last line too
		}
	}})
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintln(c.Output(), reached); err != nil {
		return err
	}
	_, err = c.PrintList(resource.Each())
	return err
}

func unstableLine(manager resource.Resource) string {
	var busy []string
	for _, action := range []string{"abandoning", "creating", "creatingWithoutRetries", "deleting", "recreating", "refreshing", "restarting", "verifying"} {
		if count := manager.Get("currentActions." + action).Int(); count > 0 {
			busy = append(busy, fmt.Sprint(action, ": ", count))
		}
	}
	if len(busy) == 0 {
		return "Waiting for group to become stable"
	}
	return "Waiting for group to become stable, current operations: " + strings.Join(busy, ", ")
}
