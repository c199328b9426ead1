package script

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/cli"
)

const elementTest = "-v for an array's element"

// unkeptVariables are bash's own, which the interpreter would read as empty.
var unkeptVariables = []string{
	"SECONDS", "EPOCHSECONDS", "EPOCHREALTIME", "PIPESTATUS", "FUNCNAME", "BASH_SOURCE", "BASHPID", "HOSTTYPE", "MACHTYPE", "_",
}

func unsupported(feature string) error {
	return cli.Unsupportedf("gcops's shell lacks %s; put that part in a file and run it with sh or bash", feature)
}

// lacking names a feature that the interpreter would get wrong, or at which it would print an error and carry on.
func lacking(node syntax.Node) string {
	switch node := node.(type) {
	case *syntax.Redirect:
		duplicates := node.Op == syntax.DplIn || node.Op == syntax.DplOut
		switch {
		case node.N != nil && !slices.Contains([]string{"0", "1", "2"}, node.N.Value), node.Op == syntax.RdrInOut:
			return "file descriptors beyond 0, 1 and 2, and <>"
		case duplicates && node.Word.Lit() != "-" && (node.Op == syntax.DplIn || node.Word.Lit() != "1" && node.Word.Lit() != "2"):
			return node.Op.String() + " to anything but 1, 2 and -"
		}
	case *syntax.ParamExp:
		if node.Param != nil && slices.Contains(unkeptVariables, node.Param.Value) {
			return "$" + node.Param.Value
		}
	case *syntax.ArithmExp, *syntax.ArithmCmd, *syntax.LetClause, *syntax.CStyleLoop, *syntax.TestClause:
		for _, name := range []string{"SECONDS", "EPOCHSECONDS"} { // these need no $ there
			if contains(node, func(word *syntax.Lit) bool { return word.Value == name }) {
				return "$" + name
			}
		}
	case *syntax.UnaryTest:
		if node.Op == syntax.TsVarSet && contains(node, func(word *syntax.Lit) bool { return strings.Contains(word.Value, "[") }) {
			return elementTest
		}
	case *syntax.Stmt:
		if levels, isJump := jumpLevels(node); isJump && levels < 1 {
			return "a computed number after " + callName(node)
		}
	case *syntax.BinaryCmd:
		if node.Op == syntax.AndStmt && jumps(node.X) {
			return "&& after break or continue"
		}
	case *syntax.Subshell, *syntax.CmdSubst:
		if contains(node, func(stmt *syntax.Stmt) bool { return callName(stmt) == "trap" }) {
			return "traps in a subshell"
		}
	case *syntax.CoprocClause:
		return "coproc"
	case *syntax.DeclClause:
		for _, arg := range node.Args {
			if option := cmp.Or(arg.Value, &syntax.Word{}).Lit(); arg.Name == nil && strings.HasPrefix(option, "-") && strings.Trim(option, "-xraAgp") != "" {
				return node.Variant.Value + " " + option
			}
		}
	}
	return ""
}
