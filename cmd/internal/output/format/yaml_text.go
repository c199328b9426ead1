package format

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

const (
	yamlWidth  = 80
	yamlBreaks = "\n\u0085\u2028\u2029"
	noFolding  = -1 // in place of an indent
)

type yamlStyle uint8

const (
	plainStyle yamlStyle = iota
	singleQuoted
	doubleQuoted
)

func isYAMLBreak(r rune) bool { return r == '\n' || r == 0x85 || r == 0x2028 || r == 0x2029 }

func isYAMLPrintable(r rune) bool {
	return r >= ' ' && r <= '~' || r >= 0xa0 && r != 0xfeff && r != 0xfffe && r != 0xffff
}

func chooseStyle(text string) (style yamlStyle, multiline bool) {
	if text == "" {
		return singleQuoted, false
	}
	first, last := text[0], text[len(text)-1]
	plain := strings.IndexByte(" #,[]{}&*!|>'\"%@`", first) < 0 && last != ' ' && last != ':' && !looksTyped(text)
	if first == '-' || first == '?' || first == '.' {
		plain = plain && (first == '.' || len(text) > 1 && text[1] != ' ') && !strings.HasPrefix(text, "---") && !strings.HasPrefix(text, "...")
	}
	needsEscapes := false
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c > '#' && c <= '~' {
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case c == ' ' && i > 0 && text[i-1] == ':', c == '#' && i > 0 && text[i-1] == ' ':
			plain = false
		case isYAMLBreak(r):
			multiline = true
			needsEscapes = needsEscapes || strings.HasSuffix(text[:i], " ") || strings.HasPrefix(text[i+size:], " ")
		case !isYAMLPrintable(r):
			needsEscapes = true
		}
		i += size - 1
	}
	switch {
	case plain && !multiline && !needsEscapes:
		return plainStyle, false
	case needsEscapes || strings.ContainsAny(text, "'\n"):
		return doubleQuoted, multiline
	}
	return singleQuoted, multiline
}

// text writes a scalar, folded at spaces past the width.
func (e *yamlEmitter) text(text string, style yamlStyle, indent int) {
	switch style {
	case plainStyle:
		e.folded(text, indent)
	case singleQuoted:
		e.out.write("'")
		e.lines(text, func(line string) { e.folded(line, indent) }, func() { e.out.spaces(indent) })
		if last, _ := utf8.DecodeLastRuneInString(text); isYAMLBreak(last) {
			e.out.spaces(indent)
		}
		e.out.write("'")
	case doubleQuoted:
		e.escaped([]rune(text), indent)
	}
}

func (e *yamlEmitter) folded(text string, indent int) {
	for indent != noFolding && len(e.out.text)-e.lineStart+len(text) > yamlWidth {
		end := strings.IndexByte(text, ' ')
		if end < 0 {
			break
		}
		e.out.write(text[:end])
		rest := strings.TrimLeft(text[end:], " ")
		if gap := text[end : len(text)-len(rest)]; end > 0 && gap == " " && rest != "" && e.pastWidth() {
			e.startLine(indent)
		} else {
			e.out.write(gap)
		}
		text = rest
	}
	e.out.write(text)
}

func (e *yamlEmitter) pastWidth() bool {
	return len(e.out.text)-e.lineStart > utf8.UTFMax*yamlWidth || e.column() > yamlWidth
}

// lines writes each line of text and the breaks between them. indent runs before a line that
// follows a break and is not empty.
func (e *yamlEmitter) lines(text string, write func(string), indent func()) {
	for text != "" {
		line, _, _ := strings.Cut(text, "\n")
		if i := strings.IndexFunc(line, isYAMLBreak); i >= 0 {
			line = line[:i]
		}
		if line != "" {
			if len(e.out.text) == e.lineStart {
				indent()
			}
			write(line)
		}
		_, size := utf8.DecodeRuneInString(text[len(line):])
		if size > 0 {
			e.lineBreak(text[len(line):][:size])
		}
		text = text[len(line)+size:]
	}
}

func (e *yamlEmitter) escaped(text []rune, indent int) {
	const special, letters = "\x00\a\b\t\n\v\f\r\x1b\"\\", `0abtnvfre"\`
	e.out.write(`"`)
	column, afterEscape := e.column(), false
	for i, r := range text {
		foldable := indent != noFolding && i > 0 && i < len(text)-1
		fold := func(next rune) {
			e.out.write(`\`)
			e.startLine(indent)
			if column = indent; next == ' ' {
				e.out.write(`\`)
				column++
			}
		}
		if isYAMLPrintable(r) && !isYAMLBreak(r) && r != '"' && r != '\\' && r <= 0xffff {
			if foldable && (r == ' ' || afterEscape) && column > yamlWidth {
				fold(r)
			}
			e.out.text = utf8.AppendRune(e.out.text, r)
			column, afterEscape = column+1, false
			continue
		}
		before := len(e.out.text)
		switch {
		case strings.ContainsRune(special, r):
			e.out.write(`\` + string(letters[strings.IndexRune(special, r)]))
		case isYAMLBreak(r):
			e.out.write(`\` + map[rune]string{0x85: "N", 0x2028: "L", 0x2029: "P"}[r])
		case r <= 0xff:
			e.out.text = fmt.Appendf(e.out.text, `\x%02X`, r)
		case r <= 0xffff:
			e.out.text = fmt.Appendf(e.out.text, `\u%04X`, r)
		default:
			e.out.text = fmt.Appendf(e.out.text, `\U%08X`, r)
		}
		if column, afterEscape = column+len(e.out.text)-before, true; foldable && column-1 > yamlWidth {
			fold(text[i+1])
		}
	}
	e.out.write(`"`)
}

// literal writes a block, with hints for leading space and for the number of final breaks.
func (e *yamlEmitter) literal(text string, indent int, root bool) {
	e.out.write("|")
	first, _ := utf8.DecodeRuneInString(text)
	hinted := first == ' ' || isYAMLBreak(first)
	if hinted {
		e.out.write("2")
	}
	if root {
		if indent = 2; hinted || hasDocumentMarker(text) {
			indent = 4
		}
	}
	body := strings.TrimRight(text, yamlBreaks)
	switch breaks := utf8.RuneCountInString(text[len(body):]); {
	case breaks == 0:
		e.out.write("-")
	case breaks > 1 || body == "":
		e.out.write("+")
		e.openEnded = true
	}
	e.lineBreak("\n")
	e.lines(text, e.out.write, func() { e.out.spaces(indent) })
	e.startLine(0)
}

func hasDocumentMarker(text string) bool {
	for _, marker := range [...]string{"\n---", "\n..."} {
		for _, after := range [...]string{" ", "\r", "\n"} {
			if strings.Contains(text, marker+after) {
				return true
			}
		}
	}
	return false
}
