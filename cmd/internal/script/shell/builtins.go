package shell

import (
	"strings"

	"github.com/gcops/gcops/cmd/internal/script/system"
)

// builtin is one of bash's own commands that this shell has.
type builtin struct {
	run func(*shell, invocation) (status int)
	// options are those that it has, with a colon after each that takes a value. Any other is refused.
	options string
}

// ownOptions marks a builtin that gets its words as they are.
const ownOptions = "*"

func builtinCalled(name string) (b builtin, found bool) {
	switch name {
	case ":", "true":
		b = builtin{func(*shell, invocation) int { return 0 }, ownOptions}
	case "false":
		b = builtin{func(*shell, invocation) int { return 1 }, ownOptions}
	case "[":
		b = builtin{(*shell).bracketTest, ownOptions}
	case "break":
		b = builtin{func(s *shell, call invocation) int { return s.leaveLoops(call, false) }, ownOptions}
	case "cd":
		b = builtin{(*shell).cd, "LP"}
	case "command":
		b = builtin{(*shell).runCommand, "v"}
	case "continue":
		b = builtin{func(s *shell, call invocation) int { return s.leaveLoops(call, true) }, ownOptions}
	case "disown":
		b = builtin{(*shell).disown, ""}
	case "echo":
		b = builtin{(*shell).echo, ownOptions}
	case "eval":
		b = builtin{(*shell).eval, ""}
	case "exec":
		b = builtin{(*shell).exec, ""}
	case "exit":
		b = builtin{(*shell).exit, ownOptions}
	case "getopts":
		b = builtin{(*shell).nextOption, ""}
	case "hash":
		b = builtin{(*shell).hash, "r"}
	case "jobs":
		b = builtin{(*shell).listJobs, "pr"}
	case "kill":
		b = builtin{(*shell).kill, ownOptions}
	case "mapfile", "readarray":
		b = builtin{(*shell).mapfile, "td:u:"}
	case "popd":
		b = builtin{(*shell).popd, ""}
	case "printf":
		b = builtin{(*shell).printf, "v:"}
	case "pushd":
		b = builtin{(*shell).pushd, ""}
	case "pwd":
		b = builtin{(*shell).printDir, "LP"}
	case "read":
		b = builtin{(*shell).read, "rsa:d:n:p:u:"}
	case "return":
		b = builtin{(*shell).leaveFunction, ownOptions}
	case "set":
		b = builtin{(*shell).setOptions, ownOptions}
	case "shift":
		b = builtin{(*shell).shift, ownOptions}
	case "shopt":
		b = builtin{(*shell).shopt, "su"}
	case "source", ".":
		b = builtin{(*shell).source, ""}
	case "test":
		b = builtin{(*shell).classicTest, ownOptions}
	case "trap":
		b = builtin{(*shell).trap, ""}
	case "type":
		b = builtin{(*shell).describe, "tpP"}
	case "umask":
		b = builtin{(*shell).setUmask, ""}
	case "unset":
		b = builtin{(*shell).unset, "fv"}
	case "wait":
		b = builtin{(*shell).wait, ""}
	}
	return b, b.run != nil
}

// IsBuiltin tells bash's own commands, whether or not this shell has them.
func IsBuiltin(name string) bool {
	switch name {
	case "alias", "bg", "bind", "builtin", "caller", "compgen", "complete", "compopt", "dirs", "enable", "fc", "fg", "help", "history",
		"let", "logout", "suspend", "times", "ulimit", "unalias":
		return true
	}
	_, found := builtinCalled(name)
	_, isDeclaration := declarationOptions(name)
	return found || isDeclaration
}

// invocation is a builtin's words.
type invocation struct {
	options map[byte]string
	args    []string
}

func (call invocation) has(option byte) bool {
	_, found := call.options[option]
	return found
}

// parse sorts a builtin's words, or names the option that it lacks.
func (b builtin) parse(words []string) (call invocation, lack string) {
	call.args = words[1:]
	for b.options != ownOptions && len(call.args) > 0 && len(call.args[0]) > 1 && call.args[0][0] == '-' {
		letters := call.args[0][1:]
		if call.args = call.args[1:]; letters == "-" {
			break
		}
		if call.options == nil {
			call.options = map[byte]string{}
		}
		for letters != "" {
			letter, value := letters[:1], ""
			takesValue := strings.Contains(b.options, letter+":")
			switch letters = letters[1:]; {
			case letter == ":" || !strings.Contains(b.options, letter) || takesValue && letters == "" && len(call.args) == 0:
				return call, "`" + words[0] + " -" + letter + "`"
			case takesValue && letters == "":
				value, call.args = call.args[0], call.args[1:]
			case takesValue:
				value, letters = letters, ""
			}
			call.options[letter[0]] = value
		}
	}
	return call, ""
}

func (s *shell) builtin(words []string) (status int) {
	if _, isDeclaration := declarationOptions(words[0]); isDeclaration {
		return s.declareComputed(words)
	}
	b, found := builtinCalled(words[0])
	if !found {
		s.refuse("`" + words[0] + "`")
	}
	call, lack := b.parse(words)
	if lack != "" {
		s.refuse(lack)
	}
	return b.run(s, call)
}

// print ends the shell at a closed pipe, as SIGPIPE would.
func (s *shell) print(text string) (status int) {
	if text == "" {
		return 0
	}
	_, err := s.files.file(1).WriteString(text)
	if system.IsPipeClosed(err) {
		panic(exited{141})
	} else if err != nil {
		return s.complain("write error: %v", reason(err))
	}
	return 0
}
