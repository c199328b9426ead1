package keypath

import (
	"strings"
	"unicode"
)

// Heading spells a name as a column heading: natIP becomes NAT_IP.
func Heading(name string) string { return strings.ToUpper(splitWords(name, true)) }

// splitWords puts an underscore before each word of a camelCase name. An acronym is a word at the
// end of the name or before another word; with anyAcronym it is one everywhere.
func splitWords(name string, anyAcronym bool) string {
	within := func(i int, first, last byte) bool {
		return i >= 0 && i < len(name) && name[i] >= first && name[i] <= last
	}
	upper := func(i int) bool { return within(i, 'A', 'Z') }
	lower := func(i int) bool { return within(i, 'a', 'z') }

	var words strings.Builder
	for i := 0; i < len(name); {
		end := i
		if lower(i-1) || within(i-1, '0', '9') {
			for upper(end) {
				end++
			}
			if !anyAcronym && end > i && end < len(name) {
				if end--; !lower(end + 1) {
					end = i
				}
			}
		}
		if end > i || i > 0 && upper(i) && lower(i+1) {
			words.WriteByte('_')
		}
		end = max(end, i+1)
		words.WriteString(name[i:end])
		i = end
	}
	return words.String()
}

// camelCase joins the words of a snake_case name. As in Python's title(), a letter after a digit
// starts a word too.
func camelCase(name string) string {
	first, rest, _ := strings.Cut(name, "_")
	inWord := false
	return first + strings.Map(func(r rune) rune {
		continues := inWord
		inWord = unicode.IsLetter(r)
		switch {
		case r == '_':
			return -1
		case continues:
			return unicode.ToLower(r)
		}
		return unicode.ToTitle(r)
	}, rest)
}
