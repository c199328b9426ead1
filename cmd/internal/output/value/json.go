package value

import (
	"strings"

	"github.com/tidwall/gjson"
)

// Parse wraps JSON text without reading into it. Malformed text gives odd values, never a panic.
func Parse(json string) Value {
	json = strings.TrimSpace(json)
	switch {
	case strings.HasPrefix(json, "{"):
		return Value{kind: Map, text: json}
	case strings.HasPrefix(json, "["):
		return Value{kind: List, text: json}
	}
	v, _, _ := cut(json)
	return v
}

// Decoded is the value that a string spells in JSON, or v itself when it spells none.
func (v Value) Decoded() Value {
	const maxDepth = 200 // the printers recurse
	if text := v.Text(); v.kind == String && depth(text) <= maxDepth && gjson.Valid(text) {
		return Parse(text)
	}
	return v
}

// Items yields a list's items.
func (v Value) Items(yield func(Value) bool) {
	if v.kind != List {
		return
	}
	for item, rest, ok := cut(v.text[1:]); ok && yield(item); {
		item, rest, ok = cut(rest)
	}
}

// Members yields a map's members in the order that they were written.
func (v Value) Members(yield func(string, Value) bool) {
	if v.kind != Map {
		return
	}
	for name, member, rest, ok := cutMember(v.text[1:]); ok && yield(name, member); {
		name, member, rest, ok = cutMember(rest)
	}
}

// Lookup finds the member with exactly this name.
func (v Value) Lookup(name string) (Value, bool) {
	if v.index != nil {
		return v.index.lookup(name)
	}
	for candidate, member := range v.Members {
		if candidate == name {
			return member, true
		}
	}
	return Value{}, false
}

// Index remembers the members of one map as they are found, so that many lookups read it once.
type Index struct {
	seen   []Member
	unread string
}

// Over returns v backed by the index. The result is good until the next call.
func (x *Index) Over(v Value) Value {
	if v.kind == Map {
		x.seen, x.unread, v.index = x.seen[:0], v.text[1:], x
	}
	return v
}

// Detached is v without its index, and so safe to keep.
func (v Value) Detached() Value {
	v.index = nil
	return v
}

func (x *Index) lookup(name string) (Value, bool) {
	for i := range x.seen {
		if x.seen[i].Name == name {
			return x.seen[i].Value, true
		}
	}
	for {
		candidate, member, rest, ok := cutMember(x.unread)
		if !ok {
			return Value{}, false
		}
		x.seen, x.unread = append(x.seen, Member{candidate, member}), rest
		if candidate == name {
			return member, true
		}
	}
}

func cutMember(json string) (name string, member Value, rest string, ok bool) {
	json = skipSeparators(json)
	if json == "" || json[0] != '"' {
		return "", Value{}, "", false
	}
	end := closingQuote(json, 1)
	member, rest, ok = cut(json[min(end+1, len(json)):])
	return unescape(json[1:end]), member, rest, ok
}

// cut splits off the next value. Unlike gjson's iterator it leaves strings escaped, so stepping
// over a large start-up script allocates nothing.
func cut(json string) (v Value, rest string, ok bool) {
	json = skipSeparators(json)
	if json == "" {
		return Value{}, "", false
	}
	switch json[0] {
	case '}', ']':
		return Value{}, "", false
	case '"':
		end := closingQuote(json, 1)
		return Value{kind: String, text: json[1:end], escaped: true}, json[min(end+1, len(json)):], true
	case '{':
		end := containerEnd(json)
		return Value{kind: Map, text: json[:end]}, json[end:], true
	case '[':
		end := containerEnd(json)
		return Value{kind: List, text: json[:end]}, json[end:], true
	}
	kind, end := Int, 1
	for ; end < len(json) && json[end] > ' ' && json[end] != ',' && json[end] != '}' && json[end] != ']'; end++ {
		if json[end] == '.' || json[end]|0x20 == 'e' {
			kind = Float
		}
	}
	switch json[0] {
	case 'n':
		return Value{}, json[end:], true
	case 't', 'f':
		kind = Bool
	}
	return Value{kind: kind, text: json[:end]}, json[end:], true
}

func skipSeparators(json string) string {
	i := 0
	for i < len(json) && (json[i] <= ' ' || json[i] == ',' || json[i] == ':') {
		i++
	}
	return json[i:]
}

// closingQuote finds the end of the string whose content starts at from.
func closingQuote(json string, from int) int {
	for {
		n := strings.IndexByte(json[from:], '"')
		if n < 0 {
			return len(json)
		}
		end := from + n
		backslash := end - 1
		for json[backslash] == '\\' {
			backslash--
		}
		if (end-backslash)%2 == 1 {
			return end
		}
		from = end + 1
	}
}

func containerEnd(json string) int {
	open := 0
	for i := 0; i < len(json); i++ {
		switch json[i] {
		case '"':
			i = closingQuote(json, i+1)
		case '{', '[':
			open++
		case '}', ']':
			if open--; open == 0 {
				return i + 1
			}
		}
	}
	return len(json)
}

func depth(json string) (deepest int) {
	open := 0
	for i := 0; i < len(json); i++ {
		switch json[i] {
		case '"':
			i = closingQuote(json, i+1)
		case '{', '[':
			open++
			deepest = max(deepest, open)
		case '}', ']':
			open--
		}
	}
	return deepest
}

// unescape copies the stretches between escapes whole, which for a long script is many times faster than gjson.
func unescape(content string) string {
	next := strings.IndexByte(content, '\\')
	if next < 0 {
		return content
	}
	var text strings.Builder
	text.Grow(len(content))
	for ; next >= 0; next = strings.IndexByte(content, '\\') {
		end := next
		for end < len(content) && content[end] == '\\' { // escapes in a row may be one surrogate pair
			if end += len(`\n`); strings.HasPrefix(content[end-1:], "u") {
				end += len("0000")
			}
		}
		end = min(end, len(content))
		text.WriteString(content[:next])
		text.WriteString(gjson.Parse(`"` + content[next:end] + `"`).Str)
		content = content[end:]
	}
	text.WriteString(content)
	return text.String()
}

// AppendJSON appends scalars as Python's json module spells them, and lists and maps as they are.
func (v Value) AppendJSON(out []byte) []byte {
	switch v.kind {
	case Null:
		return append(out, "null"...)
	case Float:
		return append(out, v.String()...)
	case String, Bytes:
		// Python spells every other escape as the server did.
		if v.escaped && (strings.IndexByte(v.text, '\\') < 0 || !strings.Contains(v.text, `\u`) && !strings.Contains(v.text, `\/`)) {
			return append(append(append(out, '"'), v.text...), '"')
		}
		return AppendQuoted(out, v.Text())
	default:
		return append(out, v.text...)
	}
}

// AppendQuoted appends a JSON string. Go's encoders escape more characters than Python's does.
func AppendQuoted(out []byte, text string) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	start := 0
	for i := range len(text) {
		c := text[i]
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		out, start = append(out, text[start:i]...), i+1
		if short := strings.IndexByte("\n\"\\\t\r\b\f", c); short >= 0 {
			out = append(out, '\\', `n"\trbf`[short])
		} else {
			out = append(out, '\\', 'u', '0', '0', hex[c>>4], hex[c&0xf])
		}
	}
	return append(append(out, text[start:]...), '"')
}

// MayHoldNull is false for a list or map that is sure to have no null at any depth.
func (v Value) MayHoldNull() bool { return strings.Contains(v.text, "null") }
