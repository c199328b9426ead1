package cli

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"syscall"
	"time"

	"github.com/gcops/gcops/ops/service/schema"

	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/output/calendar"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
)

// compileOutput parses every expression, so that a bad one stops the command before any request.
func (c *Call) compileOutput() error {
	command := c.line.command()
	options := output.Options{
		DefaultFormat: command.Format, DefaultFlatten: command.Flatten,
		Format: formatFlag.Get(c), Flatten: flattenFlag.Get(c),
		Filter: filterFlag.Get(c), SortBy: sortFlag.Get(c), Limit: limitFlag.Get(c), PageSize: c.PageSize(), URI: uriFlag.Get(c),
		Terminal: isTerminal(c.Stdout), TerminalWidth: terminalWidth(c.Stdout), Now: time.Now(), TimeZone: c.timeZone, Warn: c.Warn,
	}
	if options.DefaultFormat == "" && c.Session != nil {
		options.DefaultFormat = c.Config.Get(config.DefaultFormat)
	}
	if unasked := command.Action.Unasked; unasked != nil && options.Format == "" {
		options.Format = unasked(c)
	}
	for _, ancestor := range c.line.path {
		if ancestor.Transforms != nil {
			options.Transforms = ancestor.Transforms
		}
		options.Type = cmp.Or(ancestor.Type, options.Type)
	}
	options.Type = cmp.Or(command.Action.Type, options.Type)
	if adjust := command.Action.Display; adjust != nil {
		if err := adjust(c, &options); err != nil {
			return err
		}
	}
	var err error
	c.plan, err = output.Compile(options)
	return err
}

func (c *Call) timeZone() *time.Location {
	if name := strings.TrimPrefix(c.Env.Get("TZ"), ":"); name != "" {
		if zone, err := time.LoadLocation(name); err == nil {
			return zone
		}
	}
	return time.Local
}

// Prints tells whether a result would be seen, and so whether it is worth a request.
func (c *Call) Prints() bool { return !c.muted() && !c.plan.Silent() }

// Fields are the top-level fields of a result that anything reads, or nil for all.
func (c *Call) Fields() []string { return c.plan.Fields() }

// HasFormat tells whether the user gave --format.
func (c *Call) HasFormat() bool { return formatFlag.Given(c) }

// Filter is the user's --filter.
func (c *Call) Filter() string { return filterFlag.Get(c) }

// Clock reads the times in an expression.
func (c *Call) Clock() calendar.Clock { return calendar.Clock{Now: time.Now(), Local: c.timeZone} }

// Limit is the user's, or 0.
func (c *Call) Limit() int { return limitFlag.Get(c) }

// PageSize is the user's, or 0.
func (c *Call) PageSize() int { return pageSizeFlag.Get(c) }

// LimitGiven tells whether the user gave --limit, for a list that has one of its own.
func (c *Call) LimitGiven() bool { return limitFlag.Given(c) }

// PrintAs says what type the result has, for a command that prints more than one.
func (c *Call) PrintAs(t schema.Type) { c.plan.As(t) }

// PrintList prints a result that is a list, and counts its rows.
func (c *Call) PrintList(rows resource.Stream) (int, error) { return c.plan.List(c.Output(), rows) }

// PrintOne prints a result that is one object.
func (c *Call) PrintOne(result resource.Resource) error { return c.plan.One(c.Output(), result) }

// PrintsPlain tells whether the result is printed in that format, with nothing left out or rearranged.
func (c *Call) PrintsPlain(format string) bool {
	return cmp.Or(formatFlag.Get(c), c.line.command().Format) == format && !flattenFlag.Given(c)
}

// PrintListTo is PrintList for a command that puts its output together from parts.
func (c *Call) PrintListTo(w io.Writer, rows resource.Stream) error {
	_, err := c.plan.List(w, rows)
	return err
}

// PrintOneTo is PrintOne to a writer of the command's choice.
func (c *Call) PrintOneTo(w io.Writer, result resource.Resource) error { return c.plan.One(w, result) }

// Output is where results go: stdout, unless the user turned them off or a dry run's plan goes there.
func (c *Call) Output() io.Writer {
	if c.muted() {
		return io.Discard
	}
	return watchedStdout{c}
}

// Data is Output for what gcloud prints even when output is turned off, such as an object's content.
func (c *Call) Data() io.Writer {
	if c.DryRun() && !c.readOnly() {
		return io.Discard
	}
	return watchedStdout{c}
}

func (c *Call) muted() bool {
	return c.reporter.muted || c.DryRun() && !c.readOnly()
}

// watchedStdout notes write errors, to tell a closed stdout from a closed connection.
type watchedStdout struct{ call *Call }

func (o watchedStdout) Write(p []byte) (int, error) {
	o.call.reporter.makeRoom()
	n, err := o.call.Stdout.Write(p)
	if errors.Is(err, syscall.EPIPE) && !o.call.readOnly() {
		return len(p), nil // a reader that has left is no reason to stop a change halfway
	}
	if err != nil {
		o.call.writeErr = err
	}
	return n, err
}
