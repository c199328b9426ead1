package filter

import (
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

// Compile parses an expression. The empty one selects everything.
//
//	expression = chain { chain }                  adjacent chains must all hold
//	chain      = factor { ("AND" | "OR") factor } one kind to a pair of parentheses
//	factor     = [ "NOT" ] ( "(" expression ")" | [ "-" ] ( key operator operand | word ) )
func Compile(expression string, scope *keypath.Scope) (*Filter, error) {
	p := parser{Lexer: keypath.NewLexer(expression, scope), scope: scope, filter: &Filter{}}
	p.filter.syntax = joined(nil, true)
	if p.SkipSpace() && strings.TrimSpace(expression) != "()" {
		p.filter.syntax = p.expression(0)
		if p.SkipSpace() {
			p.Fail(p.Position(), `this ")" has no "("`)
		}
	}
	if p.Err() != nil {
		return nil, p.Err()
	}
	p.filter.root = p.filter.syntax.holds
	return p.filter, nil
}

type parser struct {
	*keypath.Lexer
	scope  *keypath.Scope
	filter *Filter
}

func isKeyword(word string) bool { return word == "AND" || word == "OR" || word == "NOT" }

func (p *parser) expression(depth int) Node {
	if depth > keypath.MaxDepth {
		p.Fail(p.Position()-1, "parentheses nest deeper than the limit of %d", keypath.MaxDepth)
	}
	var chains []Node
	var hasAnd, hasOr bool
	for more := true; more; more = p.SkipSpace() && !p.Peek(")") {
		factors := []Node{p.factor(depth)}
		for p.PeekWord("AND") || p.PeekWord("OR") {
			position, and := p.Position(), p.AcceptWord("AND")
			hasAnd, hasOr = hasAnd || and, !and && p.AcceptWord("OR") || hasOr
			if hasAnd && hasOr {
				p.Fail(position, "AND and OR need parentheses to be used together")
			}
			factors = append(factors, p.factor(depth))
		}
		chains = append(chains, joined(factors, !hasOr))
	}
	return joined(chains, true)
}

// joined is the conjunction of the parts when all is set, and else their disjunction.
func joined(parts []Node, all bool) Node {
	if len(parts) == 1 {
		return parts[0]
	}
	form := Any
	if all {
		form = All
	}
	return Node{Form: form, Parts: parts, holds: func(row value.Value) (bool, error) {
		for i := range parts {
			if holds, err := parts[i].holds(row); holds != all || err != nil {
				return holds, err
			}
		}
		return all, nil
	}}
}

func negated(inner Node, negate bool) Node {
	if !negate {
		return inner
	}
	return Node{Form: Not, Parts: []Node{inner}, holds: func(row value.Value) (bool, error) {
		holds, err := inner.holds(row)
		return !holds, err
	}}
}

func (p *parser) factor(depth int) Node {
	negate := p.AcceptWord("NOT")
	if !p.SkipSpace() || p.Peek(")") {
		p.Fail(p.Position(), "expected a term")
	}
	if p.Err() != nil {
		return Node{}
	}
	if p.Accept("(") {
		inner := p.expression(depth + 1)
		p.Expect(")")
		return negated(inner, negate)
	}
	if p.Accept("-") {
		negate = !negate
		if p.Peek("(") {
			p.Fail(p.Position()-1, `write NOT, not "-", before parentheses`)
			return Node{}
		}
	}
	return negated(p.restriction(), negate)
}

func (p *parser) restriction() Node {
	start := p.Position()
	key, _ := p.Key()
	if len(key) > 0 && isKeyword(key[0].Name) {
		p.Fail(start, "expected a term")
	}
	key, chain := p.Chain(key)
	if p.Err() != nil {
		return p.plainWord(start)
	}
	op, found := p.operator()
	switch {
	case found:
		return p.comparison(key, chain, op)
	case chain == nil:
		return p.search(key.Unquoted())
	case len(key) > 0:
		p.Fail(p.Position(), "expected an operator")
	}
	p.filter.fields.Add(key, chain)
	return Node{holds: func(row value.Value) (bool, error) {
		result, err := chain.Apply(row, value.Value{})
		return result.Truthy(), err
	}}
}

// plainWord rereads what failed as a key, such as "10.0.", as a word to search for. The fault
// stands if the word was meant as a key after all.
func (p *parser) plainWord(start int) Node {
	fault := p.Err()
	p.Rewind(start)
	word := p.Token(keypath.Operators).Text
	misread := strings.Contains(word, "*") && (word != "*" || !p.Done()) // gcloud searches for something else
	if word == "" || word == "AND" || word == "OR" || misread || p.Peek("(") || p.SkipSpace() && p.Peek(operatorCharacters) {
		p.Restore(fault)
	}
	return p.search(word)
}

func (p *parser) search(word string) Node {
	p.filter.fields.AddEverything()
	word = foldCase(word)
	return Node{holds: func(row value.Value) (bool, error) { return containsWord(row, word), nil }}
}

func (p *parser) operator() (op operator, found bool) {
	p.SkipSpace()
	start := p.Position()
	if !p.Accept(operatorCharacters) {
		return "", false
	}
	p.Accept(operatorCharacters)
	switch op = operator(p.Since(start)); op {
	case has, equal, notEqual, less, lessOrEqual, greater, greaterOrEqual, matches, notMatches:
	default:
		p.Fail(start, "%q is not an operator; use one of : = != < <= > >= ~ !~", op)
	}
	return op, true
}

func (p *parser) comparison(key keypath.Key, chain *keypath.Chain, op operator) Node {
	p.SkipSpace()
	start := p.Position()
	var operands []string
	var listed bool
	if p.PeekWord("AND") || p.PeekWord("OR") || p.PeekWord("NOT") {
		p.Fail(start, "expected a value; quote this word to use it as one")
	} else if listed = (op == has || op == equal) && p.Accept("("); listed {
		operands = slices.DeleteFunc(p.Args(" \t\n,"), isKeyword)
	} else if token := p.Token("()"); token.Present {
		operands = []string{token.Text}
	} else {
		p.Fail(start, "expected a value")
	}
	t, err := newTerm(key, chain, op, operands, p.scope)
	if err != nil {
		p.Fail(start, "%w", err)
	}
	t.reading = &p.filter.reading
	p.filter.terms = append(p.filter.terms, t)
	p.filter.fields.Add(key, chain)
	if chain != nil {
		return Node{holds: t.holds}
	}
	return Node{Form: Comparison, Key: key, Operator: string(op), Operands: operands, Listed: listed, holds: t.holds}
}
