package filter

import (
	"errors"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// word is the operand of :, = or !=. It ignores case and accents, and its ends are those of a line.
type word struct {
	shape       shape
	left, right string
}

type shape uint8

const (
	wholeLine shape = iota // =word
	substring              // :word
	prefix                 // :word*
	suffix                 // :*word
	bothEnds               // :wo*rd
	anything               // :*
	anyWord                // :""
)

func parseWord(text string, wildcards bool) (word, error) {
	text = normalize(text)
	left, right, starred := strings.Cut(text, "*")
	switch {
	case !wildcards:
		return word{wholeLine, text, ""}, nil
	case strings.Contains(right, "*"):
		return word{}, errors.New(`":" takes at most one "*"; for more, use "~" and a regular expression`)
	case text == "":
		return word{shape: anyWord}, nil
	case text == "*":
		return word{shape: anything}, nil
	case !starred:
		return word{substring, text, ""}, nil
	case right == "":
		return word{prefix, left, ""}, nil
	case left == "":
		return word{suffix, right, ""}, nil
	}
	return word{bothEnds, left, right}, nil
}

func (w *word) matches(text string) bool {
	switch w.shape {
	case wholeLine:
		if len(text) <= len(w.left) { // spares a long list of names a search for each
			return text == w.left
		}
	case substring:
		return strings.Contains(text, w.left)
	case anything:
		return strings.Trim(text, "\n") != ""
	case anyWord:
		return strings.ContainsFunc(text, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) })
	}
	for from := 0; from <= len(text); {
		offset := strings.Index(text[from:], w.left)
		if offset < 0 {
			break
		}
		start := from + offset
		if w.shape == suffix || start == 0 || text[start-1] == '\n' {
			if w.matchesRest(text[start+len(w.left):]) {
				return true
			}
		}
		from = start + 1
	}
	return false
}

func (w *word) matchesRest(rest string) bool {
	if w.shape == bothEnds {
		line, _, _ := strings.Cut(rest, "\n")
		return strings.HasSuffix(line, w.right)
	}
	return w.shape == prefix || rest == "" || rest[0] == '\n'
}

// foldCase gives all cases of a letter one form.
func foldCase(text string) string {
	if value.IsASCII(text) {
		return strings.ToLower(text)
	}
	return strings.ToLower(strings.ToUpper(text))
}

// normalize drops case and accents, and spells out ligatures and wide forms.
func normalize(text string) string {
	if value.IsASCII(text) {
		return strings.ToLower(text)
	}
	return foldCase(strings.Map(func(r rune) rune {
		if norm.NFD.PropertiesString(string(r)).CCC() != 0 {
			return -1
		}
		return r
	}, norm.NFKD.String(text)))
}

// withoutTags drops everything between < and >, which gcloud takes for HTML.
func withoutTags(text string) string {
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "<")
		_, after, closed := strings.Cut(rest, ">")
		if !closed {
			return kept.String() + text
		}
		kept.WriteString(before)
		text = after
	}
}

// containsWord searches every value at any depth, but no names.
func containsWord(v value.Value, folded string) bool {
	for item := range v.Items {
		if containsWord(item, folded) {
			return true
		}
	}
	for name, member := range v.Members {
		if !strings.HasPrefix(name, "_") && containsWord(member, folded) {
			return true
		}
	}
	return v.IsScalar() && v.Truthy() && strings.Contains(foldCase(v.String()), folded)
}
