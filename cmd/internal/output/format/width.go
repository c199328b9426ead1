package format

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// runeWidth is gcloud's idea of a character's width, which is not quite a terminal's.
func runeWidth(r rune) int {
	if r < utf8.RuneSelf {
		return 1
	}
	if norm.NFC.PropertiesString(string(r)).CCC() != 0 || unicode.Is(unicode.Cf, r) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// displayWidth is the width of the longest line.
func displayWidth(text string) int {
	widest, current := 0, 0
	for _, r := range text {
		switch {
		case r == '\n':
			widest, current = max(widest, current), 0
		case r < utf8.RuneSelf:
			current++
		default:
			current += runeWidth(r)
		}
	}
	return max(widest, current)
}

// cutLine splits off as much as fits in a cell: up to a newline, else up to a space, else anywhere.
func cutLine(text string, limit int) (line, rest string) {
	if len(text) <= limit && strings.IndexByte(text, '\n') < 0 {
		return text, ""
	}
	end, used := len(text), 0
	for i, r := range text {
		if r == '\n' {
			return strings.TrimRightFunc(text[:i], value.IsSpace), text[i+1:]
		}
		if used += runeWidth(r); used > limit && i > 0 {
			end = i
			break
		}
	}
	if end == len(text) {
		return text, ""
	}
	taken := text[:len(text)-len(strings.TrimLeftFunc(text[end:], value.IsSpace))]
	if i := strings.IndexByte(taken, '\n'); i >= 0 {
		taken = taken[:i+1]
	} else if words := strings.TrimRightFunc(taken, func(r rune) bool { return !value.IsSpace(r) }); words != "" {
		taken = words
	}
	return strings.TrimRightFunc(taken, value.IsSpace), text[len(taken):]
}

type alignment string

const (
	left   alignment = "left"
	center alignment = "center"
	right  alignment = "right"
)

// margins are the spaces before and after text that is spare columns narrower than its cell.
func (a alignment) margins(text string, spare int) (before, after int) {
	spare = max(spare, 0)
	switch a {
	case right:
		before = spare
	case center: // Python's rounding
		before = spare/2 + spare&(utf8.RuneCountInString(text)+spare)&1
	}
	return before, spare - before
}
