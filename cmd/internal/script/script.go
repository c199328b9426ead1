// Package script runs shell scripts in this process, with gcloud built in.
package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops"
	"github.com/gcops/gcops/ops/config"
)

// grace is how long a stopped program, and then an EXIT trap, may take to clean up.
const grace = 2 * time.Second

// Program is gcops itself, called by the name in args[0]. It has printed the error that it returns.
type Program func(ctx context.Context, process cli.Process, args []string) error

// shell is what all parts of one script share.
type shell struct {
	gcops   Program
	process cli.Process
	life    context.Context
	abort   context.CancelCauseFunc // ends the whole script, from wherever in it

	jobs             jobs
	shims            *shims
	watching         sync.Once
	steps, trappedAt atomic.Int64 // the commands so far, and at the last ERR trap
	functions        sync.Map     // the names that the script declares
	captures         sync.Mutex
	calls            atomic.Int64 // under way
	variables        atomic.Int64 // that flow has made up
}

// Run runs a script whose $0, $1 and so on are args. It has printed the error that it returns.
func Run(ctx context.Context, gcops Program, process cli.Process, text string, args []string) error {
	if process.Pool == nil {
		process.Pool = &ops.Pool{View: new(config.View)}
	}
	err := (&shell{gcops: gcops, process: process}).run(ctx, text, args)
	if statusOf(err) == 0 {
		return nil
	}
	if !isStatus(err) {
		_ = process.Fail("gcops -c", err)
	}
	return cli.WithExitCode(statusOf(err), err)
}

func (s *shell) run(ctx context.Context, text string, args []string) error {
	file, err := s.parse(text)
	if err != nil {
		return err
	}
	file.Stmts = slices.Insert(file.Stmts, 0, machineVariables(), fill(gateDefinition))
	if file.Name = "gcops"; len(args) > 0 {
		file.Name, args = args[0], args[1:]
	}
	runner, err := interp.New(
		interp.Env(expand.ListEnviron(s.process.Env.Vars...)), interp.Dir(s.process.Env.Dir),
		interp.StdIO(s.process.Stdin, s.process.Stdout, s.process.Stderr), interp.Params(append([]string{"--"}, args...)...),
		interp.CallHandler(s.redirectCall), interp.OpenHandler(s.open),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return s.execute }),
	)
	if err != nil {
		return err
	}
	var nested bool
	if s.shims, nested = ctx.Value(shimsKey{}).(*shims); !nested {
		s.shims = new(shims)
		ctx = context.WithValue(ctx, shimsKey{}, s.shims)
	}
	s.life, s.abort = context.WithCancelCause(ctx)
	outcome := s.runPart(ctx, runner, file)
	cleanup, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })()
	outcome = s.runExitTrap(cleanup, runner, outcome)

	leftRunning := s.jobs.finish(s.life)
	if cause := context.Cause(s.life); cause != nil && isStatus(outcome) && !isStatus(cause) {
		outcome = cause
	}
	if s.life.Err() != nil {
		s.awaitCalls()
	}
	if !leftRunning && !nested {
		s.shims.remove()
	}
	return outcome
}

// runPart runs the script's body or its EXIT trap. The latter runs even once the former was aborted.
func (s *shell) runPart(ctx context.Context, runner *interp.Runner, file *syntax.File) error {
	if s.life.Err() != nil {
		return cmp.Or(runner.Run(ctx, file), context.Cause(ctx))
	}
	err := runner.Run(s.life, file)
	return cmp.Or(context.Cause(s.life), err)
}

// awaitCalls lets the jobs of a stopped script pass the signal on, and name any operation that is still running.
func (s *shell) awaitCalls() {
	for start := time.Now(); s.calls.Load() > 0 && time.Since(start) < 2*grace; {
		time.Sleep(time.Millisecond)
	}
}

// isStatus tells a script's own outcome from an error of gcops's.
func isStatus(outcome error) bool {
	_, ok := outcome.(interp.ExitStatus) //nolint:errorlint // one that is wrapped has more to say
	return ok || outcome == nil
}

func statusOf(outcome error) int {
	if status, ok := errors.AsType[interp.ExitStatus](outcome); ok {
		return int(status)
	}
	if stop, ok := errors.AsType[Stopped](outcome); ok {
		return stop.exitCode()
	}
	return cli.ExitCode(outcome)
}

// end stops the script, even from within a subshell, a pipe or a job, and even under `|| true`.
func (s *shell) end(ctx context.Context, cause error) error {
	s.abort(fmt.Errorf("the script ends at line %d: %w", interp.HandlerCtx(ctx).Pos.Line(), cause))
	return interp.ExitStatus(cli.ExitCode(cause))
}

// execute runs whatever is neither a function nor one of the interpreter's own commands.
func (s *shell) execute(ctx context.Context, args []string) error {
	s.calls.Add(1)
	defer s.calls.Add(-1)
	if job := s.jobs.current(ctx); job != nil && args[0] != jobDone {
		var release func()
		ctx, release = job.bind(ctx)
		defer release()
	}
	switch name, own := strings.CutPrefix(args[0], ownPrefix); {
	case own:
		return s.builtin(ctx, name, args[1:])
	case name == "sleep":
		return sleep(ctx, args[1:])
	case !isOwnName(name) && name != self():
		return s.runProgram(ctx, args)
	case name != Plugin && slices.ContainsFunc(args, namesStdin): // which in this process is not the script's
		return s.runProgram(ctx, slices.Concat([]string{self()}, args[1:]))
	default:
		return s.runGcops(ctx, args)
	}
}

func namesStdin(arg string) bool {
	return strings.Contains(arg, "/dev/stdin") || strings.Contains(arg, "/fd/0")
}

func (s *shell) runGcops(ctx context.Context, args []string) error {
	call, process := interp.HandlerCtx(ctx), s.process
	process.Env, process.Stdin, process.Stdout, process.Stderr = exported(call), call.Stdin, s.guard(call.Stdout), s.guard(call.Stderr)
	if process.Stdin == nil {
		process.Stdin = strings.NewReader("")
	}
	switch err := s.gcops(ctx, process, args); {
	case err == nil:
		return nil
	case cli.IsUnsupported(err):
		return s.end(ctx, refusal(err.Error()))
	default:
		return interp.ExitStatus(cli.ExitCode(err))
	}
}

// refusal repeats why a call was refused, since the script may have thrown its stderr away.
func refusal(message string) error {
	reason, _, _ := strings.Cut(message, "\n")
	return cli.Unsupportedf("%s", reason)
}

// guard lets several writers share the buffer of a $(...).
func (s *shell) guard(w io.Writer) io.Writer {
	if _, isFile := w.(*os.File); isFile {
		return w
	}
	return guarded{w, &s.captures}
}

type guarded struct {
	io.Writer
	mutex *sync.Mutex
}

func (g guarded) Write(p []byte) (int, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.Writer.Write(p)
}
