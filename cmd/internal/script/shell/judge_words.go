package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/script/source"
)

// unquotedText is a word's bare characters, with a NUL in place of anything quoted or expanded.
func unquotedText(word *syntax.Word) string {
	var text strings.Builder
	for _, part := range word.Parts {
		plain, ok := part.(*syntax.Lit)
		if !ok {
			text.WriteByte('\x00')
			continue
		}
		for i := 0; i < len(plain.Value); i++ {
			if plain.Value[i] == '\\' {
				i++
				text.WriteByte('\x00')
			} else {
				text.WriteByte(plain.Value[i])
			}
		}
	}
	return text.String()
}

// arguments are words that are split and globbed.
func (j judge) arguments(words ...*syntax.Word) {
	for _, word := range words {
		j.word(word)
		bare := unquotedText(word)
		j.doubtsIf(strings.ContainsAny(bare, "*?") || strings.Contains(bare, "[") && strings.Contains(bare, "]"), "a glob, whose order depends on the locale")
		if name, value, found := strings.Cut(bare, "="); found && isName(strings.TrimSuffix(name, "+")) {
			j.lacksIf(strings.HasPrefix(value, "~") || strings.Contains(value, ":~"), "~ after = in an argument")
		}
		if split := withBraces(word); split != nil {
			j.lacksIf(strings.Contains(bare, "~") || strings.Count(bare, "{") != strings.Count(bare, "}") || strings.Contains(bare, "{}"), "these braces")
			j.braces(split.Parts)
		}
	}
}

func (j judge) braces(parts []syntax.WordPart) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.ParamExp: // bash would take what the braces put after it for more of its name
			j.lacksIf(part.Short, "$name beside braces; write ${name}")
		case *syntax.Lit:
			j.lacksIf(strings.ContainsAny(part.Value, "{}$"), "these braces")
		case *syntax.BraceExp:
			ends := part.Elems[0].Lit() + part.Elems[min(1, len(part.Elems)-1)].Lit()
			j.lacksIf(part.Sequence && (ends != strings.ToLower(ends) && ends != strings.ToUpper(ends) || strings.Contains(ends, "+")), "these braces")
			for _, elem := range part.Elems {
				j.braces(elem.Parts)
			}
		}
	}
}

// word may be nil.
func (j judge) word(word *syntax.Word) {
	if word == nil {
		return
	}
	if !j.inQuotes {
		for _, path := range strings.Split(unquotedText(word), ":") {
			user, _, _ := strings.Cut(path, "/")
			j.lacksIf(len(user) > 1 && user[0] == '~' && isKnown(user), "~ before a name")
		}
	}
	j.parts(word.Parts)
}

func (j judge) parts(parts []syntax.WordPart) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
		case *syntax.SglQuoted:
			j.lacksIf(part.Dollar && strings.Contains(part.Value, `\c`), `\c in $'…'`)
			j.lacksIf(j.inQuotes && (part.Dollar && j.inDocument || !part.Dollar && !isPlainInQuotes(part.Value)), quotesInOperand)
		case *syntax.DblQuoted:
			j.lacksIf(part.Dollar, `$"…"`)
			j.lacksIf(j.inQuotes && contains(part, func(text *syntax.Lit) bool { return strings.Contains(text.Value, `\`) }), quotesInOperand)
			j.lacksIf(hasList(part, "*") && hasList(part, "@"), "$* and $@ in the same quotes")
			inner := j
			inner.inQuotes = true
			inner.parts(part.Parts)
		case *syntax.CmdSubst:
			text := strings.ReplaceAll(j.script.Between(part.Left, part.Right), "\\\n", "")
			j.lacksIf(part.Backquotes && strings.Contains(text, `\`), "a backslash within backquotes; write $(…)")
			j.subshell().list(part.Stmts)
		case *syntax.ProcSubst:
			j.lacksIf(j.inQuotes, quotesInOperand)
			j.subshell().body(part.Stmts)
		case *syntax.ArithmExp:
			j.arithmetic(part.X)
		case *syntax.ParamExp:
			j.parameter(part)
		case *syntax.ExtGlob:
			j.lacks(extendedGlobs)
		default:
			j.lacks("this kind of word")
		}
	}
}

// hasList tells whether $@ or ${name[@]} stands directly in the quotes, or their like with a *.
func hasList(quotes *syntax.DblQuoted, all string) bool {
	return slices.ContainsFunc(quotes.Parts, func(part syntax.WordPart) bool {
		exp, ok := part.(*syntax.ParamExp)
		return ok && !exp.Length && exp.Param != nil && (exp.Param.Value == all || allOf(exp.Index) == all)
	})
}

// isPlainInQuotes admits text and variables in "${name:-'…'}", where bash expands what the parser took for quoted.
func isPlainInQuotes(text string) bool {
	inner, err := syntax.NewParser().Document(strings.NewReader("'" + text + "'"))
	return err == nil && !strings.ContainsAny(text, "\"\\") && !slices.ContainsFunc(inner.Parts, func(part syntax.WordPart) bool {
		if param, ok := part.(*syntax.ParamExp); ok && param.Param != nil {
			name := param.Param.Value
			return IsBashVariable(name) || !isName(name) || !param.Short && !strings.Contains(text, "${"+name+"}") || param.Exp != nil
		}
		return !is[*syntax.Lit](part)
	})
}

func (j judge) variable(name string) {
	j.lacksIf(isUnkept(name) || name == "-", "$"+name)
	j.lacksIf(name == "LINENO" && !j.knowsLine, "$LINENO here")
	j.doubtsIf(slices.Contains([]string{"!", "LINENO", "SHELL", "TERM"}, name), "$"+name)
}

func (j judge) parameter(exp *syntax.ParamExp) {
	if exp.Param == nil || exp.Names != 0 {
		j.lacks("${!prefix*}")
		return
	}
	name := exp.Param.Value
	isList := allOf(exp.Index) != "" || name == "@" || name == "*"
	hasOperator := exp.Exp != nil || exp.Slice != nil || exp.Repl != nil
	j.variable(name)
	j.lacksIf(j.inDocument && !exp.Length && (name == "*" || allOf(exp.Index) == "*" || exp.Excl) && j.setsIFS, "$* in a here-document, with $IFS changed")
	j.lacksIf(exp.Length && hasOperator || exp.Index != nil && !isName(name), "this form of ${…}")
	j.lacksIf(exp.Excl && (isList && (hasOperator || exp.Index == nil) || !isName(name) && strings.Trim(name, "0123456789") != ""), "this form of ${!…}")
	j.doubtsIf(exp.Excl && !isList, "${!name}")
	if allOf(exp.Index) == "" {
		j.subscript(exp.Index)
	}
	unquoted := j
	unquoted.inQuotes = false
	switch {
	case exp.Slice != nil:
		j.lacksIf(exp.Slice.Offset == nil && exp.Slice.Length == nil || strings.HasSuffix(j.script.Between(exp.Pos(), exp.Rbrace), ":"), "a slice with no number")
		j.arithmetic(exp.Slice.Offset)
		j.arithmetic(exp.Slice.Length)
	case exp.Repl != nil:
		j.lacksIf(exp.Repl.Orig == nil || len(exp.Repl.Orig.Parts) == 0, `an empty pattern, or a bare / as one; write \/`)
		j.doubtsIf(exp.Repl.Orig != nil && source.WordOf(exp.Repl.Orig).Open, "a computed pattern")
		unquoted.pattern(exp.Repl.Orig)
		unquoted.word(exp.Repl.With)
	case exp.Exp == nil:
	case isTest(exp.Exp.Op):
		if j.word(exp.Exp.Word); strings.HasSuffix(exp.Exp.Op.String(), "=") {
			j.lacksIf(isList, "${…=…} for a list")
			j.assignable(name)
		}
	case exp.Exp.Op >= syntax.RemSmallSuffix && exp.Exp.Op <= syntax.RemLargePrefix:
		unquoted.pattern(exp.Exp.Word)
	case exp.Exp.Op >= syntax.UpperFirst && exp.Exp.Op <= syntax.LowerAll && exp.Exp.Word == nil:
	default:
		j.lacks("this operator in ${name" + exp.Exp.Op.String() + "…}")
	}
}

// pattern may be nil.
func (j judge) pattern(word *syntax.Word) {
	if j.word(word); word == nil {
		return
	}
	bare := unquotedText(word)
	j.lacksIf(hasExtendedGlob(bare), extendedGlobs)
	j.lacksIf(strings.Contains(bare, "[.") && strings.Contains(bare, ".]") && strings.Count(bare, "[") > 1 || strings.Contains(bare, "[[="), oddBrackets)
	j.lacksIf(strings.Contains(bare, "[^]") || strings.Contains(bare, "[!]"), oddBrackets)
}

// subscript is a key or arithmetic, and may be nil.
func (j judge) subscript(expr syntax.ArithmExpr) {
	j.inQuotes = false
	j.operands(expr, true)
}

// arithmetic may be nil.
func (j judge) arithmetic(expr syntax.ArithmExpr) {
	j.inQuotes = false
	j.operands(expr, false)
}

func (j judge) operands(expr syntax.ArithmExpr, mayBeKey bool) {
	switch expr := expr.(type) {
	case nil:
	case *syntax.BinaryArithm:
		if target, ok := expr.X.(*syntax.Word); ok && expr.Op >= syntax.Assgn && isName(target.Lit()) {
			j.assignable(target.Lit())
		}
		j.operands(expr.X, mayBeKey)
		j.operands(expr.Y, mayBeKey)
	case *syntax.UnaryArithm:
		j.operands(expr.X, mayBeKey)
	case *syntax.ParenArithm:
		j.operands(expr.X, mayBeKey)
	case *syntax.Word:
		j.lacksIf(!mayBeKey && slices.ContainsFunc(expr.Parts, is[*syntax.SglQuoted]), "single quotes in arithmetic")
		if isName(expr.Lit()) {
			j.variable(expr.Lit())
		}
		j.parts(expr.Parts)
	default:
		j.lacks("this kind of arithmetic")
	}
}

func (j judge) condition(expr syntax.TestExpr) {
	for _, each := range operandsOf(expr) {
		switch test := each.test.(type) {
		case *syntax.Word:
			j.word(test)
		case *syntax.ParenTest:
			j.condition(test.X)
		case *syntax.UnaryTest:
			op := test.Op.String()
			operand, isWord := test.X.(*syntax.Word)
			j.lacksIf(!isWord || !strings.Contains(unaryTests, op[1:]), "the test "+op)
			if j.word(operand); isWord && test.Op == syntax.TsVarSet {
				j.isSetTest(source.WordOf(operand).Text)
			}
		case *syntax.BinaryTest:
			j.comparison(test)
		default:
			j.lacks("this kind of test")
		}
	}
}

func (j judge) comparison(test *syntax.BinaryTest) {
	left, isWord := test.X.(*syntax.Word)
	right, isAlsoWord := test.Y.(*syntax.Word)
	if !isWord || !isAlsoWord {
		j.lacks("this kind of test")
		return
	}
	j.word(left)
	j.word(right)
	switch op := test.Op.String(); {
	case op == "=~":
		j.regex(right)
	case op == "==" || op == "=" || op == "!=":
		j.pattern(right)
		j.doubtsIf(source.WordOf(right).Open, "a computed pattern")
	case isNumberTest(op):
		for _, name := range []string{left.Lit(), right.Lit()} {
			if isName(name) {
				j.variable(name)
			}
		}
	default:
		j.doubtsIf(op == "<" || op == ">", "an order that depends on the locale")
	}
}

func (j judge) regex(word *syntax.Word) {
	if j.doubtsIf(!source.WordOf(word).Known() && word.Lit() == "", "a computed regular expression"); j.Lack != nil {
		return
	}
	e := &expansion{}
	for _, part := range word.Parts {
		if text, ok := part.(*syntax.Lit); ok && !strings.HasPrefix(text.Value, "~") {
			e.literal(text.Value, written, false, false)
		} else if known := source.WordOf(wordOf(part)); known.Known() {
			e.add(known.Text, quoted)
		} else {
			return
		}
	}
	j.lacksIf(compileRegex(escapedOf(e.pieces, regexSpecials)) == nil, oddRegex)
}
