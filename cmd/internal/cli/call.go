package cli

import (
	"context"
	"errors"
	"fmt"

	urfave "github.com/urfave/cli/v2"
	"golang.org/x/sync/errgroup"

	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/ops"
)

// mostAtOnce bounds the resources that one command works on together.
const mostAtOnce = 128

// Call is one run of a command: its context, its arguments and its way to the APIs.
type Call struct {
	context.Context
	*ops.Session
	Process
	Args []string
	Rest []string // the words after --, where the command keeps them apart

	line      *line
	parsed    *urfave.Context
	badValues []error
	guessed   bool // a value that holds an Unknown could not be parsed
	reporter  *reporter
	plan      *output.Plan
	writeErr  error
}

// DryRun tells whether changes are only to be shown. The transport sees to that for requests;
// a command that writes a local file must ask, and report the write as progress.Planned.
func (c *Call) DryRun() bool { return dryRunFlag.Get(c) }

// Status tells the user something on stderr.
func (c *Call) Status(format string, args ...any) { c.reporter.status(fmt.Sprintf(format, args...)) }

// Warn tells the user of something doubtful on stderr.
func (c *Call) Warn(message string) { c.reporter.warn(message) }

// Changed reports a finished change, as in "Updated [URL].".
func (c *Call) Changed(verb, subject string) {
	if !c.DryRun() {
		c.Status("%s [%s].", verb, subject)
	}
}

// Each works on all items concurrently and lets every one finish. It returns the results of those
// that succeeded, in order, and the errors of the others.
func Each[T, R any](items []T, work func(T) (R, error)) ([]R, error) {
	results, failures := make([]R, len(items)), make([]error, len(items))
	var group errgroup.Group
	group.SetLimit(mostAtOnce)
	for i, item := range items {
		group.Go(func() error {
			results[i], failures[i] = work(item)
			return nil
		})
	}
	_ = group.Wait()
	succeeded := results[:0]
	for i, result := range results {
		if failures[i] == nil {
			succeeded = append(succeeded, result)
		}
	}
	err := errors.Join(failures...)
	if err != nil && len(items) > 1 {
		err = fmt.Errorf("%d of %d failed:\n%w", len(items)-len(succeeded), len(items), err)
	}
	return succeeded, err
}
