// Package redact takes secrets out of text that is to be shown or logged. It knows no API: it goes by what a
// value is called and what it looks like, and hides too much rather than too little.
package redact

import (
	"strings"

	"github.com/tidwall/gjson"
)

// Hidden stands in for a secret.
const Hidden = "[hidden]"

// Text is a message, a URL or a JSON body without its secrets.
func Text(text string) string { return new(search).in(text, 0) }

// Secrets are the values that Text would hide. With them, an echo can be hidden where nothing else marks it.
func Secrets(text string) []string {
	var s search
	s.in(text, 0)
	return s.found
}

// search collects what it hides.
type search struct{ found []string }

func (s *search) hide(secret string) string {
	if secret == "" || secret == Hidden {
		return secret
	}
	s.found = append(s.found, secret)
	return Hidden
}

// in keeps the layout of a text that holds no secret.
func (s *search) in(text string, depth int) string {
	trimmed := strings.TrimSpace(text)
	if !strings.HasPrefix(trimmed, "{") && !strings.HasPrefix(trimmed, "[") || !gjson.Valid(trimmed) {
		return s.inProse(text)
	}
	var clean strings.Builder
	before := len(s.found)
	if s.inJSON(&clean, gjson.Parse(trimmed), false, depth); len(s.found) == before {
		return text
	}
	return clean.String()
}
