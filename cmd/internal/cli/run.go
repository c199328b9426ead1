package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall"

	"github.com/gcops/gcops/ops"
	"github.com/gcops/gcops/ops/host"
)

// Process is everything that a command may use of the outside. A script runs many in one process.
type Process struct {
	Env    host.Env
	Stdin  io.Reader
	Stdout io.Writer
	Stderr io.Writer
	Pool   *ops.Pool // nil shares nothing

	ScriptDir func() string // in a script, gives a directory that lasts as long as it does
}

// Fail prints an error that arose outside any command, and returns it.
func (p Process) Fail(name string, err error) error {
	if err != nil {
		(&reporter{stderr: p.Stderr}).failure(name, err)
	}
	return err
}

// Run runs one command line and prints its error, if any. ExitCode turns that into a status.
func Run(ctx context.Context, root *Command, process Process, words []string) error {
	l, err := sortWords(root, words)
	return l.run(ctx, process, err)
}

// Query is Run for a command that must change nothing, with more flags given by name. A switch takes true or false.
func Query(ctx context.Context, root *Command, process Process, words []string, flags []Pair) error {
	l, err := sortWords(root, words)
	l.query = true
	for _, flag := range flags {
		err = cmp.Or(err, l.addPair(flag))
	}
	return l.run(ctx, process, err)
}

func (l *line) addPair(pair Pair) error {
	flag := l.allFlags().find(pair.Key)
	if flag == nil || flag == &helpFlag.spec {
		return l.unknownFlag("--" + pair.Key)
	}
	l.flags = append(l.flags, "--"+flag.name+"="+pair.Value)
	return nil
}

// run runs the line, unless sorting it out gave an error.
func (l *line) run(ctx context.Context, process Process, err error) error {
	c := &Call{Context: ctx, Process: process, line: l, reporter: newReporter(process)}
	switch {
	case err != nil:
	case l.help:
		err = l.writeHelp(process.Stdout)
	case l.command().isGroup():
		_ = l.writeHelp(process.Stderr)
		err = Usagef("name one of the commands above")
	default:
		if err = c.parse(c.run); err != nil {
			err = l.advised(err)
		}
	}
	if errors.Is(err, syscall.EPIPE) && errors.Is(c.writeErr, syscall.EPIPE) && c.readOnly() {
		return nil // the reader has all that it wants
	}
	if err = l.withGetoptStatus(err); err != nil {
		c.reporter.failure(strings.ReplaceAll(l.name(), " ", "."), err)
	}
	return err
}

func (c *Call) run() error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	if err := c.checkMeaning(); err != nil {
		return err
	}
	deadline, given := deadlineFlag.Lookup(c)
	if !given {
		deadline = defaultDeadline
	}
	var cancel context.CancelFunc
	c.Context, cancel = context.WithTimeoutCause(c.Context, deadline, fmt.Errorf("the deadline of %s has passed; --deadline sets another", deadline))
	defer cancel()

	var err error
	c.Session, err = ops.Open(ops.Options{
		Env: c.Env, Configuration: configurationFlag.Get(c), Properties: c.properties(),
		Progress: c.reporter.event, DryRun: c.DryRun(), Pool: c.Pool,
	})
	if err != nil {
		return err
	}
	if err := c.reporter.configure(c.Config); err != nil {
		return err
	}
	if err := c.compileOutput(); err != nil {
		return err
	}
	return errors.Join(c.line.command().Action.Run(c), c.reporter.planErr)
}

func (c *Call) readOnly() bool {
	action := c.line.command().Action
	return action.ReadOnly || action.Reads != nil && action.Reads(c)
}
