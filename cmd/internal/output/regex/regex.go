// Package regex runs Python regular expressions on Go's engine, in linear time. What that engine
// cannot run, or would read differently, is refused by name.
package regex

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

const (
	maxLength = 16 << 10 // bytes in one pattern
	maxSize   = 200_000  // about how many instructions all patterns may compile to
)

// Compiler compiles the patterns of one command. They share a limit, as a few characters such as
// (...){1000} can ask for a large program.
type Compiler struct{ size int }

// Pattern is a compiled Python regular expression.
type Pattern struct {
	re           *regexp.Regexp
	wordBoundary bool
}

// Compile translates a pattern. flags holds any of the letters i, m and s.
func (c *Compiler) Compile(pattern, flags string) (*Pattern, error) {
	if len(pattern) > maxLength {
		return nil, fmt.Errorf("the regular expression is longer than the limit of %d bytes", maxLength)
	}
	t := translator{rest: pattern, multiline: strings.Contains(flags, "m")}
	if flags != "" {
		t.out.WriteString("(?" + flags + ")")
	}
	for t.rest != "" && t.err == nil {
		t.next(len(t.rest) == len(pattern))
	}
	if t.err != nil {
		return nil, fmt.Errorf("regular expression: %w", t.err)
	}
	tree, err := syntax.Parse(t.out.String(), syntax.Perl)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("regular expression: %s", fault.Code)
	}
	if c.size += size(tree); c.size > maxSize {
		return nil, errors.New("the regular expressions are larger than the limit; use fewer or smaller {counts}")
	}
	re, err := regexp.Compile(t.out.String())
	return &Pattern{re, t.wordBoundary}, err
}

func size(tree *syntax.Regexp) int {
	total := 1 + len(tree.Rune)
	if tree.Op == syntax.OpCharClass {
		total = 1 + len(tree.Rune)/100
	}
	for _, sub := range tree.Sub {
		total += size(sub)
	}
	return total * max(1, tree.Min, tree.Max)
}

// Search reports whether the pattern matches anywhere in text.
func (p *Pattern) Search(text string) (bool, error) { return p.re.MatchString(text), p.check(text) }

// MatchesStart reports whether the pattern matches at the start of text.
func (p *Pattern) MatchesStart(text string) (bool, error) {
	if err := p.check(text); err != nil {
		return false, err
	}
	match := p.re.FindStringIndex(text)
	return match != nil && match[0] == 0, nil
}

// check refuses the one case that depends on the text: Go's word boundaries know only ASCII.
func (p *Pattern) check(text string) error {
	if p.wordBoundary && strings.ContainsFunc(text, func(r rune) bool {
		return r > unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsNumber(r))
	}) {
		return fmt.Errorf(`regular expression: \b and \B are %w on text with letters outside ASCII; use (^|\W) or (\W|$)`, value.ErrUnsupported)
	}
	return nil
}
