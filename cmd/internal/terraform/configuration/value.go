package configuration

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/gcops/gcops/cmd/internal/cli"
)

// value is what an expression is known to be: a Text, a list or an object. nil is null.
// cty's values will not do, since one unknown part makes the whole string unknown, and they forget where they were written.
type value interface{ parts() []value }

// Text is a string, number or boolean, with cli.Unknown for what is known only at run time.
type Text []piece

type piece struct {
	text     string
	at       Place
	verbatim bool // its line ends are the file's
}

type (
	list   []value
	object map[string]value
)

func (Text) parts() []value   { return nil }
func (l list) parts() []value { return l }

func (o object) parts() (values []value) {
	for _, key := range o.keys() {
		values = append(values, o[key])
	}
	return values
}

func (o object) keys() []string { return slices.Sorted(maps.Keys(o)) }

// Opaque stands for unknown text that may hold flags.
const Opaque = cli.Unknown + " --" + cli.Unknown

func written(text string, at hcl.Range) Text { return Text{{text: text, at: placeOf(at)}} }

func unknown(at hcl.Range) Text { return written(cli.Unknown, at) }

func boolean(truth bool, at hcl.Range) Text { return written(strconv.FormatBool(truth), at) }

func literal(plain cty.Value, at hcl.Range) value {
	switch {
	case !plain.IsKnown():
		return unknown(at)
	case plain.IsNull():
		return nil
	case plain.Type() == cty.String:
		return Text{{plain.AsString(), placeOf(at), at.End.Line > at.Start.Line}}
	case plain.Type() == cty.Bool:
		return boolean(plain.True(), at)
	case plain.Type() == cty.Number:
		number, _ := plain.AsBigFloat().Float64()
		return written(strconv.FormatFloat(number, 'f', -1, 64), at)
	}
	return unknown(at)
}

func (t Text) String() string {
	if len(t) == 1 {
		return t[0].text
	}
	var whole strings.Builder
	for _, each := range t {
		whole.WriteString(each.text)
	}
	return whole.String()
}

// PlaceOf is where a line of the text was written. If the line, or one that continues it, holds the word, it is where
// the space after that was, since a program's name may come from a variable.
func (t Text) PlaceOf(line int, word string) Place {
	whole, offset := t.String(), 0
	for ; line > 1 && strings.Contains(whole[offset:], "\n"); line-- {
		offset += strings.IndexByte(whole[offset:], '\n') + 1
	}
	rest := whole[offset:]
	before, _, found := strings.Cut(rest, word+" ")
	if found && word != "" && strings.Count(before, "\n") == strings.Count(before, "\\\n")+strings.Count(before, "\\\r\n") {
		offset += len(before) + len(word)
	} else {
		offset += len(rest) - len(strings.TrimLeft(rest, " \t"))
	}
	var at Place
	for _, each := range t {
		if at = each.at; each.verbatim {
			at.Line += strings.Count(each.text[:min(offset, len(each.text))], "\n")
		}
		if offset -= len(each.text); offset < 0 {
			break
		}
	}
	return at
}

// textOf is a value as a part of a string.
func textOf(v value) Text {
	if text, ok := v.(Text); ok || v == nil {
		return text
	}
	return Text{{text: cli.Unknown}}
}

// itemsOf takes an unknown collection to have one item.
func itemsOf(v value) []value {
	switch v := v.(type) {
	case nil:
		return nil
	case Text:
		return []value{v}
	default:
		return v.parts()
	}
}

// holds tells whether any text within the value passes the test.
func holds(v value, test func(string) bool) bool {
	if text, ok := v.(Text); ok {
		return test(text.String())
	}
	return v != nil && slices.ContainsFunc(v.parts(), func(part value) bool { return holds(part, test) })
}

func isUnknown(text string) bool { return strings.Contains(text, cli.Unknown) }

// HasFlag tells whether a word of the text looks like a flag.
func HasFlag(text string) bool {
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool { return len(word) > 1 && word[0] == '-' })
}

// member is an attribute or an item.
func member(of value, key Text, at hcl.Range) value {
	name := key.String()
	switch of := of.(type) {
	case object:
		if found, ok := of[name]; ok {
			return found
		}
	case list:
		if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(of) {
			return of[i]
		}
	}
	if isUnknown(name) {
		return derived(at, of)
	}
	return unknown(at)
}

// derived is an unknown result of these values.
func derived(at hcl.Range, from ...value) Text {
	if holds(list(from), HasFlag) {
		return written(Opaque, at)
	}
	return unknown(at)
}
