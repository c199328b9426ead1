package spanner

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Split divides a script at its semicolons, and drops its -- comments.
func Split(script string) (statements []string, err error) {
	var statement strings.Builder
	end := func() {
		if text := strings.TrimSpace(statement.String()); text != "" {
			statements = append(statements, text)
		}
		statement.Reset()
	}
	err = scan(script, func(piece string) {
		if piece == ";" {
			end()
		} else if !strings.HasPrefix(piece, "--") {
			statement.WriteString(piece)
		}
	})
	end()
	return statements, err
}

// Writes tells whether a statement needs a transaction that can write.
func Writes(statement string) (writes bool) {
	_ = scan(statement, func(piece string) { // the server words a mistake better
		writes = writes || slices.Contains([]string{"insert", "update", "delete"}, strings.ToLower(piece))
	})
	return writes
}

// scan visits each word, quoted text and comment whole, and every other character alone.
func scan(text string, visit func(piece string)) error {
	for rest := text; rest != ""; {
		length := pieceLength(rest)
		if length < 0 {
			return fmt.Errorf("the quote or comment that opens on line %d is never closed", 1+strings.Count(text[:len(text)-len(rest)], "\n"))
		}
		visit(rest[:length])
		rest = rest[length:]
	}
	return nil
}

// pieceLength is negative for a piece that never ends.
func pieceLength(text string) int {
	if strings.HasPrefix(text, "--") {
		return lengthUntil(text, func(r rune) bool { return r == '\n' || r == '\r' })
	}
	if strings.HasPrefix(text, "/*") {
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return end + len("/**/")
		}
		return -1
	}
	for _, quote := range []string{`"""`, `'''`, `"`, `'`, "`"} {
		if strings.HasPrefix(text, quote) {
			return quotedLength(text, quote)
		}
	}
	return max(1, lengthUntil(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
}

func lengthUntil(text string, ends func(rune) bool) int {
	if end := strings.IndexFunc(text, ends); end >= 0 {
		return end
	}
	return len(text)
}

func quotedLength(text, quote string) int {
	for i := len(quote); i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if strings.HasPrefix(text[i:], quote) {
			return i + len(quote)
		}
	}
	return -1
}
