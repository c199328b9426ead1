package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/storage"
)

// Status is how far a build has come.
type Status string

// The statuses that gcops tells apart.
const (
	Pending   Status = "PENDING" // awaits someone's approval
	Queued    Status = "QUEUED"
	Working   Status = "WORKING"
	Success   Status = "SUCCESS"
	TimedOut  Status = "TIMEOUT"
	Cancelled Status = "CANCELLED"
)

// StatusOf is a build's.
func StatusOf(build resource.Resource) Status { return Status(build.Text("status")) }

func (s Status) ended() bool { return !slices.Contains([]Status{Pending, Queued, Working}, s) }

// Failure is a build that ended in any way but success.
type Failure struct{ Build resource.Resource }

func (f *Failure) Error() string {
	text := fmt.Sprintf("the build %s ended as %s", f.Build.Text("id"), StatusOf(f.Build))
	if cause := cmp.Or(f.Build.Text("failureInfo.detail"), f.Build.Text("statusDetail")); cause != "" {
		text += ": " + cause
	}
	if link := f.Build.Text("logUrl"); link != "" {
		text += "\nIts log is at " + link
	}
	return text
}

// Watch says how to follow a build. The zero value reads no log, and looks at the usual pace.
type Watch struct {
	Log       io.Writer     // gets the log as it grows, where that is kept in Cloud Storage
	LogFailed func(error)   // hears why no more of the log will come, while the wait goes on; may be nil
	Interval  time.Duration // the least time between two looks
}

// Run starts a build and awaits it.
func (c *Client) Run(ctx context.Context, builds resource.Name, wanted resource.Resource, watch Watch) (resource.Resource, error) {
	name, started, err := c.Start(ctx, builds, wanted)
	if err != nil || started == rest.Planned {
		return started, err
	}
	return c.Await(ctx, name, watch)
}

// Await follows a build that the caller started, and fails with *Failure unless it succeeds.
// Cancelling the context cancels the build. A deadline only ends the wait.
func (c *Client) Await(ctx context.Context, name resource.Name, watch Watch) (resource.Resource, error) {
	build, err := c.Follow(ctx, name, watch)
	if err != nil && errors.Is(ctx.Err(), context.Canceled) {
		const patience = 20 * time.Second
		last, stop := context.WithTimeout(context.WithoutCancel(ctx), patience)
		defer stop()
		if _, err = c.Cancel(last, name); err == nil {
			return "", fmt.Errorf("%w; the build %s was cancelled", context.Cause(ctx), name.ID())
		}
		err = errors.Join(context.Cause(ctx), err)
	}
	if err != nil {
		return "", &operation.Unfinished{Name: name, Subject: "the build", Err: err}
	}
	for warning := range build.Items("warnings") {
		c.API.Progress.Report(progress.Warning, "build "+name.ID(), warning.Text("text"))
	}
	if StatusOf(build) != Success {
		return build, &Failure{build}
	}
	return build, nil
}

// Follow returns a build once it has ended, well or badly.
func (c *Client) Follow(ctx context.Context, name resource.Name, watch Watch) (build resource.Resource, err error) {
	var (
		logged   int64
		lastLook time.Time
		pacing   = *c.API
	)
	if watch.Log != nil {
		pacing.Progress = nil // a line that is redrawn would run into the log
	}
	err = operation.Poll(ctx, &pacing, "build "+name.ID(), func() (string, bool, error) {
		if err := rest.Sleep(ctx, watch.Interval-time.Since(lastLook)); err != nil {
			return "", false, err
		}
		lastLook = time.Now()
		if build, err = c.Get(ctx, name); err != nil {
			return "", false, err
		}
		status := StatusOf(build)
		if watch.Log != nil && LogsToStorage(build) && status != Pending && status != Queued {
			count, err := c.readLog(ctx, watch.Log, build, logged)
			if logged += count; err != nil && !storage.IsNotFound(err) && ctx.Err() == nil {
				if watch.Log = nil; watch.LogFailed != nil {
					watch.LogFailed(err)
				}
			}
		}
		return string(status), status.ended(), nil
	})
	return build, err
}
