package transform

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/gcops/gcops/cmd/internal/output/keypath"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// spec is Python's [[fill]align][sign][0][width][,][.precision][verb].
type spec struct {
	text                           string
	fill, align, sign, group, verb string
	zero                           bool
	width, precision               int
}

func parseSpec(text string) (spec, error) {
	s := spec{text: text, precision: -1}
	take := func(characters string) (taken string) {
		if text != "" && strings.Contains(characters, text[:1]) {
			taken, text = text[:1], text[1:]
		}
		return taken
	}
	number := func() (n int) {
		for digit := take("0123456789"); digit != ""; digit = take("0123456789") {
			n = min(n*10+int(digit[0]-'0'), keypath.MaxWidth+1)
		}
		return n
	}
	if _, size := utf8.DecodeRuneInString(text); size < len(text) && strings.Contains("<>^=", text[size:size+1]) {
		s.fill, text = text[:size], text[size:]
	}
	s.align, s.sign, s.zero, s.width, s.group = take("<>^="), take("+- "), take("0") != "", number(), take(",_")
	if take(".") != "" {
		s.precision = number()
	}
	switch s.verb = take("sdxXobeEfFgG%"); {
	case text != "", s.group != "" && (s.zero || strings.ContainsAny(s.verb, "sxXob")):
		return s, fmt.Errorf("the format specification %q is %w", s.text, value.ErrUnsupported)
	case s.width > keypath.MaxWidth || s.precision > keypath.MaxWidth:
		return s, fmt.Errorf("a width or precision is over the limit of %d", keypath.MaxWidth)
	}
	return s, nil
}

func (s spec) format(v value.Value) (string, error) {
	switch {
	case s.text == "":
		return v.String(), nil
	case !v.IsNumber() && (s.verb == "" || s.verb == "s") && s.sign == "" && s.group == "":
		text := []rune(v.String())
		if s.precision >= 0 {
			text = text[:min(s.precision, len(text))]
		}
		return s.pad("", string(text), "<"), nil
	case !v.IsNumber():
		return "", s.mismatch(v.Repr())
	case v.Kind() == value.Float || strings.ContainsAny(s.verb, "eEfFgG%"):
		return s.float(v.Float())
	case s.verb == "s" || s.precision >= 0:
		return "", s.mismatch(v.Repr())
	}
	return s.number(fmt.Sprintf("%"+cmp.Or(s.verb, "d"), int64(v.Float()))), nil
}

func (s spec) mismatch(what string) error {
	return fmt.Errorf("the format specification %q does not suit %.40s", s.text, what)
}

func (s spec) float(f float64) (string, error) {
	precision := s.precision
	if precision < 0 {
		precision = 6
	}
	switch {
	case strings.ContainsAny(s.verb, "sdxXob"):
		return "", s.mismatch("a float")
	case s.verb == "" || math.IsInf(f, 0) || math.IsNaN(f):
		return s.number(value.FormatFloat(f, s.precision)), nil
	case s.verb == "%":
		return s.number(fmt.Sprintf("%.*f%%", precision, f*100)), nil
	}
	return s.number(fmt.Sprintf("%.*"+s.verb, precision, f)), nil
}

func (s spec) number(text string) string {
	sign := strings.TrimPrefix(s.sign, "-")
	if digits, negative := strings.CutPrefix(text, "-"); negative {
		sign, text = "-", digits
	}
	if s.group != "" {
		for i := len(text) - len(strings.TrimLeft(text, "0123456789")) - 3; i > 0; i -= 3 {
			text = text[:i] + s.group + text[i:]
		}
	}
	if s.zero {
		return s.pad(sign, text, "=")
	}
	return s.pad(sign, text, ">")
}

func (s spec) pad(sign, text, defaultAlign string) string {
	fill := cmp.Or(s.fill, " ")
	if s.zero && s.fill == "" {
		fill = "0"
	}
	missing := max(s.width-len(sign)-utf8.RuneCountInString(text), 0)
	switch cmp.Or(s.align, defaultAlign) {
	case "<":
		return sign + text + strings.Repeat(fill, missing)
	case "^":
		return strings.Repeat(fill, missing/2) + sign + text + strings.Repeat(fill, missing-missing/2)
	case "=":
		return sign + strings.Repeat(fill, missing) + text
	}
	return strings.Repeat(fill, missing) + sign + text
}
