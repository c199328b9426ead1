package keypath

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gcops/gcops/cmd/internal/output/calendar"
	"github.com/gcops/gcops/cmd/internal/output/regex"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

// Func is a transform with its arguments already bound.
type Func func(value.Value) (value.Value, error)

// Transforms is a family of transforms. It binds a call, or returns nil for a name that it lacks.
type Transforms func(*Call) Func

// Scope is what the names in an expression can refer to.
type Scope struct {
	Transforms []Transforms // the first family that knows a name wins
	Aliases    map[string]Key
	Lend       func(key Key, alias string, written *Chain) *Chain // for the keys in format(); may be nil
	Clock      calendar.Clock
	Patterns   *regex.Compiler // made on first use, unless scopes are to share one

	nesting int // of format() in format()
}

// Chain is the transforms after a key. A nil Chain changes nothing.
type Chain struct {
	calls  []*Call
	Always bool // always() came first
}

func (c *Chain) steps() []*Call {
	if c == nil {
		return nil
	}
	return c.calls
}

// Then is this chain followed by another.
func (c *Chain) Then(next *Chain) *Chain {
	return &Chain{calls: slices.Concat(c.calls, next.steps()), Always: c.Always}
}

// Words are what a column with no key takes its heading from.
func (c *Chain) Words() []string {
	if len(c.calls) == 0 {
		return nil
	}
	return append([]string{c.calls[len(c.calls)-1].Name}, c.calls[0].positional...)
}

// Len counts the transforms, with those inside format(). Labels let a short chain stand for many.
func (c *Chain) Len() (n int) {
	for _, call := range c.steps() {
		n += 1 + call.weight
	}
	return n
}

// Apply transforms v. Where the whole resource is known, row holds it, for uri().
func (c *Chain) Apply(v, row value.Value) (value.Value, error) {
	for _, call := range c.steps() {
		if call.readsRow && !row.IsNull() {
			v = row
		}
		var err error
		switch {
		case call.mapDepth == 0, v.Kind() != value.List && v.Truthy():
			v, err = call.apply(v)
		case v.Kind() == value.List:
			v, err = call.applyToItems(v)
		}
		if err == nil {
			err = CheckSize(v.Size())
		}
		if err != nil {
			return v, fmt.Errorf("%s(): %w", call.Name, err)
		}
	}
	return v, nil
}

func (c *Call) applyToItems(list value.Value) (value.Value, error) {
	items := slices.Collect(list.Items)
	for range c.mapDepth - 1 {
		if slices.ContainsFunc(items, func(item value.Value) bool { return !item.Iterable() }) {
			break
		}
		var inner []value.Value
		for _, item := range items {
			inner = slices.AppendSeq(inner, item.Elements)
		}
		items = inner
	}
	size := 0
	for i, item := range items {
		var err error
		if items[i], err = c.apply(item); err != nil {
			return list, err
		}
		if size += items[i].Size(); size > MaxResult {
			return list, CheckSize(size)
		}
	}
	return value.ListOf(items), nil
}

// Chain reads the transforms after a key, if any, and returns the key without the first one's name.
func (l *Lexer) Chain(key Key) (Key, *Chain) {
	if !l.Accept("(") {
		return key, nil
	}
	if len(key) == 0 || key[len(key)-1].Kind != NameStep {
		l.Fail(l.position-1, "expected the name of a transform")
		return key, nil
	}
	chain, name, mapDepth := &Chain{}, key[len(key)-1].Name, 0
	for {
		start := max(l.position-1-len([]rune(name)), 0)
		if l.stars > 0 {
			mapDepth = min(l.stars, MaxDepth)
		}
		call := &Call{Name: name, Scope: l.scope, args: l.Args(","), mapDepth: mapDepth}
		switch {
		case len(l.scope.Transforms) == 0:
			call.Fail("transforms cannot be used here")
		case name == "always":
			chain.Always = chain.Always || len(chain.calls) == 0
		case name == "map":
			mapDepth = call.mapArgument()
		case name == "if":
			call.Fail("%w; choose the columns in the script instead", value.ErrUnsupported)
		case l.err == nil:
			call.bind()
			chain.calls = append(chain.calls, call)
			if name != "synthesize" {
				mapDepth = 0
			}
		}
		if chain.Len() > MaxDepth {
			call.Fail("more than the limit of %d transforms for one key", MaxDepth)
		}
		if call.err != nil {
			l.Fail(start, "%s(): %w", name, call.err)
		}
		if !l.Accept(".") {
			return key[:len(key)-1], chain
		}
		start = l.position
		next, _ := l.Key()
		if len(next) != 1 || !l.Accept("(") {
			l.Fail(start, "expected a transform; only a transform can follow one")
			return key, nil
		}
		name = next[0].Name
	}
}

func (c *Call) mapArgument() int {
	if len(c.args) == 0 || c.isNamed(c.args[0]) {
		return 1
	}
	depth, err := strconv.Atoi(c.args[0])
	if err != nil || depth < 0 || depth > MaxDepth {
		c.Fail("the depth must be a number from 0 to %d", MaxDepth)
	}
	return depth
}
