package value

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// String is Python's str(): None, True, 2.0, bare text, and literals for lists and maps.
func (v Value) String() string {
	switch v.kind {
	case Null:
		return "None"
	case Bool:
		if v.text == "true" {
			return "True"
		}
		return "False"
	case Int:
		return v.text
	case Float:
		return FormatFloat(v.Float(), Shortest)
	case String:
		return v.Text()
	default:
		return v.Repr()
	}
}

// Repr is Python's repr(), which differs from String in quoting text.
func (v Value) Repr() string { return string(v.appendRepr(nil)) }

func (v Value) appendRepr(out []byte) []byte {
	separator := ""
	switch v.kind {
	case String:
		return appendLiteral(out, v.Text(), unicode.MaxRune)
	case Bytes:
		return appendLiteral(append(out, 'b'), Latin1(v.text), unicode.MaxASCII)
	case List:
		out = append(out, '[')
		for item := range v.Items {
			out, separator = item.appendRepr(append(out, separator...)), ", "
		}
		return append(out, ']')
	case Map:
		out = append(out, '{')
		for name, member := range v.Members {
			out = appendLiteral(append(out, separator...), name, unicode.MaxRune)
			out, separator = member.appendRepr(append(out, ": "...)), ", "
		}
		return append(out, '}')
	default:
		return append(out, v.String()...)
	}
}

func appendLiteral(out []byte, text string, lastPrintable rune) []byte {
	quote := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		quote = '"'
	}
	out = append(out, byte(quote))
	for _, r := range text {
		switch {
		case r == quote || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\n':
			out = append(out, `\n`...)
		case r == '\r':
			out = append(out, `\r`...)
		case r == '\t':
			out = append(out, `\t`...)
		case r <= lastPrintable && unicode.IsPrint(r):
			out = utf8.AppendRune(out, r)
		default:
			out = AppendEscape(out, r)
		}
	}
	return append(out, byte(quote))
}

// AppendEscape appends Python's numeric escape for a character.
func AppendEscape(out []byte, r rune) []byte {
	switch {
	case r <= 0xff:
		return fmt.Appendf(out, `\x%02x`, r)
	case r <= 0xffff:
		return fmt.Appendf(out, `\u%04x`, r)
	default:
		return fmt.Appendf(out, `\U%08x`, r)
	}
}

// Latin1 reads each byte as one character.
func Latin1(data string) string {
	text := make([]byte, 0, len(data))
	for i := range len(data) {
		text = utf8.AppendRune(text, rune(data[i]))
	}
	return string(text)
}

// IsSpace is Python's str.isspace, which adds four separators to Unicode's white space.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || r >= 0x1c && r <= 0x1f }

// IsASCII reports whether text has one byte for each character.
func IsASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
