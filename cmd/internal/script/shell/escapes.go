package shell

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// dialect is one of bash's sets of backslash escapes.
type dialect int

const (
	formatEscapes   dialect = iota // $'…' and printf's format: \101 and \", but no \c
	echoEscapes                    // echo -e: \0101 and \c
	argumentEscapes                // printf's %b: those, and \101
)

// unescape also tells whether a \c has ended the output.
func (s *shell) unescape(text string, d dialect) (plain string, isCut bool) {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		out.WriteString(before)
		if !found || d != formatEscapes && strings.HasPrefix(after, "c") {
			return out.String(), found
		}
		value, size := s.escape(after, d)
		out.WriteString(value)
		text = after[size:]
	}
}

// escape reads what follows a backslash.
func (s *shell) escape(text string, d dialect) (value string, size int) {
	if text == "" {
		return `\`, 0
	}
	number := func(skip, most, base int) (code uint64, size int) {
		for size = skip; size < min(len(text), skip+most); size++ {
			digit, err := strconv.ParseUint(text[size:size+1], base, 8)
			if err != nil {
				break
			}
			code = code*uint64(base) + digit
		}
		return code, size
	}
	switch char := text[0]; {
	case strings.IndexByte(`abeEfnrtv\`, char) >= 0:
		return string("\a\b\x1b\x1b\f\n\r\t\v\\"[strings.IndexByte(`abeEfnrtv\`, char)]), 1
	case d == formatEscapes && strings.IndexByte(`"'?`, char) >= 0:
		return text[:1], 1
	case char == '0' && d != formatEscapes:
		code, size := number(1, 3, 8)
		return string([]byte{byte(code)}), size
	case char >= '0' && char <= '7' && d != echoEscapes:
		code, size := number(0, 3, 8)
		return string([]byte{byte(code)}), size
	case char == 'x':
		if code, size := number(1, 2, 16); size > 1 {
			return string([]byte{byte(code)}), size
		}
	case char == 'u' || char == 'U':
		if code, size := number(1, map[byte]int{'u': 4, 'U': 8}[char], 16); size > 1 {
			return s.character(rune(code)), size
		}
	}
	return `\`, 0
}

func (s *shell) character(code rune) string {
	switch {
	case !utf8.ValidRune(code):
		s.refuse("an escape for what is no character")
	case code < utf8.RuneSelf || s.isUnicode():
		return string(code)
	case code > 0xFFFF:
		return fmt.Sprintf(`\U%08X`, code)
	}
	return fmt.Sprintf(`\u%04X`, code)
}

func (s *shell) echo(call invocation) (status int) {
	args, end, hasEscapes := call.args, "\n", false
	for ; len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == ""; args = args[1:] {
		for _, letter := range args[0][1:] {
			if letter == 'n' {
				end = ""
			} else {
				hasEscapes = letter == 'e'
			}
		}
	}
	text := strings.Join(args, " ") + end
	if hasEscapes {
		text, _ = s.unescape(text, echoEscapes)
	}
	return s.print(text)
}
