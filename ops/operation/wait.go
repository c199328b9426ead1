// Package operation waits for what an API goes on doing after it has answered: one pace and one loop,
// with a dialect for each way in which the APIs describe such work.
package operation

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// Poll looks until the look says done or fails, and reports each state in between. A dry run waits for nothing.
func Poll(ctx context.Context, api *rest.Client, subject string, look func() (state string, done bool, err error)) error {
	if api.DryRun {
		return nil
	}
	defer api.Progress.Report(progress.Finished, subject, "")
	for start := time.Now(); ; {
		state, done, err := look()
		if done || err != nil {
			return err
		}
		api.Progress.Report(progress.Waiting, subject, state)
		if err := rest.Sleep(ctx, pause(time.Since(start))); err != nil {
			return err
		}
	}
}

// pause leaves room for a request, so that an end is noticed within a quarter of a second or a twentieth
// of the time waited, whichever is longer, and within two seconds.
func pause(waited time.Duration) time.Duration {
	const shortest, usual, longest = 20 * time.Millisecond, 190 * time.Millisecond, 1800 * time.Millisecond
	return min(max(min(waited, usual), waited/25, shortest), longest)
}

// Waiter follows the operations of one API.
type Waiter struct {
	API     *rest.Client
	Dialect *Dialect
	Request func(method string, name resource.Name) rest.Request
}

// mostAbsences allows for a new operation that not every server knows yet.
const mostAbsences = 3

// Wait returns an operation once it has ended, with an *Error if it failed. If the wait itself fails, the error is *Unfinished.
func (w Waiter) Wait(ctx context.Context, started resource.Resource) (resource.Resource, error) {
	if started == rest.Planned || started.Get(inferredField).Bool() {
		return started, nil
	}
	if w.Dialect.Ended(started) {
		return started, w.outcome(started)
	}
	name := w.Dialect.Locate(started)
	if name == "" {
		return "", fmt.Errorf("the server's answer is not an operation, so nothing is known to have started")
	}
	return w.follow(ctx, name, w.Dialect.describe(started, name, resource.Name.ID), mostAbsences)
}

// WaitFor is Wait for an operation that is known by its name.
func (w Waiter) WaitFor(ctx context.Context, name resource.Name) (resource.Resource, error) {
	return w.follow(ctx, name, name.ID(), 1)
}

func (w Waiter) follow(ctx context.Context, name resource.Name, subject string, absences int) (latest resource.Resource, err error) {
	request := w.Request(http.MethodGet, name)
	if w.Dialect.blocks > 0 {
		request = w.Request(http.MethodPost, name.Child("wait"))
		request.Effect, request.Blocks = rest.Reads, w.Dialect.blocks
	}
	err = Poll(ctx, w.API, subject, func() (state string, done bool, err error) {
		if latest == "" {
			w.API.Progress.Report(progress.Waiting, subject, running) // the first look may block
		}
		latest, err = w.API.Do(ctx, request)
		if rest.IsStatus(err, http.StatusNotFound) && absences > 1 {
			absences--
			return "not yet known to the server", false, nil
		}
		return cmp.Or(w.Dialect.state(latest), running), w.Dialect.Ended(latest), err
	})
	if err != nil {
		return "", &Unfinished{Name: name, Subject: subject, Err: err}
	}
	return latest, w.outcome(latest)
}

const running = "RUNNING"

func (w Waiter) outcome(operation resource.Resource) error {
	for warning := range operation.Items("warnings") {
		w.API.Progress.Report(progress.Warning, operation.Text("targetLink"), warning.Text("message"))
	}
	if failure := w.Dialect.Failure(operation); failure != nil {
		return failure
	}
	return nil
}

const inferredField = "inferredByClient"

// Inferred stands for the operation of a change that is known to be made though no operation says so,
// because its answer was lost or nothing had to be sent.
func Inferred(result resource.Resource) resource.Resource {
	return resource.Empty.With(inferredField, "true").With("done", "true").With("response", cmp.Or(result, resource.Empty))
}

// Result is what a finished standard operation made, without the mark of its type.
func Result(operation resource.Resource) resource.Resource {
	return cmp.Or(operation.Part("response"), resource.Empty).Without(resource.Key("@type"))
}
