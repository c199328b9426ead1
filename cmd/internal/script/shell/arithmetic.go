package shell

import (
	"encoding/hex"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// arithmeticText expands an expression, which may be nil. bash parses it only then, so a variable may hold any part.
func (s *shell) arithmeticText(expr syntax.ArithmExpr) string { return s.spell(expr, false) }

// keyMark starts a key that passes through arithmetic in hexadecimal, so that its own characters mean nothing there.
const keyMark = "\x00"

// spell writes out what the parser took for arithmetic, with its spaces. In a key they matter, and quotes are removed.
func (s *shell) spell(expr syntax.ArithmExpr, isKey bool) string {
	space := func(from, to syntax.Pos, taken int) string {
		return strings.Repeat(" ", max(int(to.Offset())-int(from.Offset())-taken, 0))
	}
	switch expr := expr.(type) {
	case *syntax.BinaryArithm:
		op := expr.Op.String()
		return s.spell(expr.X, isKey) + space(expr.X.End(), expr.OpPos, 0) + op + space(expr.OpPos, expr.Y.Pos(), len(op)) + s.spell(expr.Y, isKey)
	case *syntax.UnaryArithm:
		op := expr.Op.String()
		if expr.Post {
			return s.spell(expr.X, isKey) + op
		}
		return op + space(expr.OpPos, expr.X.Pos(), len(op)) + s.spell(expr.X, isKey)
	case *syntax.ParenArithm:
		return "(" + s.spell(expr.X, isKey) + ")"
	case *syntax.Word:
		e := &expansion{shell: s}
		for _, part := range expr.Parts {
			if element, ok := part.(*syntax.ParamExp); ok && !element.Dollar.IsValid() { // name[subscript]
				subscript := *s.subscript(element.Index, s.get(element.Param.Value).isMap())
				if s.get(element.Param.Value).isMap() {
					subscript = keyMark + hex.EncodeToString([]byte(subscript))
				}
				e.add(element.Param.Value+"["+subscript+"]", quoted)
			} else if isKey {
				e.bare([]syntax.WordPart{part}, written)
			} else {
				e.inQuotes([]syntax.WordPart{part}, "$`\"\\")
			}
		}
		return e.joined()
	}
	return ""
}

// arithmetic is for an expansion, where a mistake abandons the line.
func (s *shell) arithmetic(text string) int64 {
	value, ok := s.tryArithmetic(text)
	if !ok {
		panic(abandoned{})
	}
	return value
}

// index is for a subscript, where a mistake ends the shell.
func (s *shell) index(text string) int64 {
	value, ok := s.tryArithmetic(text)
	if !ok {
		panic(exited{1})
	}
	return value
}

// tryArithmetic prints any mistake.
func (s *shell) tryArithmetic(text string) (value int64, ok bool) {
	defer func() {
		switch end := recover().(type) {
		case nil:
		case mistake:
			s.complain("arithmetic: %v", end.error) // without the text, which may be anything that a variable held
		default:
			panic(end)
		}
	}()
	return (&calculator{shell: s, rest: text}).whole(), true
}

func (s *shell) let(clause *syntax.LetClause) (status int) {
	var texts []string
	for _, expr := range clause.Exprs {
		texts = append(texts, s.spell(expr, true))
	}
	for _, text := range texts {
		value, ok := s.tryArithmetic(text)
		if status = statusIf(value != 0); !ok {
			return 1
		}
	}
	return status
}
