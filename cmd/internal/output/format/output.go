package format

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

const flushSize = 64 << 10

// Output gathers printed text, and passes it on in large pieces that end with a whole row.
type Output struct {
	Writer   io.Writer // nil keeps everything
	Terminal bool
	Width    int // of the terminal, or 0 if not known

	text []byte
	err  error // the first failed write
}

func (o *Output) write(text string) { o.text = append(o.text, text...) }

func (o *Output) spaces(n int) {
	const blanks = "                                "
	for ; n > len(blanks); n -= len(blanks) {
		o.write(blanks)
	}
	o.write(blanks[:max(n, 0)])
}

// Spill is Flush once there is enough text to be worth a write. Call it between rows.
func (o *Output) Spill() error {
	if len(o.text) < flushSize {
		return o.err
	}
	return o.Flush()
}

// Flush writes all text so far.
func (o *Output) Flush() error {
	if o.Writer == nil || len(o.text) == 0 {
		return o.err
	}
	text := o.text
	if o.text = o.text[:0]; o.Terminal && bytes.ContainsFunc(text, drivesTerminal) {
		text = []byte(defuse(string(text)))
	}
	if o.err == nil {
		_, o.err = o.Writer.Write(text)
	}
	return o.err
}

func drivesTerminal(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' || r == utf8.RuneError
}

// defuse shows control characters as escapes, in a form that leaves JSON valid.
func defuse(text string) string {
	if !strings.ContainsFunc(text, drivesTerminal) {
		return text
	}
	var safe []byte
	for _, r := range text {
		if drivesTerminal(r) && r != utf8.RuneError {
			safe = fmt.Appendf(safe, `\u%04x`, r)
		} else {
			safe = utf8.AppendRune(safe, r)
		}
	}
	return string(safe)
}
