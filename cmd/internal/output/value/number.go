package value

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Float is a number's value, and 0 for the other kinds.
func (v Value) Float() float64 {
	switch {
	case v.kind == Int || v.kind == Float:
		f, _ := strconv.ParseFloat(v.text, 64) // out of range is infinity, as in Python
		return f
	case v.kind == Bool && v.text == "true":
		return 1
	}
	return 0
}

// Number is v if it is a number, or the number that its text spells for Python's int() or float().
func (v Value) Number() (Value, bool) {
	if v.kind != String && v.kind != Bytes {
		return v, v.IsNumber()
	}
	text := strings.TrimSpace(v.Text())
	digits, sign := text, ""
	if text != "" && (text[0] == '-' || text[0] == '+') {
		digits, sign = text[1:], strings.TrimPrefix(text[:1], "+")
	}
	if strings.EqualFold(digits, "inf") || strings.EqualFold(digits, "infinity") {
		return Value{kind: Float, text: sign + "inf"}, true
	}
	if strings.EqualFold(digits, "nan") {
		return Value{kind: Float, text: "nan"}, true
	}
	whole := digits != ""
	for i := range len(digits) {
		switch c := digits[i]; {
		case isDigit(c), c == '_' && i > 0 && i+1 < len(digits) && isDigit(digits[i-1]) && isDigit(digits[i+1]):
		case c == '.', i > 0 && (c|0x20 == 'e' || (c == '-' || c == '+') && digits[i-1]|0x20 == 'e'):
			whole = false
		default:
			return Value{}, false
		}
	}
	digits = strings.ReplaceAll(digits, "_", "")
	if whole {
		if digits = strings.TrimLeft(digits, "0"); digits == "" {
			return Integer(0), true
		}
		return Value{kind: Int, text: sign + digits}, true
	}
	_, err := strconv.ParseFloat(digits, 64)
	return Value{kind: Float, text: sign + digits}, !errors.Is(err, strconv.ErrSyntax)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// AsFloat turns an integer into a float, and leaves every other value alone.
func (v Value) AsFloat() Value {
	if v.kind == Int {
		v.kind = Float
	}
	return v
}

// Compare orders two numbers, two strings or two lists. Other pairs, and NaN, have no order.
func Compare(a, b Value) (order int, ordered bool) {
	switch {
	case a.kind == Int && b.kind == Int:
		return compareDigits(a.text, b.text), true
	case a.IsNumber() && b.IsNumber():
		x, y := a.Float(), b.Float()
		return cmp.Compare(x, y), !math.IsNaN(x) && !math.IsNaN(y)
	case a.kind == String && b.kind == String:
		return strings.Compare(a.Text(), b.Text()), true
	case a.kind == List && b.kind == List:
		ordered = true
		order = slices.CompareFunc(slices.Collect(a.Items), slices.Collect(b.Items), func(x, y Value) (order int) {
			if x.Repr() == y.Repr() {
				return 0
			}
			if order, ordered = Compare(x, y); !ordered {
				return 1
			}
			return order
		})
		return order, ordered
	}
	return 0, false
}

// compareDigits is exact for resource ids, which overflow both int64 and a float's precision.
func compareDigits(a, b string) int {
	negativeA, negativeB := a[0] == '-', b[0] == '-'
	switch {
	case negativeA && negativeB:
		a, b = b, a
	case negativeA:
		return -1
	case negativeB:
		return 1
	}
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}

// Shortest is the precision that keeps as many digits as identify a float.
const Shortest = -1

// FormatFloat is Python's default float format, with that many significant digits.
func FormatFloat(f float64, precision int) string {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(f, 'f', 0, 64), "+"))
	}
	exponentFrom := 16
	if precision != Shortest {
		exponentFrom = max(precision, 1) - 1
		precision = exponentFrom
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(f, 'e', precision, 64), "e")
	exponent, _ := strconv.Atoi(power)
	if exponent < -4 || exponent >= exponentFrom {
		if strings.Contains(mantissa, ".") {
			mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
		}
		return mantissa + "e" + power
	}
	if precision != Shortest {
		precision -= exponent
	}
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(f, 'f', precision, 64), ".")
	return whole + "." + cmp.Or(strings.TrimRight(fraction, "0"), "0")
}

// RoundFloat is how gcloud shows a float to people: exponents only for the very large or small.
func RoundFloat(f float64, precision int) string {
	text := FormatFloat(f, precision)
	if _, power, found := strings.Cut(text, "e+"); found && len(power) == 2 && power < "09" {
		return strconv.FormatFloat(f, 'f', 1, 64)
	}
	return text
}

// Display is String, but with floats rounded to six digits as every format but JSON has them.
func (v Value) Display() string {
	if v.kind == Float {
		return RoundFloat(v.Float(), 6)
	}
	return v.String()
}
