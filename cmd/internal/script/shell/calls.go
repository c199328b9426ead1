package shell

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/script/source"
	"github.com/gcops/gcops/cmd/internal/script/system"
	"github.com/gcops/gcops/ops/host"
)

// call runs a simple command in bash's order: its words, its assignments, its redirects, and then the command.
func (s *shell) call(call *syntax.CallExpr, redirs []*syntax.Redirect, isLast bool) (status int) {
	s.substituted = false
	args := s.fields(call.Args...)
	if len(args) == 0 {
		return s.assignOnly(call.Assigns, redirs)
	}
	s.trace(args)
	prefix := s.prefixScope(call.Assigns)
	body, isFunction := s.functions[args[0]]
	if !isFunction && !IsBuiltin(args[0]) {
		return s.spawn(args, prefix, redirs, isLast)
	}
	if len(args) == 1 && args[0] == "exec" && !isFunction {
		return statusIf(s.redirectForGood(redirs))
	}
	saved, ok := s.redirect(redirs)
	if isLast {
		saved.release()
	} else {
		defer s.files.restore(saved)
	}
	if !ok {
		return 1
	}
	if len(prefix.variables) > 0 {
		defer s.push(prefix)()
	}
	if isFunction {
		return s.callFunction(body, args[1:])
	}
	return s.builtin(args)
}

func (s *shell) assignOnly(assigns []*syntax.Assign, redirs []*syntax.Redirect) (status int) {
	for _, assign := range assigns {
		if err := s.assign(s.expandAssign(assign, s.get(assign.Name.Value).isMap())); err != nil {
			s.fail(err)
		}
	}
	saved, ok := s.redirect(redirs)
	s.files.restore(saved)
	if ok && s.substituted {
		return s.status
	}
	return statusIf(ok)
}

// prefixScope holds the variables of `NAME=value command`.
func (s *shell) prefixScope(assigns []*syntax.Assign) (prefix scope) {
	if len(assigns) == 0 {
		return prefix
	}
	prefix.variables = map[string]*variable{}
	defer s.push(prefix)()
	for _, assign := range assigns {
		name, value := assign.Name.Value, s.assignedText(assign.Value)
		s.vetAssignment(name)
		if old := s.get(name); old != nil && old.readonly {
			s.refuse("a read-only variable before a command")
		} else if assign.Append {
			value = s.value(name) + value
		}
		prefix.variables[name] = &variable{owner: s, isSet: true, exported: true, text: value}
	}
	return prefix
}

// maxDepth is far beyond what a script means to nest.
const maxDepth = 1000

func (s *shell) descend() (restore func()) {
	if s.depth == maxDepth {
		s.end(source.ErrTooDeep)
	}
	return set(&s.depth, s.depth+1)
}

func (s *shell) callFunction(body *syntax.Stmt, args []string) (status int) {
	defer s.descend()()
	defer s.push(scope{variables: map[string]*variable{}, isFunction: true})()
	defer set(&s.params, args)()
	defer set(&s.loops, 0)()
	defer set(&s.returnable, true)()
	if outer := s.traps[errorTrap]; outer != "" && !s.options.errtrace {
		delete(s.traps, errorTrap)
		defer func() {
			if _, replaced := s.traps[errorTrap]; !replaced {
				s.traps[errorTrap] = outer
			}
		}()
	}
	s.stmt(body)
	s.jump = jump{}
	return s.status
}

// spawn runs a command as bash does a program: whatever its redirects assign, or fail at, stays in a subshell.
func (s *shell) spawn(args []string, prefix scope, redirs []*syntax.Redirect, isLast bool) (status int) {
	if len(redirs) == 0 {
		defer s.push(prefix)()
		return s.runProgram(args)
	}
	child := s.successor(isLast)
	child.isSubshell, child.detach = s.isSubshell, s.detach
	return child.live(func() {
		if child.redirectForGood(redirs) {
			child.push(prefix)
			child.status = child.runProgram(args)
		}
	})
}

func (s *shell) runProgram(args []string) (status int) {
	s.stopIfEnded()
	program := system.Program{Args: args, Env: s.environment(), Umask: s.umask}
	if !s.Host.Provides(args[0]) {
		path := s.findProgram(args[0])
		if path == "" {
			return s.missing(args[0])
		}
		program.Path = system.Resolve(s.dir, path)
		if slices.ContainsFunc(args, func(arg string) bool { return s.jobs.named(arg) != nil }) {
			s.refuse("process numbers for its jobs, so $! means nothing to " + args[0])
		}
		if s.detach != nil && !s.files.holdsOutput(s.Env.Files) {
			program.Started = s.detach
		}
	}
	status, err := s.Host.Run(s.ctx, program)
	switch {
	case err == nil && status == 127 && program.Path != "" && s.Alone(): // as from env, xargs or timeout
		return s.missing("a program that " + args[0] + " runs")
	case err == nil:
	case !errors.Is(err, system.ErrNotStarted):
		s.stopIfEnded()
		s.end(err)
	case errors.Is(err, fs.ErrNotExist):
		return s.missing("the interpreter of " + args[0])
	default:
		s.complain("%s %v", args[0], err)
		return 126
	}
	return status
}

// findProgram gives a file that cannot be run, where there is no better, so that the error says so.
func (s *shell) findProgram(name string) string {
	if paths := system.Find(name, s.value("PATH"), s.dir); len(paths) > 0 {
		return paths[0]
	}
	if _, err := os.Stat(system.Resolve(s.dir, name)); !errors.Is(err, fs.ErrNotExist) && strings.Contains(name, "/") {
		return name
	}
	return ""
}

func (s *shell) missing(name string) (status int) {
	if s.Alone() {
		s.end(fmt.Errorf("%s was not found. On a machine with no shell that ends the script, since a test that needs it would go the wrong way", name))
	}
	s.complain("%s: command not found", name)
	return 127
}

func (s *shell) environment() host.Env {
	return host.Env{Vars: s.exported(), Dir: s.dir, Files: s.files.open()}
}

// path is where a file's name leads from this shell.
func (s *shell) path(name string) string {
	if _, isOpen := host.Descriptor(name); isOpen {
		return host.Env{Files: s.files.open()}.Path(name)
	}
	if name == "/dev/null" {
		return os.DevNull
	}
	return system.Resolve(s.dir, name)
}

func (s *shell) trace(words []string) {
	if !s.options.xtrace {
		return
	}
	line := "+"
	for _, word := range words {
		if word == "" || strings.ContainsAny(word, " \t\n'\"\\|&;()<>!{}*[?]^$`") {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		line += " " + word
	}
	fmt.Fprintln(s.files.file(2), line)
}
