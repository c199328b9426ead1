package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/script/relay"
	"github.com/gcops/gcops/cmd/internal/script/source"
	"github.com/gcops/gcops/cmd/internal/script/system"
	"github.com/gcops/gcops/ops"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/rest"
)

// supervisor runs every gcops command of one script, whichever shell or program asks for it.
// A script within a script has the outer one's.
type supervisor struct {
	gcops Gcops
	start host.Env
	pool  *ops.Pool
	life  context.Context
	abort context.CancelCauseFunc // ends the whole script, from wherever in it
	shims shims
}

type (
	supervisorKey struct{}
	umaskKey      struct{}
)

// supervise returns what run does, unless a refusal or a signal ended the script.
func supervise(ctx context.Context, gcops Gcops, process cli.Process, run func(context.Context, *supervisor) (int, error)) (int, error) {
	if outer, nested := ctx.Value(supervisorKey{}).(*supervisor); nested {
		return run(ctx, outer)
	}
	s := &supervisor{gcops: gcops, start: process.Env, pool: cmp.Or(process.Pool, &ops.Pool{View: new(config.View)})}
	s.life, s.abort = context.WithCancelCause(context.WithValue(ctx, supervisorKey{}, s))
	defer s.abort(nil)
	status, err := run(s.life, s)
	if err != nil {
		s.abort(err)
	}
	s.close()
	return status, cmp.Or(err, context.Cause(s.life))
}

// umaskOf is that of the command which started a script.
func umaskOf(ctx context.Context) system.Umask {
	if mask, nested := ctx.Value(umaskKey{}).(system.Umask); nested {
		return mask
	}
	return system.OwnUmask()
}

// runGcops runs a command in this process. Its error is a refusal, which must end the script.
func (s *supervisor) runGcops(ctx context.Context, command relay.Command) (int, error) {
	if !slices.Contains(command.Args[:min(2, len(command.Args))], "-c") { // a script holds it for each of its commands
		defer command.Umask.Hold()()
	}
	files := command.Env.Files
	process := cli.Process{Env: command.Env, Stdin: files[0], Stdout: files[1], Stderr: files[2], Pool: s.pool, ScriptDir: s.ownDir}
	err := s.gcops.Run(context.WithValue(ctx, umaskKey{}, command.Umask), process, command.Args)
	if cli.IsUnsupported(err) { // The reason is repeated, since the script may have thrown its stderr away.
		reason, _, _ := strings.Cut(err.Error(), "\n")
		return 0, cli.Unsupportedf("%s", reason)
	}
	return cli.ExitCode(err), nil
}

// runRelayed runs a command for another program.
func (s *supervisor) runRelayed(caller context.Context, command relay.Command) int {
	life := s.life
	if life.Err() != nil { // an EXIT trap is cleaning up
		var cancel context.CancelFunc
		life, cancel = context.WithTimeout(context.WithoutCancel(life), 2*system.Grace)
		defer cancel()
	}
	ctx, stop := context.WithCancelCause(life)
	defer stop(nil)
	defer context.AfterFunc(caller, func() { stop(context.Cause(caller)) })()
	status, err := s.runGcops(ctx, command)
	if err != nil {
		s.abort(fmt.Errorf("the script ends at a call that gcops refused: %w", err))
		// The caller must not go on to its next step before the signal has reached it.
		_ = rest.Sleep(caller, 2*system.Grace)
		return cli.ExitCode(err)
	}
	return status
}

// Provides tells the built-in shell which commands need no program.
func (s *supervisor) Provides(name string) bool { return isOwnName(name) || name == "sleep" }

// Locate is a path by which any program can run one of those commands, or "" if it has none.
func (s *supervisor) Locate(name string) string {
	switch {
	case !isOwnName(name):
		return ""
	case s.ownDir() == "":
		return self()
	}
	return filepath.Join(s.shims.dir, name+system.ProgramSuffix)
}

// Run runs a command for the built-in shell. One with no path is among those that the supervisor provides.
func (s *supervisor) Run(ctx context.Context, program system.Program) (int, error) {
	switch name := program.Args[0]; {
	case program.Path == "" && name == "sleep":
		return sleep(ctx, program), nil
	case program.Path == "" || program.Path == self():
		return s.runGcops(ctx, relay.Command{Args: program.Args, Env: program.Env, Umask: program.Umask})
	}
	status, err := s.runProgram(ctx, program)
	if errors.Is(err, syscall.ENOEXEC) { // a script with no #! line
		text, err := program.Env.ReadText(program.Path, source.Limit)
		if err != nil {
			return 0, err
		}
		return s.runGcops(ctx, relay.Command{Args: slices.Concat([]string{"gcops", "-c", text}, program.Args), Env: program.Env, Umask: program.Umask})
	}
	return status, err
}

// runProgram runs another program, which finds gcops under each of its names.
func (s *supervisor) runProgram(ctx context.Context, program system.Program) (int, error) {
	if err := s.open(); err != nil {
		return 0, fmt.Errorf("%s needs a directory in which to find gcloud; set TMPDIR to a writable one: %w", program.Args[0], err)
	}
	if slices.Contains(kubeTools, program.Args[0]) {
		program.Path = self()
	}
	program.Env = s.shims.join(program.Env)
	program.Grace = cmp.Or(program.Grace, system.Grace)
	return program.Run(ctx)
}

// sleep takes what GNU's does: several spans, with fractions and units.
func sleep(ctx context.Context, program system.Program) (status int) {
	var total time.Duration
	for _, text := range program.Args[1:] {
		span, err := cli.ParseDuration(text)
		if text == "inf" || text == "infinity" {
			total = math.MaxInt64
			break
		} else if err != nil {
			fmt.Fprintln(program.Env.Files[2], "sleep:", err)
			return 1
		}
		total += span
	}
	if len(program.Args) == 1 {
		fmt.Fprintln(program.Env.Files[2], "sleep: say how long")
		return 1
	}
	if rest.Sleep(ctx, total) != nil {
		return system.StatusOf(context.Cause(ctx))
	}
	return 0
}
