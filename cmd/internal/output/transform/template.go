package transform

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/keypath"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// fillTemplate is format(TEMPLATE, KEY...). With no keys, the arguments are the value or its items.
func fillTemplate(c *keypath.Call) keypath.Func {
	args := c.Rest()
	if len(args) == 0 {
		c.Fail("expected a template")
		args = []string{""}
	}
	t, err := parseTemplate(args[0])
	c.Check(err)
	if len(args) == 1 {
		return func(v value.Value) (value.Value, error) {
			if v.Kind() == value.List {
				return t.fill(slices.Collect(v.Items))
			}
			return t.fill([]value.Value{v.Or(value.Text(""))})
		}
	}
	keys := c.Columns(args[1:])
	return func(v value.Value) (value.Value, error) {
		arguments, size := make([]value.Value, len(keys)), 0
		for i, k := range keys {
			argument, err := k.Chain.Apply(k.Key.Get(v), v)
			if size += argument.Size(); err != nil || size > keypath.MaxResult {
				return v, cmp.Or(err, keypath.CheckSize(size))
			}
			arguments[i] = argument
		}
		return t.fill(arguments)
	}
}

// template is a compiled Python format string, such as "{0}:{1:>5}".
type template []placeholder

type placeholder struct {
	before     string
	argument   int // -1 after the last placeholder
	subscripts keypath.Key
	convert    func(value.Value) string
	spec       spec
}

func parseTemplate(text string) (template, error) {
	var compiled template
	var literal []byte
	automatic := 0
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case c != '{' && c != '}':
			literal = append(literal, c)
		case i+1 < len(text) && text[i+1] == c:
			literal, i = append(literal, c), i+1
		default:
			field, _, closed := strings.Cut(text[i+1:], "}")
			if c == '}' || !closed {
				return nil, fmt.Errorf("unmatched %q; double it to print it", c)
			}
			next, err := parsePlaceholder(field)
			if err != nil {
				return nil, fmt.Errorf("{%s}: %w", field, err)
			}
			if next.argument < 0 {
				next.argument, automatic = automatic, automatic+1
			}
			next.before, literal, i = string(literal), nil, i+1+len(field)
			compiled = append(compiled, next)
		}
	}
	if automatic != 0 && automatic != len(compiled) {
		return nil, errors.New("number all of the placeholders or none")
	}
	return append(compiled, placeholder{before: string(literal), argument: -1}), nil
}

func parsePlaceholder(field string) (p placeholder, err error) {
	field, specText, _ := strings.Cut(field, ":")
	field, conversion, _ := strings.Cut(field, "!")
	switch conversion {
	case "":
	case "s":
		p.convert = value.Value.String
	case "r":
		p.convert = value.Value.Repr
	default:
		return p, errors.New("the conversion must be !s or !r")
	}
	parts := strings.Split(field, "[")
	p.argument = -1
	if parts[0] != "" {
		if p.argument, err = strconv.Atoi(parts[0]); err != nil || p.argument < 0 {
			return p, errors.New("a placeholder holds the number of an argument")
		}
	}
	for _, part := range parts[1:] {
		name, closed := strings.CutSuffix(part, "]")
		if !closed {
			return p, errors.New(`expected "]"`)
		}
		step := keypath.Step{Name: name}
		if index, err := strconv.Atoi(name); err == nil {
			step = keypath.Step{Kind: keypath.IndexStep, Index: index}
		}
		p.subscripts = append(p.subscripts, step)
	}
	p.spec, err = parseSpec(specText)
	return p, err
}

func (t template) fill(arguments []value.Value) (value.Value, error) {
	var text []byte
	for _, p := range t {
		text = append(text, p.before...)
		if p.argument < 0 {
			break
		}
		if p.argument >= len(arguments) {
			return value.Value{}, fmt.Errorf("there is no argument {%d}", p.argument)
		}
		v := p.subscripts.Get(arguments[p.argument])
		if p.convert != nil {
			v = value.Text(p.convert(v))
		}
		field, err := p.spec.format(v)
		if err = cmp.Or(err, keypath.CheckSize(len(text)+len(field))); err != nil {
			return value.Value{}, err
		}
		text = append(text, field...)
	}
	return value.Text(string(text)), nil
}
