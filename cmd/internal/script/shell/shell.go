// Package shell is the built-in interpreter. It implements a part of bash, which Judge lists, and nothing else:
// where a script's data leads outside that part, the script ends with a refusal.
package shell

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/script/source"
	"github.com/gcops/gcops/cmd/internal/script/system"
	"github.com/gcops/gcops/ops/host"
)

// Host runs the commands that are neither functions nor builtins.
type Host interface {
	Provides(name string) bool // with no program on PATH
	Locate(name string) string // a path for such a command, if it has one
	// Run gets no Path for a command that the host provides. Any error but system.ErrNotStarted ends the script.
	Run(context.Context, system.Program) (status int, err error)
}

// Setting is what a script starts with.
type Setting struct {
	Host  Host
	Env   host.Env // with the standard streams among its files
	Umask system.Umask
	Args  []string    // $0, $1 and so on
	Alone func() bool // the machine has no shell, so a missing program ends the script
}

// shell is the state of a script, or of one of its subshells, which are goroutines.
type shell struct {
	*Setting
	jobs  *jobs
	ctx   context.Context
	abort context.CancelCauseFunc // ends the whole script

	scopes       []scope // the global one first
	functions    map[string]*syntax.Stmt
	name         string
	params       []string
	hasSetParams bool // since a sourced file was given its own
	files        descriptors
	dir          string // with no links in it
	pwd          string // as cd was told it
	dirStack     []string
	umask        system.Umask
	options      options
	traps        map[string]string
	started      time.Time // for $SECONDS
	getopts      getoptsState
	tail         tail

	status     int
	pipeStatus []int
	line       int
	failedAt   int // the line whose ERR trap is running
	jump       jump
	loops      int  // that a break could leave
	depth      int  // of functions, eval and source
	returnable bool // within a function or a sourced file
	tested     bool // a failure here is a condition, so set -e and the ERR trap ignore it
	lenient    bool // within an eval or a sourced file that is a condition, where bash has set -e off
	trapped    *int // the status before the trap that is running
	isSubshell bool
	// hasPipedInput tells that a pipe or a redirect feeds the commands here. Only then does a job get any input.
	hasPipedInput bool

	substituted bool  // the present command has run a $(…)
	substitutes []int // the descriptors of its <(…) and >(…)
	children    []*job
	lastJob     *job
	detach      func() // set where the next program is all that is left of a job
}

// A shell ends, from however deep within it, by a panic with one of these.
type (
	exited    struct{ status int }
	abandoned struct{} // bash gives up the rest of the line, and goes on at the next
	stopped   struct{} // the context has ended
)

// Run runs a script that Judge has found no lack in. It returns the script's exit status, or else why it was ended.
func Run(ctx context.Context, script *source.Script, setting Setting) (int, error) {
	s := &shell{
		Setting: &setting, jobs: new(jobs), functions: map[string]*syntax.Stmt{}, traps: map[string]string{},
		files: borrow(setting.Env.Files), umask: setting.Umask, name: "bash", started: time.Now(),
	}
	if len(setting.Args) > 0 {
		s.name, s.params = setting.Args[0], setting.Args[1:]
	}
	var err error
	if s.pwd, err = filepath.Abs(setting.Env.Dir); err == nil {
		s.dir, err = filepath.EvalSymlinks(s.pwd)
	}
	if err != nil {
		return 0, fmt.Errorf("cannot tell the working directory: %w", err)
	}
	s.importVariables()
	s.ctx, s.abort = context.WithCancelCause(ctx)
	life := s.ctx
	status := s.live(func() { s.lines(script) })
	s.jobs.finish(life)
	return status, context.Cause(life)
}

// live runs all of a shell's life: its body, its EXIT trap, and the closing of its files.
func (s *shell) live(body func()) (status int) {
	defer func() { s.files.release() }()
	s.survive(body)
	if s.ctx.Err() != nil {
		return s.cleanUp()
	}
	s.runExitTrap()
	return s.status
}

// survive turns the end of a shell into its status.
func (s *shell) survive(body func()) {
	defer func() {
		switch end := recover().(type) {
		case nil:
		case exited:
			s.status = end.status
		case abandoned:
			s.status = 1
		case stopped:
			s.status = system.StatusOf(context.Cause(s.ctx))
		default:
			panic(end)
		}
		s.jump = jump{}
	}()
	body()
}

// fork makes a subshell. It shares the variables until it changes them, so the parent must wait for it, or call part.
func (s *shell) fork() *shell {
	child := *s
	child.scopes = slices.Clone(s.scopes)
	for i := range child.scopes {
		child.scopes[i].variables = maps.Clone(s.scopes[i].variables)
	}
	child.functions, child.files = maps.Clone(s.functions), s.files.clone()
	child.dirStack, child.pipeStatus = slices.Clone(s.dirStack), slices.Clone(s.pipeStatus)
	child.traps, child.tail = map[string]string{}, tail{}
	if s.options.errtrace {
		child.traps[errorTrap] = s.traps[errorTrap]
	}
	child.isSubshell, child.loops, child.substitutes, child.children, child.detach = true, 0, nil, nil, nil
	return &child
}

// part gives a subshell variables of its own, so that it can run beside its parent.
func (s *shell) part() {
	for _, each := range s.scopes {
		for name, v := range each.variables {
			each.variables[name] = v.cloneFor(s)
		}
	}
}

func (s *shell) stopIfEnded() {
	if s.ctx.Err() != nil {
		panic(stopped{})
	}
}

// end stops the whole script, even from within a subshell, a pipe or a job, and even under `|| true`.
func (s *shell) end(cause error) {
	s.abort(fmt.Errorf("the script ends at line %d: %w", s.line, cause))
	panic(stopped{})
}

// refuse ends the script at something that bash does and this shell does not.
func (s *shell) refuse(feature string) { s.end(Lacks(feature)) }

// Lacks is the refusal of a feature that needs a real shell.
func Lacks(feature string) error {
	return cli.Unsupportedf("gcops's built-in shell lacks %s; a script that needs it must run in bash, which gcops looks for on PATH", feature)
}

func (s *shell) exitsOnError() bool { return s.options.errexit && !s.lenient }

// complain prints why a command fails, and returns the usual status for that.
func (s *shell) complain(format string, args ...any) (status int) {
	fmt.Fprintf(s.files.file(2), "gcops: line %d: %s\n", s.line, fmt.Sprintf(format, args...))
	return 1
}

// abandon is how bash takes a bad assignment or bad arithmetic.
func (s *shell) abandon(format string, args ...any) {
	s.complain(format, args...)
	panic(abandoned{})
}

// die is how bash takes a variable that must be set and is not.
func (s *shell) die(format string, args ...any) {
	s.complain(format, args...)
	if s.isSubshell || s.exitsOnError() {
		panic(exited{1})
	}
	panic(exited{127})
}

// reason drops the operation and the resolved path from an error of the system's.
func reason(err error) error {
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return failure.Err
	}
	return err
}
