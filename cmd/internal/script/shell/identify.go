package shell

import (
	"cmp"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/script/system"
)

func (s *shell) runCommand(call invocation) (status int) {
	switch {
	case len(call.args) == 0:
		return 0
	case call.has('v'):
		status = 1
		for _, name := range call.args {
			if kind, path := s.identify(name); kind != "" {
				status = s.print(cmp.Or(path, name) + "\n")
			}
		}
		return status
	case IsBuiltin(call.args[0]):
		return s.builtin(call.args)
	}
	return s.runProgram(call.args)
}

// identify gives the kind of a command as `type -t` words it, or "", and the path of a program.
func (s *shell) identify(name string) (kind, path string) {
	switch {
	case syntax.IsKeyword(name):
		return "keyword", ""
	case s.functions[name] != nil:
		return "function", ""
	case IsBuiltin(name):
		return "builtin", ""
	}
	if path = s.programPath(name); path != "" {
		return "file", path
	}
	return "", ""
}

func (s *shell) programPath(name string) string {
	if path := s.Host.Locate(name); path != "" {
		return path
	}
	if paths := system.Find(name, s.value("PATH"), s.dir); len(paths) > 0 {
		return paths[0]
	}
	if s.Host.Provides(name) {
		return name
	}
	return ""
}

// describe is `type`.
func (s *shell) describe(call invocation) (status int) {
	for _, name := range call.args {
		kind, path := s.identify(name)
		if call.has('P') {
			path = s.programPath(name)
		}
		switch {
		case kind == "" || call.has('P') && path == "":
			status = 1
		case call.has('t'):
			s.print(kind + "\n")
		case len(call.options) > 0 && path != "":
			s.print(path + "\n")
		case len(call.options) > 0:
		case kind == "function":
			s.refuse("the listing of functions")
		default:
			s.print(name + " is " + cmp.Or(path, "a shell "+kind) + "\n")
		}
	}
	return status
}

// hash only tells whether the commands exist, since this shell remembers no paths.
func (s *shell) hash(call invocation) (status int) {
	if len(call.args) == 0 && !call.has('r') {
		s.refuse("the listing of `hash`")
	}
	for _, name := range call.args {
		if kind, _ := s.identify(name); kind == "" && !strings.Contains(name, "/") {
			status = s.complain("hash: %s: not found", name)
		}
	}
	return status
}
