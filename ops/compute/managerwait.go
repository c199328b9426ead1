package compute

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gcops/gcops/ops/operation"

	"github.com/gcops/gcops/ops/resource"
)

const (
	// explainingTime is how long a wait that ran out may go on to read the group's errors.
	explainingTime = 3 * time.Second
	mostErrorCodes = 5
)

// Milestone is a state that a managed group works towards.
type Milestone string

// The milestones of a managed group.
const (
	Stable               Milestone = "become stable"
	VersionTargetReached Milestone = "reach its version target"
)

func (m Milestone) reachedBy(manager resource.Resource) bool {
	if m == VersionTargetReached {
		return manager.Get("status.versionTarget.isReached").Bool()
	}
	return manager.Get("status.isStable").Bool()
}

// ManagerWait says what to wait for.
type ManagerWait struct {
	For     Milestone
	Timeout time.Duration           // none when 0
	Pending func(resource.Resource) // sees the group at each look that finds it short; may be nil
}

// WaitUntil returns when a managed group reaches a milestone. If the timeout or the context's deadline
// comes first, the error holds the group's own errors.
func (c *Client) WaitUntil(ctx context.Context, manager resource.Ref, wait ManagerWait) error {
	manager = manager.In(Managers)
	timed := ctx
	if wait.Timeout > 0 {
		var cancel context.CancelFunc
		timed, cancel = context.WithTimeoutCause(ctx, wait.Timeout, fmt.Errorf("the timeout of %s has passed", wait.Timeout))
		defer cancel()
	}
	var state string
	look := ctx // the first is not timed, so that a slow network cannot fail a group that is there already
	err := operation.Poll(timed, c.API, manager.Name+" to "+string(wait.For), func() (string, bool, error) {
		latest, err := c.Get(look, manager)
		if look = timed; err != nil || wait.For.reachedBy(latest) {
			return "", true, err
		}
		if state = readiness(latest); wait.Pending != nil {
			wait.Pending(latest)
		}
		return state, false, nil
	})
	if err == nil || state == "" {
		return err
	}
	err = fmt.Errorf("stopped waiting for %s to %s, with %s: %w", manager, wait.For, state, err)
	if errors.Is(timed.Err(), context.DeadlineExceeded) {
		return &Delayed{manager, fmt.Errorf("%w\n%s", err, c.explainDelay(ctx, manager))}
	}
	return err
}

// Delayed is a group that had not reached its milestone when the time was up.
type Delayed struct {
	Manager resource.Ref
	error
}

func (d *Delayed) Unwrap() error { return d.error }

// readiness reads as "2 of 3 instances ready (1 creating)".
func readiness(manager resource.Resource) string {
	var busy []string
	for action, count := range manager.Get("currentActions").Map() {
		if action != "none" && count.Int() > 0 {
			busy = append(busy, count.String()+" "+action)
		}
	}
	wanted := manager.Get("targetSize").Int()
	state := fmt.Sprintf("%d of %d instances ready", min(manager.Get("currentActions.none").Int(), wanted), wanted)
	if len(busy) == 0 {
		return state
	}
	slices.Sort(busy)
	return state + " (" + strings.Join(busy, ", ") + ")"
}

// explainDelay gives the latest error of each code. A group that is short of quota repeats one every few seconds.
func (c *Client) explainDelay(ctx context.Context, manager resource.Ref) string {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), explainingTime)
	defer cancel()
	failures, err := resource.Collect(c.ManagerErrors(ctx, manager, 0))
	if len(failures) == 0 && err != nil {
		return "The group's own errors could not be read: " + err.Error()
	}
	if len(failures) == 0 {
		return "The group reports no errors and is still at work."
	}
	slices.SortStableFunc(failures, func(a, b resource.Resource) int { return b.Get("timestamp").Time().Compare(a.Get("timestamp").Time()) })
	lines, shown := []string{"The group's latest errors:"}, map[string]bool{}
	for _, failure := range failures {
		if code := failure.Text("error.code"); !shown[code] && len(shown) < mostErrorCodes {
			shown[code] = true
			lines = append(lines, fmt.Sprintf("  %s %s: %s", failure.Text("timestamp"), code, failure.Text("error.message")))
		}
	}
	return strings.Join(lines, "\n") + "\nThe group keeps trying."
}
