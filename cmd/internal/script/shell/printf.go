package shell

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/gcops/gcops/ops/host"
)

// directive is a part of a format: text, and then perhaps a conversion such as %-5s.
type directive struct {
	text, flags, width, precision string
	hasPrecision                  bool
	verb                          byte // 0 after the last text
	layout                        string
}

// parseFormat is false for a format with a conversion that this shell lacks.
func parseFormat(format string) (directives []directive, ok bool) {
	span := func(set string) string {
		taken := format[:len(format)-len(strings.TrimLeft(format, set))]
		format = format[len(taken):]
		return taken
	}
	amount := func() string {
		if rest, found := strings.CutPrefix(format, "*"); found {
			format = rest
			return "*"
		}
		return span("0123456789")
	}
	for {
		var d directive
		var found bool
		if d.text, format, found = strings.Cut(format, "%"); !found {
			return append(directives, d), true
		}
		d.flags, d.width = span("-+ 0"), amount()
		if format, d.hasPrecision = strings.CutPrefix(format, "."); d.hasPrecision {
			d.precision = amount()
		}
		if inner, isTime := strings.CutPrefix(format, "("); isTime {
			if d.layout, format, _ = strings.Cut(inner, ")"); !strings.HasPrefix(format, "T") {
				return nil, false
			}
		}
		if format == "" || !strings.Contains("sbcdiuxXof%T", format[:1]) {
			return nil, false
		}
		d.verb, format = format[0], format[1:]
		if _, known := strftime(d.layout, time.Time{}); !known || d.verb == 'T' && d.layout == "" || d.verb == '%' && (d.flags+d.width != "" || d.hasPrecision) {
			return nil, false
		}
		directives = append(directives, d)
	}
}

// printer fills a format from the arguments.
type printer struct {
	*shell
	args   []string
	out    strings.Builder
	failed bool
}

func (s *shell) printf(call invocation) (status int) {
	if len(call.args) == 0 {
		s.complain("printf: the format is missing")
		return 2
	}
	directives, ok := parseFormat(call.args[0])
	if !ok {
		s.refuse(oddFormat) // not shown, since it may be a key
	}
	p := &printer{shell: s, args: call.args[1:]}
	for left := len(p.args); p.round(directives) && len(p.args) > 0 && len(p.args) < left; {
		left = len(p.args)
	}
	if !call.has('v') {
		return max(s.print(p.out.String()), statusIf(!p.failed))
	}
	if _, _, ok := s.reference(call.options['v']); !ok {
		s.complain("printf: %q is not a variable's name", call.options['v'])
		return 2
	}
	text, _, _ := strings.Cut(p.out.String(), "\x00")
	return statusIf(s.setNamed(call.options['v'], text) && !p.failed)
}

func (p *printer) next() (arg string) {
	if len(p.args) > 0 {
		arg, p.args = p.args[0], p.args[1:]
	}
	return arg
}

// maxWidth is the most that Go pads a number to.
const maxWidth = 1_000_000

func (p *printer) amount(written string) int {
	amount, _ := strconv.Atoi(written)
	if written == "*" {
		amount = int(p.integer(false))
	}
	if amount > maxWidth || amount < -maxWidth {
		p.refuse("room for so wide a field")
	}
	return amount
}

// round goes through the format once, and is false if a \c has ended the output.
func (p *printer) round(directives []directive) bool {
	for _, d := range directives {
		text, _ := p.unescape(d.text, formatEscapes)
		p.out.WriteString(text)
		width, precision := p.amount(d.width), p.amount(d.precision)
		if !d.hasPrecision {
			precision = -1
		}
		if width < 0 {
			d.flags, width = d.flags+"-", -width
		}
		text, isCut := p.convert(d, width, precision)
		if padding := strings.Repeat(" ", max(width-len(text), 0)); strings.Contains(d.flags, "-") {
			p.out.WriteString(text + padding)
		} else {
			p.out.WriteString(padding + text)
		}
		if isCut {
			p.failed = false // bash forgets that too
			return false
		}
	}
	return true
}

func (p *printer) convert(d directive, width, precision int) (text string, isCut bool) {
	number := func(flags string) string {
		if precision >= 0 {
			return fmt.Sprintf("%%%s%d.%d", flags, width, precision)
		}
		return fmt.Sprintf("%%%s%d", flags, width)
	}
	switch d.verb {
	case '%':
		return "%", false
	case 'c':
		return (p.next() + "\x00")[:1], false
	case 'd', 'i':
		return fmt.Sprintf(number(d.flags)+"d", p.integer(false)), false
	case 'u', 'x', 'X', 'o':
		unsigned := strings.NewReplacer("+", "", " ", "").Replace(d.flags)
		return fmt.Sprintf(number(unsigned)+strings.Replace(string(d.verb), "u", "d", 1), uint64(p.integer(true))), false
	case 'f':
		return fmt.Sprintf(number(d.flags)+"f", p.fraction()), false
	case 's':
		text = p.next()
	case 'b':
		text, isCut = p.unescape(p.next(), argumentEscapes)
	case 'T':
		text, _ = strftime(d.layout, p.moment())
	}
	if precision >= 0 {
		text = text[:min(precision, len(text))]
	}
	return text, isCut
}

// integer reads an argument as C does: as far as it is a number.
func (p *printer) integer(unsigned bool) int64 {
	arg := p.next()
	if arg == "" {
		return 0
	} else if arg[0] == '\'' || arg[0] == '"' {
		char := append(p.chars(arg[1:]), 0)[0]
		if char >= firstByte {
			char -= firstByte
		}
		return int64(char)
	}
	text, sign := strings.TrimLeft(arg, " \t\n\v\f\r"), ""
	if strings.HasPrefix(text, "-") || strings.HasPrefix(text, "+") {
		sign, text = text[:1], text[1:]
	}
	base, set := 10, "0123456789"
	if hex, found := strings.CutPrefix(strings.ToLower(text), "0x"); found {
		base, set, text = 16, "0123456789abcdef", hex
	} else if strings.HasPrefix(text, "0") {
		base, set = 8, "01234567"
	}
	rest := strings.TrimLeft(text, set)
	digits := text[:len(text)-len(rest)]
	if rest != "" || digits == "" {
		p.failed = p.complain("printf: an argument is not a whole number") != 0
	}
	if !unsigned {
		value, _ := strconv.ParseInt(sign+digits, base, 64)
		return value
	}
	value, err := strconv.ParseUint(digits, base, 64)
	if sign == "-" && !errors.Is(err, strconv.ErrRange) {
		value = -value
	}
	return int64(value)
}

// fraction has the 64 bits of the long double that bash rounds from.
func (p *printer) fraction() *big.Float {
	arg := cmp.Or(p.next(), "0")
	value, _, err := big.ParseFloat(arg, 10, 64, big.ToNearestEven)
	if err != nil || strings.Trim(arg, "+-.0123456789") != "" {
		p.refuse("%f for what is no plain decimal")
	}
	return value
}

// moment is now, unless an argument gives the seconds since 1970.
func (p *printer) moment() time.Time {
	moment := time.Now()
	if len(p.args) > 0 {
		switch seconds := p.integer(false); seconds {
		case -1:
		case -2:
			moment = p.started
		default:
			moment = time.Unix(seconds, 0)
		}
	}
	name := host.Env{Vars: p.exported()}.Get("TZ")
	if name == "" {
		return moment
	}
	zone, err := time.LoadLocation(strings.TrimPrefix(strings.Replace(name, "UTC0", "UTC", 1), ":"))
	if err != nil {
		p.refuse("time zones other than those named as Europe/Paris is")
	}
	return moment.In(zone)
}

// strftime is false for a layout with a conversion that it lacks.
func strftime(layout string, moment time.Time) (text string, ok bool) {
	for {
		before, after, found := strings.Cut(layout, "%")
		if text += before; !found || after == "" {
			return text, !found
		}
		switch layout = after[1:]; after[0] {
		case '%':
			text += "%"
		case 's':
			text += strconv.FormatInt(moment.Unix(), 10)
		case 'u':
			text += strconv.Itoa(cmp.Or(int(moment.Weekday()), 7))
		case 'w':
			text += strconv.Itoa(int(moment.Weekday()))
		default:
			form, known := map[byte]string{
				'a': "Mon", 'A': "Monday", 'b': "Jan", 'B': "January", 'd': "02", 'D': "01/02/06", 'e': "_2", 'F': "2006-01-02", 'H': "15", 'I': "03",
				'j': "002", 'm': "01", 'M': "04", 'p': "PM", 'R': "15:04", 'S': "05", 'T': "15:04:05", 'y': "06", 'Y': "2006", 'z': "-0700", 'Z': "MST",
			}[after[0]]
			if !known {
				return "", false
			}
			text += moment.Format(form)
		}
	}
}
