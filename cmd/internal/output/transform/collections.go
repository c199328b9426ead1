package transform

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/keypath"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// join is strings.Join within the size limit.
func join(parts []string, separator string) (value.Value, error) {
	size := len(parts) * len(separator)
	for _, part := range parts {
		size += len(part)
	}
	if err := keypath.CheckSize(size); err != nil {
		return value.Value{}, err
	}
	return value.Text(strings.Join(parts, separator)), nil
}

// listOf is value.ListOf within the size limit.
func listOf(items []value.Value) (value.Value, error) {
	size := 0
	for _, item := range items {
		size += item.Size()
	}
	if err := keypath.CheckSize(size); err != nil {
		return value.Value{}, err
	}
	return value.ListOf(items), nil
}

func elementStrings(v value.Value) []string {
	var parts []string
	for element := range v.Elements {
		parts = append(parts, element.String())
	}
	return parts
}

func joinElements(c *keypath.Call) keypath.Func {
	separator, undefined := c.Text("sep", "/"), c.Undefined()
	return func(v value.Value) (value.Value, error) {
		joined, err := join(elementStrings(v), separator)
		return joined.Or(undefined), err
	}
}

// joiner holds the parameters of list() and flatten().
type joiner struct {
	show      string
	undefined value.Value
	separator string
}

func (j joiner) list(v value.Value) (value.Value, error) {
	if v.IsScalar() {
		return v.Or(j.undefined), nil
	}
	return j.join(v, func(inner value.Value) (value.Value, error) { return inner, nil })
}

func (j joiner) flatten(v value.Value) (value.Value, error) {
	switch {
	case v.IsScalar() || !v.Truthy():
		return v.Or(j.undefined), nil
	case v.Kind() == value.List && v.First().IsScalar():
		return j.list(v)
	case v.Kind() == value.List:
		return j.join(v, j.flatten)
	}
	joined, err := j.join(v, j.flatten)
	return joined.Or(j.undefined), err
}

func (j joiner) join(v value.Value, inner keypath.Func) (value.Value, error) {
	members := v.AppendSorted(nil)
	for item := range v.Items {
		members = append(members, value.Member{Value: item})
	}
	parts, size := make([]string, len(members)), 0
	for i, member := range members {
		shown, err := inner(member.Value)
		if size += shown.Size(); err != nil || size > keypath.MaxResult {
			return v, errors.Join(err, keypath.CheckSize(size))
		}
		switch {
		case v.Kind() == value.List || j.show == "values":
			parts[i] = shown.String()
		case j.show == "keys":
			parts[i] = member.Name
		default:
			parts[i] = member.Name + "=" + shown.String()
		}
	}
	return join(parts, j.separator)
}

func count(v value.Value) value.Value {
	var names []string
	counts := map[string]int{}
	for element := range v.Elements {
		if !element.IsScalar() {
			return value.MapOf(nil)
		}
		name := element.String()
		if counts[name]++; counts[name] == 1 {
			names = append(names, name)
		}
	}
	members := make([]value.Member, len(names))
	for i, name := range names {
		members[i] = value.Member{Name: name, Value: value.Integer(counts[name])}
	}
	return value.MapOf(members)
}

func extract(keys []keypath.Key) keypath.Func {
	return func(v value.Value) (value.Value, error) {
		var found []value.Value
		for _, key := range keys {
			if field := key.Get(v); field.Truthy() {
				found = append(found, field)
			}
		}
		return listOf(found)
	}
}

func firstOf(keys []keypath.Key) keypath.Func {
	return total(func(v value.Value) value.Value {
		for _, key := range keys {
			if field := key.Get(v); !field.IsNull() {
				return field
			}
		}
		return value.Text("")
	})
}

func group(c *keypath.Call) keypath.Func {
	keys := c.Keys()
	c.ReadsAll() // the keys apply to the items
	return func(v value.Value) (value.Value, error) {
		if !v.Truthy() {
			return value.Text("[]"), nil
		}
		if !v.Iterable() {
			return v, fmt.Errorf("%w: it needs a list", value.ErrWrongType)
		}
		var text []byte
		for item := range v.Elements {
			text = append(text, " ["...)
			if len(keys) == 0 {
				text = append(text, item.String()...)
			}
			for i, key := range keys {
				text = append(text, [...]string{"", ": ", ", "}[min(i, 2)]...)
				if field := key.Get(item); !field.IsNull() {
					text = append(text, field.String()...)
				}
				if err := keypath.CheckSize(len(text)); err != nil {
					return v, err
				}
			}
			text = append(text, ']')
		}
		return value.Text(string(text[1:])), nil
	}
}

func notNull(v value.Value) value.Value {
	return value.ListOf(slices.DeleteFunc(slices.Collect(v.Elements), value.Value.IsNull))
}

func sortBy(key keypath.Key) keypath.Func {
	return func(v value.Value) (value.Value, error) {
		sortable := v.Iterable() || !v.Truthy()
		items := slices.SortedStableFunc(v.Elements, func(a, b value.Value) int {
			order, ordered := value.Compare(key.Get(a), key.Get(b))
			sortable = sortable && ordered
			return order
		})
		if !sortable {
			return v, fmt.Errorf("%w: it needs a list of strings or of numbers, or a key that gives one for every item", value.ErrWrongType)
		}
		return value.ListOf(items), nil
	}
}

// slice is Python's start:stop:step.
func slice(c *keypath.Call) keypath.Func {
	text, undefined := c.Text("op", ":"), c.Undefined()
	var bounds [3]struct {
		n     int
		given bool
	}
	parts := strings.Split(text, ":")
	if len(parts) > len(bounds) || strings.TrimSpace(text) == "" {
		return constant(undefined)
	}
	for i, part := range parts {
		if bounds[i].n, bounds[i].given = parseInt(part); !bounds[i].given && strings.TrimSpace(part) != "" {
			return constant(undefined)
		}
	}
	start, stop, step := bounds[0], bounds[1], bounds[2]
	if len(parts) == 1 {
		stop.n, stop.given = start.n+1, start.n != -1
	}
	if !step.given {
		step.n = 1
	}
	return total(func(v value.Value) value.Value {
		if v.Kind() == value.Map || step.n == 0 {
			return undefined
		}
		items := slices.Collect(v.Elements)
		first, end, stride := 0, len(items), step.n
		place := func(n int) int { // counted in the direction of travel
			if n < 0 {
				n += len(items)
			}
			if step.n < 0 {
				n = len(items) - 1 - n
			}
			return min(max(n, 0), len(items))
		}
		if start.given {
			first = place(start.n)
		}
		if stop.given {
			end = place(stop.n)
		}
		if step.n < 0 {
			slices.Reverse(items)
			stride = -max(stride, -len(items))
		}
		var picked []value.Value
		for i := first; i < end; i += min(stride, len(items)) {
			picked = append(picked, items[i])
		}
		return value.ListOf(picked).Or(undefined)
	})
}

// synthesize builds a list of maps, one from each argument: (name:literal, name=key, key).
func synthesize(c *keypath.Call) keypath.Func {
	type part struct {
		name    string
		key     keypath.Key
		literal value.Value
	}
	var schemas [][]part
	for _, arg := range c.Rest() {
		lexer := keypath.NewLexer(arg, &keypath.Scope{})
		lexer.Expect("(")
		var schema []part
		for _, text := range lexer.Args(",") {
			if name, literal, found := strings.Cut(text, ":"); found {
				schema = append(schema, part{name: name, literal: value.Text(literal)})
			} else if name, key, found := strings.Cut(text, "="); found {
				schema = append(schema, part{name: name, key: c.Key(key)})
			} else {
				schema = append(schema, part{key: c.Key(text)})
			}
		}
		c.Check(lexer.Err())
		schemas = append(schemas, schema)
	}
	c.Untitled()
	return func(v value.Value) (value.Value, error) {
		rows, size := make([]value.Value, len(schemas)), 0
		for i, schema := range schemas {
			var members []value.Member
			for _, part := range schema {
				field := part.literal
				if len(part.key) > 0 {
					field = part.key.Get(v)
				}
				if size += field.Size(); size > keypath.MaxResult {
					return v, keypath.CheckSize(size)
				}
				if part.name != "" {
					members = value.Set(members, part.name, field)
					continue
				}
				for name, member := range field.Members {
					members = value.Set(members, name, member)
				}
			}
			rows[i] = value.MapOf(members)
		}
		return value.ListOf(rows), nil
	}
}
