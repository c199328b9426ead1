package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// shapes matches secrets that can be told by their looks. Where there is a group, only that is the secret.
var shapes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`-----BEGIN[A-Z ]*PRIVATE KEY[A-Z ]*-----(?s:.*?)(?:-----END[A-Z ]*-----|$)`,
		`\bya29\.[\w.~+/-]+`, `\b1//[\w-]{20,}`, `\bAIza[\w-]{30,}`, `\bGOCSPX-[\w-]+`, // Google's tokens and keys
		`\bgh[pousr]_\w{20,}`, `\bgithub_pat_\w+`, `\bglpat-[\w-]+`, `\bxox[a-z]-[\w-]+`, `\b\w+\.atlasv1\.[\w-]+`, // those of other services
		`\b(?:eyJ|ewog|ew0K|LS0tLS1CRUdJT)[\w+/.=-]{16,}`, // a JWT, or JSON or PEM in base64
		`\b(?:Bearer|Basic) ([\w.~+/=-]*[\d.=_][\w.~+/=-]+)`,
		`://[^\s/:@"]*:([^\s/"]+)@`,
	}, "|"))
})

// assignments matches the start of NAME=VALUE, and of "NAME": VALUE in JSON that is cut short or quoted.
var assignments = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([\w.-]+)(?:=|\\*["']\s*:\s*)`)
})

// assigned matches such a value, with the secret in a group.
var assigned = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\\+"(.*?)(?:\\+"|$)|"((?:[^"\\]|\\.)*)|'([^']*)|([^\s&"'` + "`" + `]+))`)
})

// inProse searches text that is not JSON, such as a message, a URL, a form or a script.
func (s *search) inProse(text string) string {
	var clean strings.Builder
	done := 0
	for _, match := range shapes().FindAllStringSubmatchIndex(text, -1) {
		start, end := secretOf(match)
		clean.WriteString(text[done:start] + s.hide(text[start:end]))
		done = end
	}
	return s.inAssignments(clean.String() + text[done:])
}

func (s *search) inAssignments(text string) string {
	var clean strings.Builder
	done := 0
	for _, match := range assignments().FindAllStringSubmatchIndex(text, -1) {
		name, rest := text[match[2]:match[3]], text[match[1]:]
		if match[0] < done || !IsSecretName(name) {
			continue
		}
		value := assigned().FindStringSubmatchIndex(rest)
		if value == nil {
			continue
		}
		if start, end := secretOf(value); !isPlaceholder(name, rest[start:end]) && !isResourceName(rest[start:end]) {
			clean.WriteString(text[done:match[1]+start] + s.hide(rest[start:end]))
			done = match[1] + end
		}
	}
	return clean.String() + text[done:]
}

// isPlaceholder recognises advice such as "give --secret=NAME" or "write KEY=VALUE".
func isPlaceholder(name, value string) bool {
	word := strings.TrimRight(value, ",.;:)]")
	return slices.Contains([]string{"NAME", "VALUE", "FILE", strings.ToUpper(strings.TrimLeft(name, "-"))}, word)
}

// secretOf is the place of the group that matched, or else of the whole match.
func secretOf(match []int) (start, end int) {
	for group := 2; group < len(match); group += 2 {
		if match[group] >= 0 {
			return match[group], match[group+1]
		}
	}
	return match[0], match[1]
}
