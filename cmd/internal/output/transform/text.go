package transform

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gcops/gcops/cmd/internal/output/keypath"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

func changeCase(upper bool) keypath.Func {
	return total(func(v value.Value) value.Value {
		switch {
		case v.Kind() != value.String:
			return v
		case upper:
			return value.Text(strings.ToUpper(strings.ReplaceAll(v.Text(), "ß", "SS")))
		}
		return value.Text(strings.ToLower(strings.ReplaceAll(v.Text(), "İ", "i\u0307")))
	})
}

func split(c *keypath.Call) keypath.Func {
	separator, undefined := c.Text("sep", "/"), c.Undefined()
	return total(func(v value.Value) value.Value {
		if v.Kind() != value.String || !v.Truthy() || separator == "" {
			return undefined
		}
		var parts []value.Value
		for part := range strings.SplitSeq(v.Text(), separator) {
			parts = append(parts, value.Text(part))
		}
		return value.ListOf(parts)
	})
}

func trailOff(c *keypath.Call) keypath.Func {
	const ellipsis = "..."
	limit, ok := parseInt(c.Required("character_limit"))
	undefined := c.Undefined()
	return total(func(v value.Value) value.Value {
		switch {
		case !ok || limit <= len(ellipsis), !v.Iterable():
			return undefined
		case v.Len() < limit:
			return v
		}
		text := []rune(v.String())
		return value.Text(string(text[:min(limit-len(ellipsis), len(text))]) + ellipsis)
	})
}

func matchRegex(c *keypath.Call) keypath.Func {
	expression := c.Required("expression")
	matched, unmatched := value.Text(c.Text("does_match", "")), value.Text(c.Text("nomatch", ""))
	pattern, err := c.Scope.Patterns.Compile(expression, "")
	c.Check(err)
	return func(v value.Value) (value.Value, error) {
		if v.Kind() != value.String || !v.Truthy() || expression == "" {
			return unmatched, nil
		}
		if found, err := pattern.MatchesStart(v.Text()); !found {
			return unmatched, err
		}
		return matched.Or(v), nil
	}
}

func substitute(c *keypath.Call) keypath.Func {
	expression, replacement := c.Required("pattern"), c.Required("replacement")
	limit, ok := parseInt(c.Text("count", "0"))
	flags := "ms"
	if c.Flag("ignorecase", true) {
		flags += "i"
	}
	replacer, err := c.Scope.Patterns.NewReplacer(expression, flags, replacement)
	c.Check(err)
	return func(v value.Value) (value.Value, error) {
		if v.Kind() != value.String || !ok || limit < 0 {
			return v, nil
		}
		text, err := replacer.Replace(v.Text(), limit, keypath.MaxResult)
		return value.Text(text), err
	}
}

type encoding uint8

const (
	base64Encoding encoding = iota
	utf8Encoding
	asciiEncoding
	latin1Encoding
)

func encodingOf(c *keypath.Call) encoding {
	name := c.Required("encoding")
	switch strings.ReplaceAll(strings.ToLower(name), "_", "-") {
	case "base64":
		return base64Encoding
	case "utf-8", "utf8":
		return utf8Encoding
	case "ascii":
		return asciiEncoding
	case "latin-1", "latin1", "iso-8859-1":
		return latin1Encoding
	}
	c.Fail("the encoding %q is %w; use base64, utf-8, ascii or latin-1", name, value.ErrUnsupported)
	return utf8Encoding
}

func (e encoding) holds(r rune) bool {
	return e == utf8Encoding || r <= unicode.MaxASCII || e == latin1Encoding && r <= unicode.MaxLatin1
}

func encode(c *keypath.Call) keypath.Func {
	target, undefined := encodingOf(c), c.Undefined()
	return total(func(v value.Value) value.Value {
		text := v.String()
		if v.Kind() == value.Bytes || v.IsNull() && target == base64Encoding {
			text = v.Text()
		}
		if target == base64Encoding {
			// gcloud encodes the Latin-1 bytes of any text that has them.
			data := []byte(text)
			if v.Kind() != value.Bytes && strings.TrimFunc(text, latin1Encoding.holds) == "" {
				data = data[:0]
				for _, r := range text {
					data = append(data, byte(r))
				}
			}
			return value.Text(base64.StdEncoding.EncodeToString(data))
		}
		if !utf8.ValidString(text) {
			return undefined
		}
		var escaped []byte
		for _, r := range text {
			if target.holds(r) {
				escaped = utf8.AppendRune(escaped, r)
			} else {
				escaped = value.AppendEscape(escaped, r)
			}
		}
		return value.Text(string(escaped))
	})
}

func decode(c *keypath.Call) keypath.Func {
	source, undefined := encodingOf(c), c.Undefined()
	return total(func(v value.Value) value.Value {
		switch {
		case source == base64Encoding:
			if data, ok := decodeBase64(v.String()); ok {
				return value.Binary(data)
			}
		case v.Kind() != value.Bytes:
		case source == utf8Encoding:
			return value.Text(string([]rune(v.Text())))
		default:
			return value.Text(strings.Map(func(r rune) rune {
				if source.holds(r) {
					return r
				}
				return utf8.RuneError
			}, value.Latin1(v.Text())))
		}
		return undefined
	})
}

// decodeBase64 is as lenient as Python: it takes both alphabets, skips other characters and
// stops at the first complete padding.
func decodeBase64(text string) (string, bool) {
	var digits []byte
	padding := 0
	for _, c := range []byte(text) {
		if i := strings.IndexByte("-_+/", c); i >= 0 {
			digits, padding = append(digits, "+/+/"[i]), 0
		} else if c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' {
			digits, padding = append(digits, c), 0
		} else if c == '=' && len(digits)%4 >= 2 {
			if padding++; len(digits)%4+padding == 4 {
				break
			}
		}
	}
	data, err := base64.RawStdEncoding.DecodeString(string(digits))
	return string(data), err == nil && (len(digits)+padding)%4 == 0 && value.IsASCII(text)
}

func resolution(c *keypath.Call) keypath.Func {
	undefined, transpose := c.Undefined(), c.Flag("transpose", false)
	return total(func(v value.Value) value.Value {
		members := v.AppendMembers(nil)
		dimension := func(word string) value.Value {
			i := slices.IndexFunc(members, func(m value.Member) bool { return strings.Contains(strings.ToLower(m.Name), word) })
			if i < 0 {
				return value.Value{}
			}
			return members[i].Value
		}
		for _, words := range [...][2]string{{"width", "height"}, {"screenx", "screeny"}, {"col", "row"}, {"col", "line"}, {"x", "y"}} {
			if x, y := dimension(words[0]), dimension(words[1]); !x.IsNull() && !y.IsNull() {
				if transpose {
					x, y = y, x
				}
				return value.Text(fmt.Sprint(x, " x ", y))
			}
		}
		return undefined
	})
}
