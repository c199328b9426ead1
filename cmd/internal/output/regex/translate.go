package regex

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// translator rewrites Python's syntax as Go's.
type translator struct {
	rest         string
	out          strings.Builder
	multiline    bool
	wordBoundary bool
	err          error
}

func (t *translator) refuse(what string) { t.err = fmt.Errorf("%s is %w", what, value.ErrUnsupported) }

func (t *translator) accept(prefixes ...string) bool {
	for _, prefix := range prefixes {
		if rest, found := strings.CutPrefix(t.rest, prefix); found {
			t.rest = rest
			return true
		}
	}
	return false
}

func (t *translator) take() rune {
	r, size := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[size:]
	return r
}

func (t *translator) next(first bool) {
	switch r := t.take(); {
	case r == '\\':
		t.escape(false)
	case r == '[':
		t.class()
	case r == '(' && t.accept("?"):
		t.extension(first)
	case r == '{':
		t.braces()
	case r == '*' || r == '+' || r == '?':
		t.repeat(string(r))
	case r == '$' && !t.multiline:
		// Python's $ also matches before a final newline. Taking it is the same unless more follows.
		if t.accept(`\n`, `\s`, `\W`, `\D`, "[", "\n") {
			t.refuse("matching a newline after $")
		}
		t.out.WriteString(`(?:\n?\z)`)
	default:
		t.out.WriteRune(r)
	}
}

func (t *translator) repeat(operator string) {
	if t.accept("+") {
		t.refuse("a possessive quantifier")
	}
	t.out.WriteString(operator)
}

// braces reads a count, where Python lets the lower bound be left out, or else a literal brace.
func (t *translator) braces() {
	rest := strings.TrimLeft(t.rest, "0123456789,")
	counts := t.rest[:len(t.rest)-len(rest)]
	if counts == "" || strings.Count(counts, ",") > 1 || !strings.HasPrefix(rest, "}") {
		t.out.WriteString(`\{`)
		return
	}
	t.rest = rest[1:]
	bounds := strings.Split(counts, ",")
	for i, bound := range bounds {
		if bounds[i] = strings.TrimLeft(bound, "0"); bounds[i] == "" && (i == 0 || bound != "") {
			bounds[i] = "0"
		}
	}
	t.repeat("{" + strings.Join(bounds, ",") + "}")
}

func (t *translator) extension(first bool) {
	rest := strings.TrimLeft(t.rest, "ims-")
	flags := t.rest[:len(t.rest)-len(rest)]
	switch {
	case t.accept("=", "!"):
		t.refuse("lookahead")
	case t.accept("<=", "<!"):
		t.refuse("lookbehind")
	case t.accept("P="):
		t.refuse("a backreference")
	case t.accept(">"):
		t.refuse("an atomic group")
	case t.accept("("):
		t.refuse("a conditional group")
	case t.accept("P<"):
		t.out.WriteString("(?P<")
	case strings.HasPrefix(rest, ":") && !strings.Contains(flags, "m"),
		strings.HasPrefix(rest, ")") && first && flags != "" && !strings.Contains(flags, "-"):
		t.multiline = t.multiline || strings.Contains(flags, "m")
		t.out.WriteString("(?" + flags + rest[:1])
		t.rest = rest[1:]
	default:
		t.refuse(fmt.Sprintf("the group (?%.2s here", t.rest))
	}
}

func (t *translator) class() {
	t.out.WriteByte('[')
	if t.accept("^") {
		t.out.WriteByte('^')
	}
	for first := true; t.err == nil; first = false {
		if t.rest == "" {
			t.err = errors.New(`missing "]"`)
			return
		}
		switch r := t.take(); {
		case r == ']' && !first:
			t.out.WriteByte(']')
			return
		case r == '\\':
			t.escape(true)
		case r == '[' || r == ']': // Python has no [:alpha:]
			t.literal(r)
		default:
			t.out.WriteRune(r)
		}
	}
}

func (t *translator) literal(r rune) { fmt.Fprintf(&t.out, `\x{%x}`, r) }

func (t *translator) escape(inClass bool) {
	if t.rest == "" {
		t.err = errors.New("it ends in a backslash")
		return
	}
	switch r := t.take(); {
	case r == 'd':
		t.out.WriteString(`\p{Nd}`)
	case r == 'D':
		t.out.WriteString(`\P{Nd}`)
	case r == 'w' || r == 'W':
		t.set(`\pL\pN_`, r == 'W', inClass, `\pC\pM\pS\pZ\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Po}`)
	case r == 's' || r == 'S':
		t.set(`\t-\r\x1c-\x1f\x85\pZ`, r == 'S', inClass, `\x00-\x08\x0e-\x1b!-\x84\x86-\x9f\pL\pM\pN\pP\pS\p{Cf}\p{Co}`)
	case r == 'b' && inClass:
		t.literal('\b')
	case (r == 'b' || r == 'B' || r == 'A') && !inClass:
		t.wordBoundary = t.wordBoundary || r != 'A'
		t.out.WriteString(`\` + string(r))
	case r == 'Z' && !inClass:
		t.out.WriteString(`\z`)
	case strings.ContainsRune("afnrtv", r):
		t.out.WriteString(`\` + string(r))
	case r == 'x' || r == 'u' || r == 'U':
		digits := 2 << strings.IndexRune("xuU", r)
		code, err := strconv.ParseUint(t.rest[:min(digits, len(t.rest))], 16, 21)
		if err != nil || len(t.rest) < digits {
			t.err = fmt.Errorf(`\%c needs %d hexadecimal digits`, r, digits)
			return
		}
		t.rest = t.rest[digits:]
		t.literal(rune(code))
	case r >= '0' && r <= '9':
		t.refuse("a backreference or octal escape")
	case r <= unicode.MaxASCII && unicode.IsLetter(r):
		t.refuse(`the escape \` + string(r))
	default:
		t.literal(r)
	}
}

// set writes \w or \s with Python's Unicode meaning. A class cannot nest, so inside one the
// negation is spelled as the complement.
func (t *translator) set(members string, negated, inClass bool, complement string) {
	switch {
	case inClass && negated:
		t.out.WriteString(complement)
	case inClass:
		t.out.WriteString(members)
	case negated:
		t.out.WriteString("[^" + members + "]")
	default:
		t.out.WriteString("[" + members + "]")
	}
}
