package format

import "strings"

const decimalDigits = "0123456789"

// looksTyped reports whether YAML 1.2 would read the text as something other than a string.
func looksTyped(text string) bool {
	switch text {
	case "true", "True", "TRUE", "false", "False", "FALSE", "null", "Null", "NULL", "~", "<<", "=", ".nan", ".NaN", ".NAN":
		return true
	}
	if c := text[0]; c > '9' || c < '+' {
		return false
	}
	return looksNumeric(text) || looksLikeTimestamp(text)
}

// scanner matches the start of a string piece by piece.
type scanner struct{ rest string }

// take consumes up to most characters of a set, provided that there are at least least.
func (s *scanner) take(set string, least, most int) bool {
	n := 0
	for n < most && n < len(s.rest) && strings.IndexByte(set, s.rest[n]) >= 0 {
		n++
	}
	if n < least {
		return false
	}
	s.rest = s.rest[n:]
	return true
}

func (s *scanner) one(set string) bool { return s.take(set, 1, 1) }

func (s *scanner) run(set string) bool { return s.take(set, 1, len(s.rest)) }

func (s *scanner) digits(least, most int) bool { return s.take(decimalDigits, least, most) }

func looksNumeric(text string) bool {
	const digits = decimalDigits + "_"
	s := scanner{text}
	s.one("+-")
	for _, base := range [...][2]string{{"0b", "01_"}, {"0o", "01234567_"}, {"0x", digits + "abcdefABCDEF"}, {"", digits}} {
		if rest, found := strings.CutPrefix(s.rest, base[0]); found && rest != "" && strings.TrimLeft(rest, base[1]) == "" {
			return true
		}
	}
	leastSigns := 0
	switch {
	case s.rest == ".inf" || s.rest == ".Inf" || s.rest == ".INF":
		return true
	case s.one(decimalDigits):
		s.run(digits)
		if s.one(".") {
			s.run(digits)
		}
	case s.one(".") && s.run(digits):
		leastSigns = 1
	default:
		return false
	}
	return s.rest == "" || s.one("eE") && s.take("+-", leastSigns, 1) && s.run(decimalDigits) && s.rest == ""
}

func looksLikeTimestamp(text string) bool {
	s := scanner{text}
	hasDay := s.digits(4, 4) && s.one("-") && s.digits(1, 2) && s.one("-") && s.digits(1, 2)
	if !hasDay || s.rest == "" {
		return hasDay && len(text) == len("2006-01-02")
	}
	hasTime := (s.one("Tt") || s.run(" \t")) && s.digits(1, 2) && s.one(":") && s.digits(2, 2) && s.one(":") && s.digits(2, 2)
	if !hasTime {
		return false
	}
	if s.one(".") {
		s.run(decimalDigits)
	}
	if s.rest == "" {
		return true
	}
	s.run(" \t")
	return s.rest == "Z" || s.one("+-") && s.digits(1, 2) && (s.rest == "" || s.one(":") && s.digits(2, 2) && s.rest == "")
}
