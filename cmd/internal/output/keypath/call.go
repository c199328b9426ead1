package keypath

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// Call is a transform as written. A transform declares its parameters by asking for each in order.
type Call struct {
	Name  string
	Scope *Scope

	args       []string // those that no parameter has taken yet
	positional []string
	weight     int // how many other transforms it runs
	mapDepth   int
	apply      Func
	reads      *Fields // nil when it may read all of its input
	readsRow   bool
	err        error
}

func (c *Call) bind() {
	for _, family := range c.Scope.Transforms {
		if c.apply = family(c); c.apply != nil {
			if len(c.args) > 0 {
				c.Fail("unexpected argument %q", c.args[0])
			}
			return
		}
	}
	c.Fail("no such transform, or one that is %w", value.ErrUnsupported)
}

// Fail rejects the call.
func (c *Call) Fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

// Check rejects the call if err is not nil.
func (c *Call) Check(err error) {
	if c.err == nil {
		c.err = err
	}
}

// Reads declares that the transform looks at no other fields of its input.
func (c *Call) Reads(fields Fields) { c.reads = &fields }

// ReadsAll takes back what Reads or Keys declared.
func (c *Call) ReadsAll() { c.reads = nil }

// ReadsNames is Reads for fields that are known by name.
func (c *Call) ReadsNames(names ...string) { c.Reads(Fields{names: names}) }

// ReadsRow declares that the transform gets the whole resource, where that is known, for its URL.
func (c *Call) ReadsRow() {
	c.readsRow = true
	c.ReadsNames()
}

// Untitled keeps the arguments out of a column's heading.
func (c *Call) Untitled() { c.positional = nil }

// Rest takes all remaining arguments, "=" and all.
func (c *Call) Rest() []string {
	rest := c.args
	c.args, c.positional = nil, append(c.positional, rest...)
	return rest
}

func (*Call) isNamed(arg string) bool { return strings.Contains(arg, "=") }

// Optional takes the next positional argument, or else name=value.
func (c *Call) Optional(name string) (text string, given bool) {
	if i := slices.IndexFunc(c.args, func(arg string) bool { return !c.isNamed(arg) }); i >= 0 {
		text = c.args[i]
		c.args, c.positional = slices.Delete(c.args, i, i+1), append(c.positional, text)
		return text, true
	}
	c.args = slices.DeleteFunc(c.args, func(arg string) bool {
		rest, found := strings.CutPrefix(arg, name+"=")
		if found {
			text, given = rest, true
		}
		return found
	})
	return text, given
}

// Text is an optional argument, or the fallback.
func (c *Call) Text(name, fallback string) string {
	if text, given := c.Optional(name); given {
		return text
	}
	return fallback
}

// Required is an argument that must be given.
func (c *Call) Required(name string) string {
	text, given := c.Optional(name)
	if !given {
		c.Fail("the argument %q is missing", name)
	}
	return text
}

// Undefined is the usual parameter for what to return when there is no answer.
func (c *Call) Undefined() value.Value { return value.Text(c.Text("undefined", "")) }

// Flag is an optional argument that is true or false.
func (c *Call) Flag(name string, fallback bool) bool {
	text, given := c.Optional(name)
	if !given {
		return fallback
	}
	if number, ok := value.Text(text).Number(); ok {
		return number.Truthy()
	}
	return text != "" && !strings.EqualFold(text, "false")
}

// Key reads an argument as a key.
func (c *Call) Key(text string) Key {
	key, err := ParseKey(text)
	c.Check(err)
	return key
}

// Keys takes all remaining arguments as keys into the input, which is all that the transform reads.
func (c *Call) Keys() []Key {
	var keys []Key
	var fields Fields
	for _, text := range c.Rest() {
		keys = append(keys, c.Key(text))
		fields.Add(keys[len(keys)-1], nil)
	}
	c.Reads(fields)
	return keys
}

// Column is a key with the transforms after it.
type Column struct {
	Key   Key
	Chain *Chain
}

// Columns reads arguments that are keys with transforms of their own.
func (c *Call) Columns(args []string) (keys []Column) {
	const maxNesting = 4
	scope := *c.Scope
	if scope.nesting++; scope.nesting > maxNesting {
		c.Fail("formats nest deeper than the limit of %d", maxNesting)
		return nil
	}
	var fields Fields
	for _, arg := range args {
		lexer := NewLexer(arg, &scope)
		key, alias := lexer.Key()
		key, chain := lexer.Chain(key)
		if lexer.SkipSpace() {
			lexer.Fail(lexer.Position(), "expected the end of the key")
		}
		if c.Check(lexer.Err()); scope.Lend != nil {
			chain = scope.Lend(key, alias, chain)
		}
		c.weight += chain.Len()
		fields.Add(key, chain)
		keys = append(keys, Column{key, chain})
	}
	c.Reads(fields)
	return keys
}
