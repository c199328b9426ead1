// Package source reads a script's text into a syntax tree, and tells what is known of its words before it runs.
package source

import (
	"errors"
	"io"
	"runtime"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/host"
)

// Limit is the most that a script may have.
const Limit = host.MiB

// Script is a syntax tree, and the text to which its positions refer.
type Script struct {
	*syntax.File
	text string
}

// Between is the text from one position to another.
func (s *Script) Between(start, end syntax.Pos) string {
	last := min(end.Offset(), uint(len(s.text)))
	return s.text[min(start.Offset(), last):last]
}

// Clean takes a script as an editor saved it, with any byte order mark and line ends.
func Clean(text string) (string, error) {
	text, err := host.ReadText(strings.NewReader(text), Limit)
	if err != nil {
		return "", cli.Unsupportedf("the script is %w", err)
	}
	return strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\r"), nil
}

// Parse reads a whole script, in bash's syntax.
func Parse(text string) (*Script, error) {
	text, err := Clean(text)
	if err != nil {
		return nil, err
	}
	return ParseExact(text)
}

// ParseExact is Parse for text that a script has made, in which a carriage return is data.
func ParseExact(text string) (*Script, error) {
	carried := carry(text)
	file, err := syntax.NewParser().Parse(shallow{strings.NewReader(carried)}, "")
	if errors.Is(err, ErrTooDeep) {
		return nil, err
	} else if err != nil {
		return nil, cli.Usagef("syntax error at %w", err)
	}
	if carried != text {
		for node := range syntax.Preorder(file) {
			switch node := node.(type) {
			case *syntax.Lit:
				node.Value = restore(node.Value)
			case *syntax.SglQuoted:
				node.Value = restore(node.Value)
			}
		}
	}
	return &Script{file, carried}, nil
}

// The parser drops NUL, takes a carriage return for a space, and refuses bytes that are not UTF-8.
// Each passes through it as the character that lies so far after firstCarrier.
const firstCarrier = 0x10FE00

func carry(text string) string {
	if utf8.ValidString(text) && !strings.ContainsAny(text, "\x00\r") {
		return text
	}
	var carried strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == 0 || r == '\r' || r == utf8.RuneError && size == 1 {
			r = firstCarrier + rune(text[0])
		}
		carried.WriteRune(r)
		text = text[size:]
	}
	return carried.String()
}

func restore(carried string) string {
	var text []byte
	for _, r := range carried {
		if r >= firstCarrier && r <= firstCarrier+0xFF {
			text = append(text, byte(r-firstCarrier))
		} else {
			text = utf8.AppendRune(text, r)
		}
	}
	return string(text)
}

// ErrTooDeep refuses a script before its nesting can exhaust the stack.
var ErrTooDeep = errors.New("the script nests too deeply; look for a function that calls itself")

const maxFrames = 8_000

// shallow stops the parser, which recurses.
type shallow struct{ io.Reader }

func (r shallow) Read(p []byte) (int, error) {
	if runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		return 0, ErrTooDeep
	}
	return r.Reader.Read(p)
}
