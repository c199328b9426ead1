package format

import (
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

const (
	maxKeyParts = 1000 // names and subscripts in all keys together
	maxNesting  = 4    // formats inside :format=
)

// parser reads any sequence of NAME, [OPTIONS], (COLUMNS) and :(COLUMNS).
type parser struct {
	*keypath.Lexer
	format     *Format
	projection *projection
	named      bool // a name came last, so the columns before it only lend
}

func (p *parser) parse(expression string) error {
	p.Lexer = keypath.NewLexer(expression, &p.projection.scope)
	amending := false
	for p.SkipSpace() {
		switch {
		case p.Accept("("):
			if !amending {
				p.named = false
				p.projection.reset()
			}
			p.columns(amending)
			amending = false
		case p.Accept("["):
			p.options()
		case p.Accept(":"):
			amending = true
		default:
			p.name()
		}
	}
	return p.Err()
}

func (p *parser) name() {
	start := p.Position()
	name := p.Token(":([").Text
	if !slices.Contains(printerNames(), name) {
		p.Fail(start, "the format %q is %w; use one of %s", name, value.ErrUnsupported, strings.Join(printerNames(), ", "))
	}
	if p.format.name != "" {
		clear(p.format.options)
	}
	p.format.name, p.named = name, true
}

func (p *parser) options() {
	for p.Err() == nil {
		if name := p.Token("=,])").Text; name != "" {
			setting := keypath.Token{Text: "1"}
			if p.Accept("=") {
				start := p.Position()
				setting = p.Token(",])")
				setting.Text = strings.ReplaceAll(strings.ReplaceAll(setting.Text, `\n`, "\n"), `\t`, "\t")
				if name == "pad" || name == "width" || name == "margin" {
					p.number(setting, start)
				}
			}
			opposite, negative := strings.CutPrefix(name, "no-")
			if !negative {
				opposite = "no-" + name
			}
			delete(p.format.options, opposite)
			p.format.options[name] = setting
		}
		if p.Accept("]") {
			return
		}
		if !p.Accept(",") {
			p.Fail(p.Position(), `expected "," or "]"`)
		}
	}
}

func (p *parser) number(token keypath.Token, position int) int {
	n, ok := token.Int()
	if !ok || n < -keypath.MaxWidth || n > keypath.MaxWidth {
		p.Fail(position, "expected a whole number up to %d", keypath.MaxWidth)
	}
	return n
}

// columns reads a projection. One that amends changes the attributes of keys and adds no
// visible column.
func (p *parser) columns(amending bool) {
	p.count(1, p.Position())
	var sorted []*attributes
	for closed := p.Accept(")"); !closed && p.Err() == nil; {
		if column, ordered := p.column(amending); ordered && amending {
			sorted = append(sorted, column)
		}
		p.SkipSpace()
		if closed = p.Accept(")"); !closed && !p.Accept(",") {
			p.Fail(p.Position(), `expected "," or ")"`)
		}
	}
	p.projection.sortFirst(sorted)
}

func (p *parser) count(keyParts, position int) {
	total := p.projection.context.keyParts
	if *total += keyParts; *total > maxKeyParts {
		p.Fail(position, "the keys have more than the limit of %d parts", maxKeyParts)
	}
}

func (p *parser) column(amending bool) (column *attributes, ordered bool) {
	start := p.Position()
	key, alias := p.Key()
	key, chain := p.Chain(key)
	p.count(max(len(key), 1), start)
	written := &attributes{}
	if alias != "" && (!amending || len(key) == 0) {
		*written = *p.projection.aliases[alias]
	}
	switch {
	case chain == nil:
	case written.transform.chain != nil:
		if written.transform.chain = written.transform.chain.Then(chain); written.transform.chain.Len() > keypath.MaxDepth {
			p.Fail(start, "more than the limit of %d transforms for one key", keypath.MaxDepth)
		}
	default:
		written.transform = transform{chain, p.projection.generation}
	}
	p.SkipSpace()
	for p.Accept(":") {
		p.attribute(key, written)
	}
	if p.Err() != nil {
		return nil, false
	}
	if written.label == nil && len(key) == 0 && chain != nil {
		written.label = new(p.projection.heading(written.transform.chain.Words()))
	}
	return p.projection.add(key, written, amending), written.order != nil
}

func (p *parser) attribute(key keypath.Key, a *attributes) {
	start := p.Position()
	name := p.Token("=:,)").Text
	if !p.Accept("=") {
		switch flag, off := strings.CutPrefix(name, "no-"); flag {
		case "optional":
			a.optional = new(!off)
		case "reverse":
			a.reverse = new(!off)
		case "wrap":
			if a.wrap = new(defaultWrapWidth); off {
				a.wrap = new(0)
			}
		default:
			p.Fail(start, "expected optional, reverse, wrap, or an attribute with a value, such as label=NAME")
		}
		return
	}
	position, setting := p.Position(), p.Token(":,)")
	switch name {
	case "alias":
		if setting.Text == "" {
			p.Fail(position, "expected a name")
		}
		p.projection.alias(setting.Text, key, a)
	case "align":
		if a.align = alignment(setting.Text); a.align != left && a.align != center && a.align != right {
			p.Fail(position, "expected left, center or right")
		}
	case "format":
		a.subformat = p.subformat(setting.Text, position)
	case "label":
		a.label = &setting.Text
	case "sort":
		a.order = new(p.number(setting, position))
	case "width":
		a.width = new(p.number(setting, position))
	case "wrap":
		a.wrap = new(p.number(setting, position))
	default:
		p.Fail(start, "%q takes no value or is not an attribute; use alias, align, format, label, sort, width or wrap", name)
	}
}

func (p *parser) subformat(expression string, position int) *Format {
	context := p.projection.context
	if context.depth++; context.depth > maxNesting {
		p.Fail(position, "formats nest deeper than the limit of %d", maxNesting)
	}
	if expression == "" || p.Err() != nil {
		return nil
	}
	inner, err := compile(context, expression)
	if err != nil {
		p.Fail(position, "%w", err)
	}
	return inner
}
