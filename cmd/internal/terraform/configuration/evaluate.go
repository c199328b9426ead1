package configuration

import (
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// evaluator works out expressions at one place in a configuration, on one way through its conditions.
type evaluator struct {
	*way
	scope *scope
	self  *hclsyntax.Block // the resource or the call of a module
	bound object           // the variables of for expressions, or of a template
}

func (e evaluator) attribute(block *hclsyntax.Block, name string) value {
	return e.evaluate(attribute(block, name))
}

func (e evaluator) text(expression hclsyntax.Expression) Text { return textOf(e.evaluate(expression)) }

func (e evaluator) all(expressions []hclsyntax.Expression) list {
	values := list{}
	for _, each := range expressions {
		values = append(values, e.evaluate(each))
	}
	return values
}

func (e evaluator) evaluate(expression hclsyntax.Expression) value {
	if expression == nil {
		return nil
	}
	at := expression.Range()
	if !e.spend(1) {
		return written(Opaque, at)
	}
	switch x := expression.(type) {
	case *hclsyntax.LiteralValueExpr:
		return literal(x.Val, at)
	case *hclsyntax.ParenthesesExpr:
		return e.evaluate(x.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return e.evaluate(x.Wrapped)
	case *hclsyntax.TemplateExpr:
		return e.joined(e.all(x.Parts), nil, at)
	case *hclsyntax.TemplateJoinExpr:
		return e.joined(itemsOf(e.evaluate(x.Tuple)), nil, at)
	case *hclsyntax.TupleConsExpr:
		return e.all(x.Exprs)
	case *hclsyntax.ObjectConsExpr:
		fields := object{}
		for _, item := range x.Items {
			fields[e.text(item.KeyExpr).String()] = e.evaluate(item.ValueExpr)
		}
		return fields
	case *hclsyntax.ObjectConsKeyExpr:
		if name := hcl.ExprAsKeyword(x); name != "" && !x.ForceNonLiteral {
			return written(name, at)
		}
		return e.evaluate(x.Wrapped)
	case *hclsyntax.ScopeTraversalExpr:
		return e.reference(x.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return traverse(e.evaluate(x.Source), stepsOf(x.Traversal), at)
	case *hclsyntax.IndexExpr:
		return member(e.evaluate(x.Collection), e.text(x.Key), at)
	case *hclsyntax.ConditionalExpr:
		if e.isTrue(x.Condition) {
			return e.evaluate(x.TrueResult)
		}
		return e.evaluate(x.FalseResult)
	case *hclsyntax.UnaryOpExpr:
		if x.Op == hclsyntax.OpLogicalNot {
			return boolean(!e.isTrue(x.Val), at)
		}
	case *hclsyntax.BinaryOpExpr:
		return e.binary(x)
	case *hclsyntax.ForExpr:
		return e.loop(x)
	case *hclsyntax.FunctionCallExpr:
		return e.call(x)
	}
	return unknown(at)
}

func (e evaluator) joined(parts []value, separator Text, at hcl.Range) Text {
	whole := Text{}
	for i, part := range parts {
		if i > 0 {
			whole = append(whole, separator...)
		}
		text := textOf(part)
		if whole = append(whole, text...); !e.spend(len(text) + len(text.String())/100) {
			return written(Opaque, at)
		}
	}
	return whole
}

// isTrue lets the way decide a condition that is not known.
func (e evaluator) isTrue(condition hclsyntax.Expression) bool {
	found := e.apart(func() value { return e.evaluate(condition) })
	if truth, err := strconv.ParseBool(textOf(found.value).String()); err == nil && !found.assumed {
		return truth
	}
	return e.choose(fork{e.scope, e.scope.source(condition.Range())}, 2) == 0
}

func (e evaluator) binary(x *hclsyntax.BinaryOpExpr) value {
	at := x.Range()
	switch x.Op {
	case hclsyntax.OpLogicalAnd:
		return boolean(e.isTrue(x.LHS) && e.isTrue(x.RHS), at)
	case hclsyntax.OpLogicalOr:
		return boolean(e.isTrue(x.LHS) || e.isTrue(x.RHS), at)
	}
	left, right := e.evaluate(x.LHS), e.evaluate(x.RHS)
	a, b := textOf(left).String(), textOf(right).String()
	if isUnknown(a + b) {
		return unknown(at)
	}
	switch x.Op {
	case hclsyntax.OpEqual, hclsyntax.OpNotEqual:
		return boolean((a == b && (left == nil) == (right == nil)) == (x.Op == hclsyntax.OpEqual), at)
	case hclsyntax.OpGreaterThan:
		if b == "0" {
			return boolean(a != "0", at)
		}
	}
	return unknown(at)
}

type entry struct{ key, value value }

// entriesOf takes an unknown collection to have one entry.
func entriesOf(collection value, at hcl.Range) (entries []entry) {
	if fields, ok := collection.(object); ok {
		for _, key := range fields.keys() {
			entries = append(entries, entry{written(key, at), fields[key]})
		}
		return entries
	}
	for _, item := range itemsOf(collection) {
		entries = append(entries, entry{unknown(at), item})
	}
	return entries
}

func (e evaluator) loop(x *hclsyntax.ForExpr) value {
	items, fields := list{}, object{}
	inner := e
	inner.bound = object{}
	maps.Copy(inner.bound, e.bound)
	for _, each := range entriesOf(e.evaluate(x.CollExpr), x.Range()) {
		inner.bound[x.KeyVar], inner.bound[x.ValVar] = each.key, each.value
		switch {
		case x.CondExpr != nil && !inner.isTrue(x.CondExpr):
		case x.KeyExpr != nil:
			fields[inner.text(x.KeyExpr).String()] = inner.evaluate(x.ValExpr)
		default:
			items = append(items, inner.evaluate(x.ValExpr))
		}
	}
	if x.KeyExpr != nil {
		return fields
	}
	return items
}

// source is an expression as it is written, so that one condition goes the same way wherever it stands.
func (d *directory) source(at hcl.Range) string {
	if i := slices.IndexFunc(d.files, func(f *file) bool { return f.path == at.Filename }); i >= 0 && at.End.Byte <= len(d.files[i].text) {
		return d.files[i].text[at.Start.Byte:at.End.Byte]
	}
	return at.String()
}
