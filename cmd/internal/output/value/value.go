// Package value is the data that expressions work on. gcloud is written in Python and its output
// shows it, so a Value has Python's truth, ordering and spelling. Lists and maps stay JSON text
// and are read on demand.
package value

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Kind is a value's type.
type Kind uint8

// The kinds are JSON's, with numbers split as Python splits them, and the result of decode().
const (
	Null Kind = iota
	Bool
	Int
	Float
	String
	Bytes
	List
	Map
)

// Value is one immutable value. The zero Value is null, which is also what a missing key gives.
type Value struct {
	text    string // a string's content, or any other kind's JSON
	index   *Index
	kind    Kind
	escaped bool // text is a string's content as JSON spells it
}

// Member is one entry of a map.
type Member struct {
	Name  string
	Value Value
}

// Text makes a string.
func Text(text string) Value { return Value{kind: String, text: text} }

// Binary makes a byte string.
func Binary(data string) Value { return Value{kind: Bytes, text: data} }

// Integer makes an integer.
func Integer(n int) Value { return Value{kind: Int, text: strconv.Itoa(n)} }

// ListOf makes a list.
func ListOf(items []Value) Value {
	size := len("[]")
	for _, item := range items {
		size += len(item.text) + len("null,")
	}
	json := append(make([]byte, 0, size), '[')
	for i, item := range items {
		if i > 0 {
			json = append(json, ',')
		}
		json = item.AppendJSON(json)
	}
	return Value{kind: List, text: string(append(json, ']'))}
}

// MapOf makes a map whose members keep their order.
func MapOf(members []Member) Value {
	size := len("{}")
	for _, member := range members {
		size += len(member.Name) + len(member.Value.text) + len(`"":null,`)
	}
	json := append(make([]byte, 0, size), '{')
	for i, member := range members {
		if i > 0 {
			json = append(json, ',')
		}
		json = member.Value.AppendJSON(append(AppendQuoted(json, member.Name), ':'))
	}
	return Value{kind: Map, text: string(append(json, '}'))}
}

// Set replaces the member of that name, or adds it at the end.
func Set(members []Member, name string, v Value) []Member {
	if i := slices.IndexFunc(members, func(m Member) bool { return m.Name == name }); i >= 0 {
		members[i].Value = v
		return members
	}
	return append(members, Member{name, v})
}

// Kind is the value's type.
func (v Value) Kind() Kind { return v.kind }

// IsNull reports whether the value is null or missing.
func (v Value) IsNull() bool { return v.kind == Null }

// IsNumber reports whether the value counts as a number, which booleans do.
func (v Value) IsNumber() bool { return v.kind == Bool || v.kind == Int || v.kind == Float }

// IsScalar reports whether the value is neither a list nor a map.
func (v Value) IsScalar() bool { return v.kind != List && v.kind != Map }

// Size is about how many bytes the value takes.
func (v Value) Size() int { return len(v.text) }

// Clone copies the value, so that keeping it does not keep the page that it came from.
func (v Value) Clone() Value {
	return Value{kind: v.kind, escaped: v.escaped, text: strings.Clone(v.text)}
}

// Text is the content of a string or of bytes, and "" for every other kind.
func (v Value) Text() string {
	switch {
	case v.escaped:
		return unescape(v.text)
	case v.kind == String || v.kind == Bytes:
		return v.text
	}
	return ""
}

// Truthy is false for null, false, zero and everything empty.
func (v Value) Truthy() bool {
	switch v.kind {
	case Bool, Int, Float:
		return v.Float() != 0
	case List, Map:
		return len(skipSeparators(v.text[1:])) > 1
	default:
		return v.text != ""
	}
}

// Or is v, or fallback when v is not truthy.
func (v Value) Or(fallback Value) Value {
	if v.Truthy() {
		return v
	}
	return fallback
}

// Len counts characters, items or members. It is 0 for the other kinds.
func (v Value) Len() (n int) {
	switch v.kind {
	case String:
		return utf8.RuneCountInString(v.Text())
	case Bytes:
		return len(v.text)
	}
	for range v.Elements {
		n++
	}
	return n
}

// Iterable reports whether Elements has a meaning for the value.
func (v Value) Iterable() bool { return v.kind >= String }

// Elements yields a list's items, a map's names, a string's characters or the numbers in bytes.
func (v Value) Elements(yield func(Value) bool) {
	switch v.kind {
	case List:
		v.Items(yield)
	case Map:
		v.Members(func(name string, _ Value) bool { return yield(Text(name)) })
	case String:
		for _, r := range v.Text() {
			if !yield(Text(string(r))) {
				return
			}
		}
	case Bytes:
		for i := range len(v.text) {
			if !yield(Integer(int(v.text[i]))) {
				return
			}
		}
	}
}

// First is a list's first item, or null.
func (v Value) First() Value {
	for item := range v.Items {
		return item
	}
	return Value{}
}

// Field is the member with exactly this name, or null.
func (v Value) Field(name string) Value {
	field, _ := v.Lookup(name)
	return field
}

// AppendMembers appends a map's members in the order that they were written.
func (v Value) AppendMembers(members []Member) []Member {
	for name, member := range v.Members {
		members = append(members, Member{name, member})
	}
	return members
}

// AppendSorted appends a map's members in the order of their names.
func (v Value) AppendSorted(members []Member) []Member {
	start := len(members)
	members = v.AppendMembers(members)
	slices.SortFunc(members[start:], func(a, b Member) int { return strings.Compare(a.Name, b.Name) })
	return members
}
