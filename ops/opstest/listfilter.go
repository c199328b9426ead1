package opstest

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// hasFunc is what an API means by a filter's colon.
type hasFunc func(text, operand string) bool

func hasPart(text, operand string) bool {
	return operand == "*" || strings.Contains(strings.ToLower(text), strings.ToLower(strings.Trim(operand, "*")))
}

func isLike(text, pattern string) bool {
	like, _ := path.Match(strings.ToLower(pattern), strings.ToLower(text))
	return like
}

// filteredPage is page for those that the request's filter selects.
func (c *call) filteredPage(paths []string, has hasFunc) (Object, error) {
	paths, err := c.selected(paths, c.query.Get("filter"), has)
	if err != nil {
		return nil, err
	}
	return c.page(paths)
}

// selected applies a filter in the standard APIs' language (AIP-160), where OR binds tighter than AND.
func (s *Server) selected(paths []string, filter string, has hasFunc) ([]string, error) {
	if filter == "" {
		return paths, nil
	}
	parser := filterParser{filterToken.FindAllString(filter, -1), has}
	holds := parser.all()
	if len(parser.tokens) > 0 {
		return nil, invalid("Invalid filter: %s", filter)
	}
	return slices.DeleteFunc(paths, func(at string) bool {
		object, _ := s.get(at)
		return !holds(object)
	}), nil
}

var filterToken = regexp.MustCompile(`"(?:\\.|[^"\\])*"|[<>!]=|[()<>=:]|[^\s()<>=!:"]+`)

type filterParser struct {
	tokens []string
	has    hasFunc
}

type objectTest func(Object) bool

func (p *filterParser) take(wanted ...string) string {
	if len(p.tokens) == 0 || len(wanted) > 0 && !slices.Contains(wanted, p.tokens[0]) {
		return ""
	}
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token
}

func (p *filterParser) all() objectTest {
	first := p.either()
	if p.take("AND"); len(p.tokens) == 0 || p.tokens[0] == ")" {
		return first
	}
	rest := p.all()
	return func(o Object) bool { return first(o) && rest(o) }
}

func (p *filterParser) either() objectTest {
	first := p.term()
	if p.take("OR") == "" {
		return first
	}
	rest := p.either()
	return func(o Object) bool { return first(o) || rest(o) }
}

func (p *filterParser) term() objectTest {
	if p.take("NOT") != "" {
		inner := p.term()
		return func(o Object) bool { return !inner(o) }
	}
	if p.take("(") != "" {
		defer p.take(")")
		return p.all()
	}
	key, operator := p.take(), p.take(":", "=", "!=", "<", "<=", ">", ">=")
	if operator == "" {
		return func(o Object) bool { return hasPart(encode(o), strings.Trim(key, `"`)) }
	}
	operand := strings.Trim(p.take(), `"`)
	return func(o Object) bool {
		text, found := fieldText(o, key)
		order := cmp.Or(cmp.Compare(severityRank(text), severityRank(operand)), strings.Compare(text, operand))
		switch operator {
		case ":":
			return found && p.has(text, operand)
		case "=":
			return found && strings.EqualFold(text, operand)
		case "!=":
			return !strings.EqualFold(text, operand)
		}
		return found && (order == 0 && len(operator) == 2 || order < 0 && operator[0] == '<' || order > 0 && operator[0] == '>')
	}
}

func fieldText(object Object, key string) (string, bool) {
	name, below, nested := strings.Cut(key, ".")
	if nested {
		return fieldText(child(object, camelCase(name)), below)
	}
	for _, spelling := range []string{name, camelCase(name)} {
		if value, found := object[spelling]; found {
			return fmt.Sprint(value), true
		}
	}
	return "", false
}

// severityRank orders the one enumeration that filters compare by size.
func severityRank(text string) int {
	return slices.Index([]string{"DEBUG", "INFO", "NOTICE", "WARNING", "ERROR", "CRITICAL", "ALERT", "EMERGENCY"}, text)
}
