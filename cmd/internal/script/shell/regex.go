package shell

import (
	"regexp"
	"strings"
)

const regexSpecials = `\.[]()*+?{}|^$`

// matchRegex is =~.
func (s *shell) matchRegex(text string, pieces []piece) (status int) {
	regex := compileRegex(string(s.chars(escapedOf(pieces, regexSpecials))))
	if regex == nil {
		s.refuse(oddRegex)
	}
	groups := regex.FindStringSubmatch(string(s.chars(text)))
	for i, group := range groups {
		groups[i] = textOf([]rune(group))
	}
	s.setOwn("BASH_REMATCH", variable{list: listOf(groups...)})
	return statusIf(groups != nil)
}

// compileRegex takes the extended regular expressions that mean the same to Go as to the C library. It is nil for others.
func compileRegex(text string) *regexp.Regexp {
	previous := byte('(')
	for i := 0; i < len(text); i++ {
		char := text[i]
		switch {
		case char == '\\':
			if i++; i == len(text) || isWordByte(text[i]) || strings.IndexByte("<>`'", text[i]) >= 0 {
				return nil
			}
		case char == '[':
			size := bracketSize(text[i:])
			if size == 0 || strings.Contains(text[i:i+size], `\`) {
				return nil
			}
			i += size - 1
		case strings.IndexByte("*+?{", char) >= 0 && strings.IndexByte("(|^$*+?}", previous) >= 0:
			return nil
		case char == '{':
			count, _, closed := strings.Cut(text[i+1:], "}")
			if !closed || strings.Trim(count, "0123456789,") != "" || count == "" || count[0] == ',' {
				return nil
			}
		}
		previous = char
	}
	regex, err := regexp.Compile("(?s)" + text)
	if err != nil {
		return nil
	}
	regex.Longest()
	return regex
}

// bracketSize is 0 for a [ that is not closed, or that holds what Go lacks.
func bracketSize(text string) int {
	first := 1
	if strings.HasPrefix(text, "[^") {
		first++
	}
	for i := first; i < len(text); i++ {
		switch name, _, closed := strings.Cut(text[i:], ":]"); {
		case text[i] == ']' && i > first:
			return i + 1
		case strings.HasPrefix(name, "[:") && closed && namedClass(name[2:]) != nil:
			i += len(name) + 1
		case text[i] == '[' && i+1 < len(text) && strings.IndexByte(":.=", text[i+1]) >= 0:
			return 0
		}
	}
	return 0
}
