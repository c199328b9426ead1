// Package transform has the functions that a format or filter can apply to a key, such as basename().
package transform

import (
	"errors"

	"github.com/gcops/gcops/cmd/internal/output/keypath"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// General is the transforms that every command has. filter() lives with the language that its
// argument is written in.
func General(c *keypath.Call) keypath.Func {
	switch c.Name {
	case "basename":
		undefined := c.Undefined()
		return total(func(v value.Value) value.Value { return basename(v, undefined) })
	case "collection":
		return constant(c.Undefined())
	case "color":
		c.Rest()
		return total(func(v value.Value) value.Value { return value.Text(v.String()) })
	case "count":
		return total(count)
	case "date":
		return date(c)
	case "decode":
		return decode(c)
	case "duration":
		return duration(c)
	case "encode":
		return encode(c)
	case "enum": // no command here defines an enumeration
		c.Required("enums")
		c.Flag("inverse", false)
		return constant(c.Undefined())
	case "error", "fatal":
		return raise(c)
	case "extract":
		return extract(c.Keys())
	case "firstof":
		return firstOf(c.Keys())
	case "flatten":
		return joiner{c.Text("show", ""), c.Undefined(), c.Text("separator", ",")}.flatten
	case "float":
		return float(c)
	case "format":
		return fillTemplate(c)
	case "group":
		return group(c)
	case "iso":
		return iso(c)
	case "join":
		return joinElements(c)
	case "len":
		return total(func(v value.Value) value.Value { return value.Integer(v.Len()) })
	case "list":
		return joiner{c.Text("show", ""), c.Undefined(), c.Text("separator", ",")}.list
	case "lower", "upper":
		return changeCase(c.Name == "upper")
	case "notnull":
		return total(notNull)
	case "regex":
		return matchRegex(c)
	case "resolution":
		return resolution(c)
	case "scope":
		return scope(c.Rest())
	case "segment":
		return segment(c)
	case "size":
		return size(c)
	case "slice":
		return slice(c)
	case "sort":
		return sortBy(c.Key(c.Text("attr", "")))
	case "split":
		return split(c)
	case "sub":
		return substitute(c)
	case "synthesize":
		return synthesize(c)
	case "trailoff":
		return trailOff(c)
	case "uri":
		return uri(c)
	case "yesno":
		return yesNo(c)
	}
	return nil
}

func constant(result value.Value) keypath.Func {
	return total(func(value.Value) value.Value { return result })
}

func raise(c *keypath.Call) keypath.Func {
	message, given := c.Optional("message")
	return func(v value.Value) (value.Value, error) {
		if given {
			return v, errors.New(message)
		}
		return v, errors.New(v.Repr())
	}
}

func yesNo(c *keypath.Call) keypath.Func {
	yes, replaces := c.Optional("yes")
	no := value.Text(c.Text("no", "No"))
	return total(func(v value.Value) value.Value {
		if replaces && v.Truthy() {
			return value.Text(yes)
		}
		return v.Or(no)
	})
}

// total adapts a transform that cannot fail.
func total(f func(value.Value) value.Value) keypath.Func {
	return func(v value.Value) (value.Value, error) { return f(v), nil }
}
