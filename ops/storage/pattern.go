package storage

import (
	"fmt"
	"regexp"
	"strings"
)

const wildcards = "*?["

// HasWildcard tells whether a name is a pattern.
func HasWildcard(name string) bool { return strings.ContainsAny(name, wildcards) }

// Pattern compiles a name with *, ? and [a-z] or [!a-z]. They match a slash too, and **/ also matches nothing.
func Pattern(text string) (*regexp.Regexp, error) {
	expression := "(?s)^"
	for rest := text; rest != ""; {
		taken, part := 1, ""
		switch {
		case strings.HasPrefix(rest, "**/") && (rest == text || strings.HasSuffix(expression, "/")):
			taken, part = len("**/"), "(?:.*/)?"
		case rest[0] == '*':
			part = ".*"
		case rest[0] == '?':
			part = "."
		case rest[0] == '[' && len(rest) > 2 && strings.Contains(rest[2:], "]"):
			taken = 3 + strings.Index(rest[2:], "]")
			if members, negated := strings.CutPrefix(rest[1:taken-1], "!"); negated {
				part = "[^" + regexp.QuoteMeta(members) + "]"
			} else {
				part = "[" + regexp.QuoteMeta(members) + "]"
			}
		default:
			taken = 1 + strings.IndexAny(rest[1:]+"*", wildcards)
			part = regexp.QuoteMeta(rest[:taken])
		}
		expression, rest = expression+part, rest[taken:]
	}
	compiled, err := regexp.Compile(expression + "$")
	if err != nil {
		return nil, fmt.Errorf("%q is not a pattern; write [[] for a bracket that stands for itself", text)
	}
	return compiled, nil
}
