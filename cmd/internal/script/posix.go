package script

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/script/shell"
	"github.com/gcops/gcops/cmd/internal/script/source"
)

// isPOSIX tells whether sh would take a script as bash does.
func isPOSIX(script *source.Script) bool {
	for node := range syntax.Preorder(script.File) {
		if !isPOSIXNode(node) {
			return false
		}
	}
	text := script.Between(script.Pos(), script.End())
	_, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(text), "")
	return err == nil
}

// isPOSIXNode finds the forms of bash that sh would parse, but as something else.
func isPOSIXNode(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.TestClause, *syntax.ArithmCmd, *syntax.LetClause, *syntax.CoprocClause, *syntax.TimeClause, *syntax.ExtGlob:
		return false
	case *syntax.SglQuoted:
		return !node.Dollar
	case *syntax.DblQuoted:
		return !node.Dollar
	case *syntax.Assign:
		return !node.Append && node.Index == nil
	case *syntax.Redirect:
		return node.Op != syntax.RdrAll && node.Op != syntax.AppAll && (node.N == nil || len(node.N.Value) == 1) &&
			(node.Op != syntax.DplOut || len(node.Word.Lit()) == 1)
	case *syntax.ArithmExp:
		return !node.Bracket && isPOSIXOperand(node.X)
	case *syntax.UnaryArithm:
		return node.Op != syntax.Inc && node.Op != syntax.Dec && isPOSIXOperand(node.X)
	case *syntax.BinaryArithm:
		return node.Op != syntax.Pow && node.Op != syntax.Comma && isPOSIXOperand(node.X) && isPOSIXOperand(node.Y)
	case *syntax.ParenArithm:
		return isPOSIXOperand(node.X)
	case *syntax.ParamExp:
		return node.Param != nil && !shell.IsBashVariable(node.Param.Value)
	case *syntax.Word:
		split := &syntax.Word{Parts: slices.Clone(node.Parts)}
		syntax.SplitBraces(split)
		return !slices.ContainsFunc(split.Parts, func(part syntax.WordPart) bool { _, ok := part.(*syntax.BraceExp); return ok })
	case *syntax.DeclClause:
		return slices.Contains([]string{"export", "readonly"}, node.Variant.Value) &&
			!slices.ContainsFunc(node.Args, func(arg *syntax.Assign) bool { return arg.Name == nil && strings.HasPrefix(arg.Value.Lit(), "-") })
	case *syntax.CallExpr:
		return len(node.Args) == 0 || isPOSIXCall(source.Texts(source.Words(node.Args)))
	}
	return true
}

func isPOSIXOperand(operand syntax.ArithmExpr) bool {
	word, ok := operand.(*syntax.Word)
	return !ok || !shell.IsBashVariable(word.Lit()) && !strings.Contains(word.Lit(), "#")
}

func isPOSIXCall(words []string) bool {
	anyArg := func(matches func(string) bool) bool { return slices.ContainsFunc(words[1:], matches) }
	hasOptionBeyond := func(letters string) bool {
		return anyArg(func(arg string) bool { return strings.HasPrefix(arg, "-") && strings.Trim(arg, "-"+letters) != "" })
	}
	switch name := words[0]; name {
	case "echo": // sh's takes no options but -n, and reads escapes
		return !anyArg(func(arg string) bool {
			return strings.Contains(arg, `\`) || slices.Contains([]string{"-e", "-E", "-ne", "-en"}, arg)
		})
	case "printf":
		return len(words) > 1 && words[1] != "-v" && !slices.ContainsFunc([]string{"%q", "%(", `\x`, `\e`, `\u`}, func(form string) bool { return strings.Contains(words[1], form) })
	case "[", "test":
		return !anyArg(func(arg string) bool { return arg == "==" || arg == "-v" })
	case "set":
		return len(words) > 1 && words[1] == "--" || !hasOptionBeyond("aCefnouvx") && !anyArg(func(arg string) bool { return arg == "pipefail" || arg == "errtrace" })
	case "trap":
		return !anyArg(func(arg string) bool {
			return slices.Contains([]string{"ERR", "DEBUG", "RETURN", "-p"}, arg) || strings.HasPrefix(arg, "SIG")
		})
	case "read":
		return !hasOptionBeyond("r") && anyArg(syntax.ValidName)
	case "wait", "type", "exec":
		return len(words) == 1 || !strings.HasPrefix(words[1], "-")
	case ".":
		return len(words) == 2
	default:
		return !shell.IsBuiltin(name) || slices.Contains(strings.Fields(
			": alias break cd command continue eval exit false getopts hash kill pwd return shift times true ulimit umask unalias unset"), name)
	}
}
