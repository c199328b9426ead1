package transfer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/storage"
)

const (
	defaultWorkers = 64
	largeSize      = 32 << 20
	largeAtOnce    = 4 // more would only share the same bandwidth, and take memory

	// MostFailures is where a run gives up, since by then the cause is hardly one file.
	MostFailures = 20
)

// Options say how steps are carried out.
type Options struct {
	Attributes      storage.Attributes // of new objects
	ReplaceMetadata bool               // a copy takes none of its original's metadata
	Condition       storage.Condition
	NoClobber       bool                   // skip what exists
	Gzip            func(path string) bool // says which files are stored packed; may be nil
	KeepGzipped     bool                   // download an object that is stored packed as it is
	Rename          bool                   // move within a bucket in one step, which keeps every attribute
	Persist         bool                   // go on past MostFailures
	Workers         int                    // 0 for the default
	Created         func(storage.Object)   // hears of each new object, from several goroutines; may be nil
}

// Tally is how far a run is. It may be read while the run goes on.
type Tally struct{ Done, Skipped, Failed, Bytes atomic.Int64 }

// run is one plan being carried out.
type run struct {
	*Engine
	Options
	tally       *Tally
	large       chan struct{}
	directories sync.Map // to the error of making each
}

var errSkipped = errors.New("it exists, and must not be replaced")

// Run carries a plan out. One step's failure does not stop the others.
func (e *Engine) Run(ctx context.Context, plan Plan, options Options, tally *Tally) error {
	r := &run{Engine: e, Options: options, tally: tally, large: make(chan struct{}, largeAtOnce)}
	err := r.all(ctx, plan.Steps)
	if err == nil {
		err = r.all(ctx, plan.Finally)
	} else if len(plan.Finally) > 0 {
		err = fmt.Errorf("%w\nSo what was to be deleted afterwards is still there", err)
	}
	if len(plan.Unmatched) > 0 {
		err = errors.Join(err, NoMatch(plan.Unmatched))
	}
	return err
}

func (r *run) all(ctx context.Context, steps []Step) error {
	workers := cmp.Or(r.Workers, defaultWorkers)
	if r.Storage.API.DryRun || len(steps) > 1 && steps[0].To.IsLocal() && steps[0].To == steps[1].To {
		workers = 1 // a plan and a stream are read in order
	}
	var (
		group    sync.WaitGroup
		next     atomic.Int64
		failures = make([]error, len(steps))
	)
	for range min(workers, len(steps)) {
		group.Go(func() {
			for ctx.Err() == nil && (r.Persist || r.tally.Failed.Load() < MostFailures) {
				i := next.Add(1) - 1
				if i >= int64(len(steps)) {
					return
				}
				failures[i] = r.count(ctx, steps[i])
			}
		})
	}
	group.Wait()
	untried := len(steps) - int(next.Load())
	failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil })
	switch {
	case len(failures) == 0 && untried <= 0:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("stopped with %d of %d done: %w", r.tally.Done.Load(), len(steps), context.Cause(ctx))
	case len(steps) == 1:
		return failures[0]
	}
	return summary(failures, len(steps), untried)
}

func summary(failures []error, total, untried int) error {
	const mostShown = 5
	text := fmt.Sprintf("%d of %d failed", len(failures), total)
	if untried > 0 {
		text += fmt.Sprintf(", and %d were not tried", untried)
	}
	if len(failures) > mostShown {
		text, failures = text+"; the first are", failures[:mostShown]
	}
	return fmt.Errorf("%s:\n%w", text, errors.Join(failures...))
}

func (r *run) count(ctx context.Context, step Step) error {
	switch err := r.do(ctx, step); {
	case errors.Is(err, errSkipped):
		r.tally.Skipped.Add(1)
	case err != nil:
		r.tally.Failed.Add(1)
		return fmt.Errorf("cannot %s: %w", step, err)
	default:
		r.tally.Done.Add(1)
	}
	return nil
}

func (r *run) do(ctx context.Context, step Step) error {
	if r.NoClobber && r.occupied(step) {
		return errSkipped
	}
	if api := r.Storage.API; api.DryRun { // files are written here, where the API's client cannot hold them back
		api.Progress.Report(progress.Planned, step.String(), "")
		return nil
	}
	switch step.Verb {
	case Delete:
		return r.delete(ctx, step, r.Condition)
	case Stamp:
		return r.stamp(ctx, step)
	default:
		return r.copy(ctx, step)
	}
}
