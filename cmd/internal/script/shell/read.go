package shell

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/host"
)

// input is the descriptor and the delimiter that read and mapfile are given.
func (s *shell) input(call invocation) (number int, delimiter byte) {
	number, err := strconv.Atoi(cmp.Or(call.options['u'], "0"))
	if err != nil {
		number = -1
	}
	if call.has('d') {
		return number, (call.options['d'] + "\x00")[0]
	}
	return number, '\n'
}

// takeUntil reads up to the first byte that ends the text, and no further: the rest is for the next command.
func takeUntil(file *os.File, isEnd func(byte) bool) (string, error) {
	buffer := make([]byte, 1)
	if isRegular(file) {
		buffer = make([]byte, 512)
	}
	var text bytes.Buffer
	for host.Limit(text.Len()) <= maxCapture {
		size, err := file.Read(buffer)
		for i, char := range buffer[:size] {
			if text.WriteByte(char); isEnd(char) {
				if unread := size - i - 1; unread > 0 {
					_, err = file.Seek(-int64(unread), io.SeekCurrent)
				}
				return text.String(), err
			}
		}
		if err != nil {
			return text.String(), err
		}
	}
	return "", fmt.Errorf("%w of %d MiB", host.ErrTooLarge, maxCapture/host.MiB)
}

// await reads until the script is stopped.
func (s *shell) await(read func() (string, error)) (string, error) {
	text, err := cli.UntilDone(s.ctx, read)
	if s.stopIfEnded(); errors.Is(err, host.ErrTooLarge) {
		s.end(fmt.Errorf("its input is %w", err))
	}
	return text, err
}

// line is what `read` has read. A byte that followed a backslash parts no fields.
type line struct {
	text      []byte
	isEscaped []bool
}

func (s *shell) read(call invocation) (status int) {
	number, delimiter := s.input(call)
	most, err := strconv.Atoi(cmp.Or(call.options['n'], "-1"))
	if err != nil || call.has('n') && most < 1 {
		s.refuse("this number after `read -n`")
	}
	if s.isTerminal(number) {
		if call.has('s') || call.has('n') || call.has('d') {
			s.refuse("`read -s`, -n and -d at a terminal")
		}
		fmt.Fprint(s.files.file(2), call.options['p'])
	}
	var l line
	file, isRaw, isUnicode, escaping, counted := s.files.file(number), call.has('r'), s.isUnicode(), false, 0
	_, err = s.await(func() (string, error) {
		return takeUntil(file, func(char byte) bool {
			isEscaped := escaping
			switch escaping = char == '\\' && !isRaw && !isEscaped; {
			case char == delimiter && !isEscaped && !escaping:
				return true
			case escaping || char == 0 || isEscaped && char == '\n':
				return false
			}
			if l.text, l.isEscaped = append(l.text, char), append(l.isEscaped, isEscaped); !isUnicode || utf8.FullRune(l.text[counted:]) {
				counted, most = len(l.text), most-1
			}
			return most == 0
		})
	})
	if err != nil && !errors.Is(err, io.EOF) {
		return s.complain("read: %v", reason(err))
	}
	return statusIf(s.distribute(l, call) && err == nil)
}

func (s *shell) distribute(l line, call invocation) (ok bool) {
	if !call.has('a') && len(call.args) == 0 {
		return s.trySet("REPLY", string(l.text))
	}
	ifs, at := s.separators(), 0
	isSeparator := func(i int) bool { return i < len(l.text) && !l.isEscaped[i] && strings.IndexByte(ifs, l.text[i]) >= 0 }
	skipBlanks := func() {
		for isSeparator(at) && isBlank(l.text[at]) {
			at++
		}
	}
	field := func() string {
		start := at
		for at < len(l.text) && !isSeparator(at) {
			at++
		}
		text := string(l.text[start:at])
		if skipBlanks(); isSeparator(at) {
			at++
			skipBlanks()
		}
		return text
	}
	skipBlanks()
	if call.has('a') {
		var fields []string
		for at < len(l.text) {
			fields = append(fields, field())
		}
		return s.setList(call.options['a'], fields)
	}
	for i, name := range call.args {
		start, end := at, len(l.text)
		text := field()
		if i+1 == len(call.args) && at < end { // the last takes the rest
			for end > start && isBlank(l.text[end-1]) && strings.IndexByte(ifs, l.text[end-1]) >= 0 {
				end--
			}
			text = string(l.text[start:end])
		}
		if !s.setNamed(name, text) {
			return false
		}
	}
	return true
}

func (s *shell) mapfile(call invocation) (status int) {
	number, delimiter := s.input(call)
	file := s.files.file(number)
	if file == nil {
		return s.complain("mapfile: bad file descriptor")
	}
	text, _ := s.await(func() (string, error) { return maxCapture.ReadAll(file) })
	var lines []string
	for each := range strings.SplitAfterSeq(text, string([]byte{delimiter})) {
		if each == "" {
			break
		} else if call.has('t') {
			each = strings.TrimSuffix(each, string([]byte{delimiter}))
		}
		each, _, _ = strings.Cut(each, "\x00")
		lines = append(lines, each)
	}
	return statusIf(s.setList(append(call.args, "MAPFILE")[0], lines))
}
