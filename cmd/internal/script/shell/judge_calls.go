package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/script/source"
)

func isKnown(words ...string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, cli.Unknown) })
}

func (j judge) call(call *syntax.CallExpr) {
	for _, assign := range call.Assigns {
		j.assign(assign)
		j.lacksIf(len(call.Args) > 0 && (assign.Array != nil || assign.Index != nil), "an array before a command")
	}
	j.arguments(call.Args...)
	if len(call.Args) == 0 {
		return
	}
	words := source.Texts(source.Words(call.Args))
	// What is set before a function, or most builtins, meets bash's rules for `unset` and `local`.
	j.doubtsIf(len(call.Assigns) > 0 && (j.functions[words[0]] || IsBuiltin(words[0]) && words[0] != "read"), "a variable set before a function or a builtin")
	if !j.functions[words[0]] {
		j.words(words)
	}
}

func (j judge) words(words []string) {
	name := words[0]
	j.doubtsIf(!isKnown(name) && !strings.Contains(name, "/"), "a computed command")
	j.lacksIf(strings.HasPrefix(name, "%"), "job names")
	if !IsBuiltin(name) {
		return
	}
	if _, isDeclaration := declarationOptions(name); isDeclaration {
		j.doubtsIf(true, "a quoted or indirect "+name)
		return
	}
	b, found := builtinCalled(name)
	j.lacksIf(!found, "`"+name+"`")
	call, lack := b.parse(words)
	if !found || !isKnown(lack) {
		j.doubtsIf(true, "a computed option")
		return
	}
	j.lacks(lack)
	j.builtin(name, call)
}

// builtin admits the arguments that a builtin has. For those that are computed it can only doubt.
func (j judge) builtin(name string, call invocation) {
	args, known := call.args, isKnown(call.args...)
	switch name {
	case ":", "true", "false", "echo", "cd", "pwd":
	case "[", "test":
		j.classicTest(args)
	case "break", "continue":
		levels, err := strconv.Atoi(cmp.Or(strings.Join(args, " "), "1"))
		j.doubtsIf(!known, "a computed number after "+name)
		j.lacksIf(j.loops == 0 || known && (err != nil || levels < 1 || levels > j.loops && j.isSubshell), strayJump)
	case "exit", "return", "shift":
		j.lacksIf(len(args) > 1 || slices.Contains(args, "--"), severalNumbers)
		j.lacksIf(name == "return" && !j.returnable, strayReturn)
	case "command":
		if len(args) > 0 && !call.has('v') {
			j.words(args)
		}
	case "exec":
		j.doubtsIf(len(args) > 0 && !isKnown(args[0]), "a computed command")
	case "eval":
		if j.doubtsIf(true, "eval"); known {
			j.nested(strings.Join(args, " "), place{loops: j.loops, returnable: j.returnable})
		}
	case "source", ".":
		j.doubtsIf(true, "a sourced file")
	case "trap":
		j.trap(args)
	case "set":
		j.setOptions(args)
	case "shopt":
		if j.doubtsIf(!known, "a computed option"); known {
			j.lacks(new(options).applyShopt(call))
		}
	case "umask":
		_, isOctal := parseUmask(args)
		j.doubtsIf(!known, "a computed umask")
		j.lacksIf(known && len(args) > 0 && !isOctal, symbolicUmask)
	case "printf":
		j.printf(call)
	case "read", "mapfile", "readarray":
		j.doubtsIf(call.has('s') || call.has('n') || name == "read" && call.has('d') && call.has('p'), "a way to read from a terminal")
		if call.has('a') {
			j.references(call.options['a'])
		}
		j.references(args...)
	case "unset":
		if !call.has('f') {
			j.references(args...)
		}
	case "getopts":
		j.lacksIf(len(args) < 2, oddGetopts)
		j.references(args[min(1, len(args)):min(2, len(args))]...)
		j.doubtsIf(true, "getopts")
	case "wait", "kill", "jobs", "disown":
		j.doubtsIf(name != "wait" || len(args) > 0, "a job's process number")
		j.lacksIf(slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "%") }), "job names such as %1; keep $! instead")
		j.lacksIf(name == "jobs" && !call.has('p'), "`jobs` without -p")
		if signal, _ := killArgs(args); name == "kill" && isKnown(signal) {
			_, exists := signalCalled(signal)
			j.lacksIf(!exists, "`kill -"+signal+"`")
		}
	case "pushd", "popd":
		j.lacksIf(len(args) != strings.Count(name, "push"), dirRotation)
		j.doubtsIf(true, name)
	case "type", "hash":
		j.doubtsIf(true, name)
	default:
		j.lacks("`" + name + "`")
	}
}

// references are the variables that a builtin is to change.
func (j judge) references(targets ...string) {
	for _, target := range targets {
		if j.doubtsIf(!isName(target), "an element or a computed name"); isName(target) {
			j.assignable(target)
		}
	}
}

func (j judge) classicTest(args []string) {
	for i, arg := range args {
		isOperand := i > 0 && isBinaryTest(args[i-1]) || i+1 < len(args) && isBinaryTest(args[i+1])
		isOr := arg == "-o" && i > 0 && !slices.Contains([]string{"!", "(", "-a", "-o"}, args[i-1])
		j.doubtsIf(isUnaryTest(arg) && strings.Contains(lackingUnaryTests, arg[1:]) && !isOperand && !isOr, "the test "+arg)
		if arg == "-v" && !isOperand && i+1 < len(args) {
			j.isSetTest(args[i+1])
		}
	}
}

func (j judge) isSetTest(operand string) {
	j.doubtsIf(!isName(operand), "an element or a computed name")
	j.lacksIf(isUnkept(operand), "$"+operand)
}

func (j judge) trap(args []string) {
	if len(args) > 1 && !isKnown(args[1:]...) || len(args) == 1 && !isKnown(args[0]) {
		j.doubtsIf(true, "a trap on a computed event")
		return
	}
	if j.lacks(trapLack(args)); len(args) < 2 {
		return
	}
	isSignal := func(name string) bool { return eventCalled(name) != exitTrap && eventCalled(name) != errorTrap }
	j.doubtsIf(slices.ContainsFunc(args[1:], isSignal), "a trap on a signal")
	if j.doubtsIf(!isKnown(args[0]), "a computed trap"); isKnown(args[0]) && args[0] != "-" {
		for _, name := range args[1:] {
			j.nested(args[0], placeOfTrap(eventCalled(name)))
		}
	}
}

func (j judge) setOptions(args []string) {
	var chosen options
	params, lack := chosen.apply(args)
	if isKnown(lack) {
		j.lacks(lack)
	}
	j.doubtsIf(!isKnown(lack) || len(params) > 0 && strings.HasPrefix(params[0], cli.Unknown) && !slices.Contains(args, "--"), "a computed option")
	j.doubtsIf(chosen.xtrace, "set -x")
}

func (j judge) printf(call invocation) {
	if call.has('v') {
		j.references(call.options['v'])
	}
	if len(call.args) == 0 {
		return
	}
	if j.doubtsIf(!isKnown(call.args[0]), "a computed format"); isKnown(call.args[0]) {
		directives, ok := parseFormat(call.args[0])
		j.lacksIf(!ok, oddFormat)
		j.doubtsIf(slices.ContainsFunc(directives, func(d directive) bool { return d.verb == 'f' || d.verb == 'T' }), "a conversion that depends on the locale")
	}
}
