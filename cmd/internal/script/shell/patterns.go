package shell

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

// firstByte and the 255 characters after it stand for bytes that are no characters in the script's locale.
const firstByte = 0x10FD00

func (s *shell) isUnicode() bool {
	locale := strings.ToLower(cmp.Or(s.value("LC_ALL"), s.value("LC_CTYPE"), s.value("LANG")))
	return strings.Contains(locale, "utf-8") || strings.Contains(locale, "utf8")
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(char rune) bool { return char >= utf8.RuneSelf })
}

// chars are a text's characters as bash counts them: bytes, unless the locale is one of UTF-8.
func (s *shell) chars(text string) []rune {
	if isASCII(text) {
		return []rune(text)
	}
	var chars []rune
	for isUnicode := s.isUnicode(); text != ""; {
		char, size := utf8.DecodeRuneInString(text)
		if char >= utf8.RuneSelf && (!isUnicode || size == 1) {
			char, size = firstByte+rune(text[0]), 1
		}
		chars, text = append(chars, char), text[size:]
	}
	return chars
}

func textOf(chars []rune) string {
	text := make([]byte, 0, len(chars))
	for _, char := range chars {
		if char >= firstByte && char <= firstByte+0xFF {
			text = append(text, byte(char-firstByte))
		} else {
			text = utf8.AppendRune(text, char)
		}
	}
	return string(text)
}

// escaped joins pieces into a pattern or a regular expression, in which the quoted ones match only themselves.
func escaped(pieces []piece) string { return escapedOf(pieces, `\*?[]!^-#%:()`) }

func escapedOf(pieces []piece, special string) string {
	var text strings.Builder
	for _, p := range pieces {
		for i := range len(p.text) {
			if p.kind == quoted && strings.IndexByte(special, p.text[i]) >= 0 {
				text.WriteByte('\\')
			}
			text.WriteByte(p.text[i])
		}
	}
	return text.String()
}

// pattern is a glob. Each step takes one character, or any number if it is a star.
type pattern []step

type step struct {
	isStar bool
	char   rune
	class  func(rune) bool // in place of char
}

func anyChar(rune) bool { return true }

func (s *shell) pattern(word *syntax.Word) pattern {
	return s.compilePattern(escaped(s.unsplit(word, false).pieces))
}

func (s *shell) compilePattern(text string) (p pattern) {
	chars := s.chars(text)
	for i := 0; i < len(chars); i++ {
		next := step{char: chars[i]}
		switch chars[i] {
		case '*':
			next = step{isStar: true, class: anyChar}
		case '?':
			next.class = anyChar
		case '\\':
			i = min(i+1, len(chars)-1)
			next.char = chars[i]
		case '[':
			if class, size := s.bracket(chars[i+1:]); class != nil {
				next.class, i = class, i+size
			}
		}
		p = append(p, next)
	}
	return p
}

// bracket reads what follows a [. The class is nil if no ] closes it.
func (s *shell) bracket(chars []rune) (class func(rune) bool, size int) {
	var members []func(rune) bool
	i, negated := 0, len(chars) > 0 && (chars[0] == '!' || chars[0] == '^')
	if negated {
		i++
	}
	take := func() rune {
		if chars[i] == '\\' && i+1 < len(chars) {
			i++
		}
		i++
		return chars[i-1]
	}
	for i < len(chars) && (chars[i] != ']' || len(members) == 0) {
		if chars[i] == '[' && i+1 < len(chars) && strings.ContainsRune(":.=", chars[i+1]) {
			name, _, _ := strings.Cut(string(chars[i+2:min(i+10, len(chars))]), ":]")
			if chars[i+1] != ':' || namedClass(name) == nil {
				s.refuse(oddBrackets)
			}
			members, i = append(members, namedClass(name)), i+len(name)+4
			continue
		}
		low := take()
		high := low
		if i+1 < len(chars) && chars[i] == '-' && chars[i+1] != ']' {
			i++
			high = take()
		}
		members = append(members, func(char rune) bool { return low <= char && char <= high })
	}
	if i >= len(chars) {
		return nil, 0
	}
	return func(char rune) bool {
		return slices.ContainsFunc(members, func(has func(rune) bool) bool { return has(char) }) != negated
	}, i + 1
}

func namedClass(name string) func(rune) bool {
	among := func(set string) func(rune) bool {
		return func(char rune) bool { return strings.ContainsRune(set, char) }
	}
	isDigit := among("0123456789")
	isAlnum := func(char rune) bool { return unicode.IsLetter(char) || isDigit(char) }
	isGraph := func(char rune) bool { return unicode.IsPrint(char) && char != ' ' }
	return map[string]func(rune) bool{
		"alnum": isAlnum, "alpha": unicode.IsLetter, "blank": among(" \t"), "cntrl": unicode.IsControl, "digit": isDigit,
		"graph": isGraph, "lower": unicode.IsLower, "print": unicode.IsPrint, "space": among(" \t\n\v\f\r"), "upper": unicode.IsUpper,
		"punct": func(char rune) bool { return isGraph(char) && !isAlnum(char) }, "xdigit": among("0123456789abcdefABCDEF"),
	}[name]
}

func (p pattern) matches(chars []rune) bool { return p.prefix(chars, true) == len(chars) }

// prefix is the length of the shortest or longest match at the start, or -1. It tries every way at once, in one pass.
func (p pattern) prefix(chars []rune, longest bool) (size int) {
	size = -1
	reached := make([]bool, len(p)+1) // how many steps may have been taken
	reached[0] = true
	for at := 0; ; at++ {
		for i, each := range p {
			reached[i+1] = reached[i+1] || reached[i] && each.isStar
		}
		if reached[len(p)] {
			size = at
		}
		if at == len(chars) || size >= 0 && !longest {
			return size
		}
		reached[len(p)] = false
		for i, each := range slices.Backward(p) {
			if reached[i] && !each.isStar {
				reached[i], reached[i+1] = false, reached[i+1] || each.class == nil && each.char == chars[at] || each.class != nil && each.class(chars[at])
			}
		}
		if !slices.Contains(reached, true) {
			return size
		}
	}
}

func (p pattern) suffix(chars []rune, longest bool) (size int) {
	p, chars = slices.Clone(p), slices.Clone(chars)
	slices.Reverse(p)
	slices.Reverse(chars)
	return p.prefix(chars, longest)
}

func (p pattern) isPlain() bool {
	return !slices.ContainsFunc(p, func(each step) bool { return each.class != nil })
}

// glob turns a field into the names of the files that it matches, if it is a pattern and matches any.
func (s *shell) glob(field []piece) []string {
	plain := []string{(&expansion{pieces: field}).joined()}
	if s.options.noglob || !slices.ContainsFunc(field, func(p piece) bool { return p.kind != quoted && strings.ContainsAny(p.text, "*?[") }) {
		return plain
	}
	var levels []pattern
	for level := range strings.SplitSeq(escaped(field), "/") {
		levels = append(levels, s.compilePattern(level))
	}
	if !slices.ContainsFunc(levels, func(p pattern) bool { return !p.isPlain() }) {
		return plain
	}
	paths := s.walk("", levels)
	if len(paths) == 0 && !s.options.nullglob {
		return plain
	}
	slices.Sort(paths)
	return paths
}

func (s *shell) walk(dir string, levels []pattern) (paths []string) {
	var names []string
	if level := levels[0]; level.isPlain() {
		var chars []rune
		for _, each := range level {
			chars = append(chars, each.char)
		}
		names = []string{textOf(chars)}
	} else {
		entries, _ := os.ReadDir(s.path(cmp.Or(dir, ".")))
		for _, entry := range entries {
			if name := entry.Name(); (name[0] != '.' || level[0].char == '.') && level.matches(s.chars(name)) {
				names = append(names, name)
			}
		}
	}
	for _, name := range names {
		if len(levels) > 1 {
			paths = append(paths, s.walk(dir+name+"/", levels[1:])...)
		} else if _, err := os.Lstat(s.path(dir + name)); err == nil {
			paths = append(paths, dir+name)
		}
	}
	return paths
}
