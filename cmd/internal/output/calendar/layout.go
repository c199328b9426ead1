package calendar

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// Layout is a compiled strftime format, with gcloud's %3f, %Ez and %Oz.
type Layout []func(Moment) string

// ParseLayout compiles a format. The empty one is RFC 3339 with milliseconds.
func ParseLayout(format string) (Layout, error) {
	var layout Layout
	for format = cmp.Or(format, "%Y-%m-%dT%H:%M:%S.%3f%Ez"); ; {
		text, rest, _ := strings.Cut(format, "%")
		if rest == "" {
			return append(layout, literal(format)), nil
		}
		verb := strings.TrimLeft(rest, "-123456789EO")
		modifier := rest[:len(rest)-len(verb)]
		var write func(Moment) string
		if verb != "" {
			write = directive(modifier, verb[0])
		}
		if write == nil {
			return nil, fmt.Errorf("the date directive %%%s%.1s is %w", modifier, verb, value.ErrUnsupported)
		}
		layout, format = append(layout, literal(text), write), verb[1:]
	}
}

// Format writes a moment.
func (l Layout) Format(m Moment) string {
	var text strings.Builder
	for _, write := range l {
		text.WriteString(write(m))
	}
	return text.String()
}

func literal(text string) func(Moment) string { return func(Moment) string { return text } }

func directive(modifier string, verb byte) func(Moment) string {
	digits, err := strconv.Atoi(cmp.Or(modifier, "6"))
	switch {
	case verb == 'f' && err == nil && digits > 0:
		return func(m Moment) string { return fraction(m, digits) }
	case verb == 'z' && (modifier == "" || modifier == "E" || modifier == "O"):
		return zoned(map[string]string{"": "-0700", "E": "Z07:00", "O": "-07:00"}[modifier])
	case modifier == "-" && strings.IndexByte("dejklmyHIMS", verb) >= 0:
		padded := directive("", verb)
		return func(m Moment) string { return cmp.Or(strings.TrimLeft(padded(m), "0 "), "0") }
	case modifier != "":
		return nil
	}
	if layout := goLayout(verb); layout != "" {
		return func(m Moment) string { return m.Format(layout) }
	}
	return computed(verb)
}

func goLayout(verb byte) string {
	const verbs = "aAbhBcdDxeFHIjmMpPrRSTXyY"
	if i := strings.IndexByte(verbs, verb); i >= 0 {
		return [len(verbs)]string{
			"Mon", "Monday", "Jan", "Jan", "January", "Mon Jan _2 15:04:05 2006", "02", "01/02/06", "01/02/06", "_2", "2006-01-02",
			"15", "03", "002", "01", "04", "PM", "pm", "03:04:05 PM", "15:04", "05", "15:04:05", "15:04:05", "06", "2006",
		}[i]
	}
	return ""
}

func computed(verb byte) func(Moment) string {
	number := func(format string, of func(Moment) int) func(Moment) string {
		return func(m Moment) string { return fmt.Sprintf(format, of(m)) }
	}
	sinceMonday := func(m Moment) int { return (int(m.Weekday()) + 6) % 7 }
	switch verb {
	case '%':
		return literal("%")
	case 'n':
		return literal("\n")
	case 't':
		return literal("\t")
	case 'C':
		return number("%02d", func(m Moment) int { return m.Year() / 100 })
	case 'G':
		return number("%d", func(m Moment) int { year, _ := m.ISOWeek(); return year })
	case 'V':
		return number("%02d", func(m Moment) int { _, week := m.ISOWeek(); return week })
	case 'k':
		return number("%2d", Moment.Hour)
	case 'l':
		return number("%2d", func(m Moment) int { return (m.Hour()+11)%12 + 1 })
	case 'u':
		return number("%d", func(m Moment) int { return sinceMonday(m) + 1 })
	case 'w':
		return number("%d", func(m Moment) int { return int(m.Weekday()) })
	case 'U':
		return number("%02d", func(m Moment) int { return (m.YearDay() + 6 - int(m.Weekday())) / 7 })
	case 'W':
		return number("%02d", func(m Moment) int { return (m.YearDay() + 6 - sinceMonday(m)) / 7 })
	case 's':
		return func(m Moment) string { return value.FormatFloat(float64(m.UnixMicro())/1e6, value.Shortest) }
	case 'Z':
		return func(m Moment) string {
			if name, _ := m.Zone(); !m.Zoneless {
				return name
			}
			return ""
		}
	}
	return nil
}

func zoned(layout string) func(Moment) string {
	return func(m Moment) string {
		if m.Zoneless {
			return ""
		}
		return m.Format(layout)
	}
}

// fraction rounds the microseconds to fewer digits, but never up to a whole second.
func fraction(m Moment, digits int) string {
	all := fmt.Sprintf("%06d", m.Nanosecond()/1000)
	if digits >= len(all) {
		return all
	}
	n, _ := strconv.Atoi(all[:digits])
	if all[digits] >= '5' && strings.Trim(all[:digits], "9") != "" {
		n++
	}
	return fmt.Sprintf("%0*d", digits, n)
}
