package shell

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/term"
	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/script/system"
)

// operand is a test within [[ ]], with the operators before it.
type operand struct {
	afterOr, negated bool
	test             syntax.TestExpr
}

// operandsOf lists an expression as it was written. The parser lets each !, && and || take all that follows it.
func operandsOf(expr syntax.TestExpr) []operand {
	switch expr := expr.(type) {
	case *syntax.UnaryTest:
		if expr.Op == syntax.TsNot {
			operands := operandsOf(expr.X)
			operands[0].negated = !operands[0].negated
			return operands
		}
	case *syntax.BinaryTest:
		if expr.Op == syntax.AndTest || expr.Op == syntax.OrTest {
			right := operandsOf(expr.Y)
			right[0].afterOr = expr.Op == syntax.OrTest
			return append(operandsOf(expr.X), right...)
		}
	}
	return []operand{{test: expr}}
}

// condition is [[ ]].
func (s *shell) condition(expr syntax.TestExpr) (status int) {
	for _, each := range operandsOf(expr) {
		if each.afterOr && status == 0 {
			break
		}
		if each.afterOr || status == 0 {
			if status = s.oneCondition(each.test); each.negated {
				status = statusIf(status != 0)
			}
		}
	}
	return status
}

func (s *shell) oneCondition(expr syntax.TestExpr) (status int) {
	switch expr := expr.(type) {
	case *syntax.ParenTest:
		return s.condition(expr.X)
	case *syntax.UnaryTest:
		return statusIf(s.unaryTest(expr.Op.String(), s.text(expr.X.(*syntax.Word))))
	case *syntax.BinaryTest:
		return s.comparison(s.text(expr.X.(*syntax.Word)), expr.Op.String(), expr.Y.(*syntax.Word))
	default:
		return statusIf(s.text(expr.(*syntax.Word)) != "")
	}
}

func isNumberTest(op string) bool {
	return slices.Contains([]string{"-eq", "-ne", "-lt", "-le", "-gt", "-ge"}, op)
}

func (s *shell) comparison(left, op string, right *syntax.Word) (status int) {
	switch {
	case op == "=~":
		return s.matchRegex(left, s.unsplit(right, false).pieces)
	case op == "==" || op == "=" || op == "!=":
		written := escaped(s.unsplit(right, false).pieces)
		if hasExtendedGlob(written) {
			s.refuse(extendedGlobs)
		}
		return statusIf(s.compilePattern(written).matches(s.chars(left)) == (op != "!="))
	case isNumberTest(op):
		text := s.text(right)
		a, ok := s.tryArithmetic(left)
		if !ok {
			return 1
		}
		b, ok := s.tryArithmetic(text)
		return statusIf(ok && satisfies(op, cmp.Compare(a, b)))
	}
	return statusIf(s.binaryTest(left, op, s.text(right)))
}

func hasExtendedGlob(pattern string) bool {
	return slices.ContainsFunc([]string{"@(", "!(", "+(", "*(", "?("}, func(start string) bool { return strings.Contains(pattern, start) })
}

// The unary operators that this shell has, and the rest of bash's.
const (
	unaryTests        = "abcdefghknprstuvwxzLS"
	lackingUnaryTests = "oGNOR"
)

const bashOptions = `allexport braceexpand emacs errexit errtrace functrace hashall histexpand history ignoreeof interactive-comments keyword
monitor noclobber noexec noglob nolog notify nounset onecmd physical pipefail posix privileged verbose vi xtrace`

func isUnaryTest(op string) bool {
	return len(op) == 2 && op[0] == '-' && strings.Contains(unaryTests+lackingUnaryTests, op[1:])
}

func (s *shell) unaryTest(op, operand string) bool {
	switch letter := op[1:]; {
	case letter == "n":
		return operand != ""
	case letter == "z":
		return operand == ""
	case letter == "v":
		return s.isSet(operand)
	case letter == "t":
		number, err := strconv.Atoi(operand)
		return err == nil && s.isTerminal(number)
	case letter == "o" && !slices.Contains(strings.Fields(bashOptions), operand): // no option, as where an unquoted variable has shifted the words
		return false
	case strings.Contains(lackingUnaryTests, letter):
		s.refuse("the test " + op)
	}
	return fileTest(op, s.path(operand))
}

func (s *shell) isSet(reference string) (isSet bool) {
	if position, err := strconv.Atoi(reference); err == nil {
		return position >= 0 && position <= len(s.params)
	}
	if name, subscript, ok := s.reference(reference); subscript != nil {
		_, isSet = s.element(s.get(name), *subscript)
	} else if ok {
		_, isSet = s.get(name).first()
	}
	return isSet
}

func (s *shell) isTerminal(number int) (isTerminal bool) {
	if raw, err := s.files.file(number).SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { isTerminal = term.IsTerminal(int(fd)) })
	}
	return isTerminal
}

func fileTest(op, path string) bool {
	stat := os.Stat
	if op == "-h" || op == "-L" {
		stat = os.Lstat
	}
	info, err := stat(path)
	if err != nil {
		return false
	}
	switch mode := info.Mode(); op {
	case "-a", "-e":
		return true
	case "-f":
		return mode.IsRegular()
	case "-s":
		return info.Size() > 0
	case "-b":
		return mode.Type() == fs.ModeDevice
	case "-r":
		return system.Allows(path, system.Read)
	case "-w":
		return system.Allows(path, system.Write)
	case "-x":
		return system.Allows(path, system.Execute)
	default:
		return mode&map[string]fs.FileMode{
			"-c": fs.ModeCharDevice, "-d": fs.ModeDir, "-g": fs.ModeSetgid, "-h": fs.ModeSymlink, "-k": fs.ModeSticky,
			"-p": fs.ModeNamedPipe, "-u": fs.ModeSetuid, "-L": fs.ModeSymlink, "-S": fs.ModeSocket,
		}[op] != 0
	}
}

func (s *shell) isSameFile(a, b string) bool {
	first, _ := os.Stat(s.path(a))
	second, _ := os.Stat(s.path(b))
	return os.SameFile(first, second)
}

func isBinaryTest(op string) bool {
	return isNumberTest(op) || slices.Contains([]string{"=", "==", "!=", "<", ">", "-nt", "-ot", "-ef"}, op)
}

func (s *shell) binaryTest(left, op, right string) bool {
	switch {
	case op == "-ef":
		return s.isSameFile(left, right)
	case op == "-ot":
		return s.binaryTest(right, "-nt", left)
	case op == "-nt":
		newer, err := os.Stat(s.path(left))
		older, missing := os.Stat(s.path(right))
		return err == nil && (missing != nil || newer.ModTime().After(older.ModTime()))
	case isNumberTest(op):
		return satisfies(op, cmp.Compare(wholeNumber(left), wholeNumber(right)))
	}
	return satisfies(op, strings.Compare(left, right))
}

func parseNumber(text string) (int64, error) {
	return strconv.ParseInt(strings.TrimRight(strings.TrimLeft(text, " \t\n\v\f\r"), " \t"), 10, 64)
}

func wholeNumber(text string) int64 {
	number, err := parseNumber(text)
	if err != nil {
		panic(mistake{errors.New("an operand is not a whole number")})
	}
	return number
}

var errBadTest = errors.New("these words are no test; check for a variable that needs quotes")

func (s *shell) bracketTest(call invocation) (status int) {
	if len(call.args) == 0 || call.args[len(call.args)-1] != "]" {
		s.complain("[: the ] is missing")
		return 2
	}
	return s.classicTest(invocation{args: call.args[:len(call.args)-1]})
}

// classicTest is the command `test`.
func (s *shell) classicTest(call invocation) (status int) {
	defer func() {
		switch end := recover().(type) {
		case nil:
		case mistake:
			s.complain("test: %v", end.error)
			status = 2
		default:
			panic(end)
		}
	}()
	return statusIf(s.testByCount(call.args))
}

// testByCount follows POSIX, by which the number of words says which are operators.
func (s *shell) testByCount(args []string) bool {
	switch count := len(args); {
	case count < 2:
		return count == 1 && args[0] != ""
	case count == 2 && isUnaryTest(args[0]):
		return s.unaryTest(args[0], args[1])
	case count == 3 && isBinaryTest(args[1]):
		return s.binaryTest(args[0], args[1], args[2])
	case count == 3 && args[1] == "-a":
		return args[0] != "" && args[2] != ""
	case count == 3 && args[1] == "-o":
		return args[0] != "" || args[2] != ""
	case count <= 4 && args[0] == "!":
		return !s.testByCount(args[1:])
	case (count == 3 || count == 4) && args[0] == "(" && args[count-1] == ")":
		return s.testByCount(args[1 : count-1])
	case count >= 4:
		t := &tester{s, args}
		if holds := t.any(); len(t.rest) == 0 {
			return holds
		}
	}
	panic(mistake{errBadTest})
}

// tester reads a longer test. Every part of it is tried, whatever the others give.
type tester struct {
	*shell
	rest []string
}

func (t *tester) take(word string) bool {
	found := len(t.rest) > 0 && t.rest[0] == word
	if found {
		t.rest = t.rest[1:]
	}
	return found
}

func (t *tester) any() bool {
	holds := t.all()
	for t.take("-o") {
		holds = t.all() || holds
	}
	return holds
}

func (t *tester) all() bool {
	holds := t.term()
	for t.take("-a") {
		holds = t.term() && holds
	}
	return holds
}

func (t *tester) term() bool {
	switch words := t.rest; {
	case len(words) == 0:
	case t.take("!"):
		return !t.term()
	case t.take("("):
		if holds := t.any(); t.take(")") {
			return holds
		}
	case len(words) >= 3 && isBinaryTest(words[1]):
		t.rest = words[3:]
		return t.binaryTest(words[0], words[1], words[2])
	case len(words) >= 2 && isUnaryTest(words[0]):
		t.rest = words[2:]
		return t.unaryTest(words[0], words[1])
	default:
		t.rest = words[1:]
		return words[0] != ""
	}
	panic(mistake{errBadTest})
}
