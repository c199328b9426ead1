// Package script runs shell scripts with gcloud built in. It chooses the shell, and supervises it.
package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/script/shell"
	"github.com/gcops/gcops/cmd/internal/script/source"
	"github.com/gcops/gcops/cmd/internal/script/system"
)

// Gcops is the binary itself, called by the name in args[0].
type Gcops struct {
	Run   func(ctx context.Context, process cli.Process, args []string) error // has printed the error that it returns
	Check func(args []string) error                                           // needs no credentials or network
}

// Run runs a script whose $0, $1 and so on are args. It has printed the error that it returns.
func Run(ctx context.Context, gcops Gcops, process cli.Process, text string, args []string) error {
	status, err := supervise(ctx, gcops, process, func(ctx context.Context, s *supervisor) (int, error) {
		return s.runScript(ctx, process, text, args)
	})
	switch {
	case err != nil:
		return cli.WithExitCode(system.StatusOf(err), process.Fail("gcops -c", err))
	case status != 0:
		return exitStatus(status)
	}
	return nil
}

func exitStatus(status int) error {
	return cli.WithExitCode(status, fmt.Errorf("exit status %d", status))
}

// runScript returns the script's own exit status, or else why gcops ended it.
func (s *supervisor) runScript(ctx context.Context, process cli.Process, text string, args []string) (int, error) {
	text, err := source.Clean(text)
	if err != nil {
		return 0, err
	}
	script, err := source.ParseExact(text)
	if errors.Is(err, source.ErrTooDeep) {
		return 0, err
	}
	machine := shells{process.Env}
	if err != nil { // bash takes a few forms that the parser does not
		if bash := machine.bash(); bash == "" || !parses(ctx, bash, text) {
			return 0, fmt.Errorf("none of the script was run: %w", err)
		}
		return s.runIn(ctx, machineShell{path: machine.bash()}, process, text, args)
	}
	if err := s.validate(script); err != nil {
		return 0, err
	}
	other, err := s.choose(script, machine)
	if err != nil {
		return 0, err
	} else if other != nil {
		return s.runIn(ctx, other.prepared(script), process, text, args)
	}
	streams, err := streamsOf(process, false)
	if err != nil {
		return 0, err
	}
	defer streams.close()
	env := process.Env
	env.Files = streams.files
	return shell.Run(ctx, script, shell.Setting{Host: s, Env: env, Umask: umaskOf(ctx), Args: args, Alone: machine.none})
}

// choose is nil for the built-in shell.
func (s *supervisor) choose(script *source.Script, machine shells) (*machineShell, error) {
	verdict := shell.Judge(script)
	if verdict == (shell.Verdict{}) && !customisesBash(machine.env) {
		return nil, nil
	}
	other, found := machine.suiting(script)
	unreadable := sourcedFromWindows(script, machine.env)
	switch {
	case verdict.Lack == nil && (!found || unreadable != "" || s.ownDir() == ""):
		return nil, nil
	case !found:
		return nil, cli.Unsupportedf("none of the script was run: line %d: %w", verdict.Lack.Line, shell.Lacks(verdict.Lack.Name))
	case unreadable != "":
		return nil, cli.Unsupportedf("none of the script was run: line %d needs a real shell, which would misread %s; save that file as plain UTF-8 with LF line ends", verdict.Lack.Line, unreadable)
	}
	return &other, nil
}

// validate refuses a script that would end at a call which it is sure to reach, before the earlier ones change anything.
func (s *supervisor) validate(script *source.Script) error {
	for _, call := range surveyOf(script.File).Calls {
		if !call.Sure || !isOwnName(call.Words[0]) {
			continue
		}
		err := s.gcops.Check(call.Words)
		isWritten := !call.Open && !strings.Contains(strings.Join(call.Words, ""), cli.Unknown)
		if cli.IsUnsupported(err) || err != nil && !errors.Is(err, cli.ErrCannotTell) && call.Fatal && isWritten {
			if cli.IsUnsupported(err) {
				err = cli.Unsupportedf("%w", err)
			}
			return fmt.Errorf("none of the script was run, because it would end at line %d: %w", call.Line, err)
		}
	}
	return nil
}

// workingDir is where a script starts.
func workingDir(dir string) string {
	dir, _ = filepath.Abs(cmp.Or(dir, "."))
	return dir
}
