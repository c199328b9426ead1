package keypath

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gcops/gcops/cmd/internal/output/regex"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

// SyntaxError is a fault at one place in an expression.
type SyntaxError struct {
	Cause      error
	Expression []rune
	Position   int
}

func (e *SyntaxError) Unwrap() error { return e.Cause }

func (e *SyntaxError) Error() string {
	const context = 60
	start, end := max(e.Position-context, 0), min(e.Position+context, len(e.Expression))
	excerpt := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, string(e.Expression[start:end]))
	return fmt.Sprintf("%s\n  %s\n  %*s", e.Cause, excerpt, e.Position-start+1, "^")
}

// Lexer reads one expression. After its first fault it behaves as if the input had ended, so a
// parser needs to check Err only once.
type Lexer struct {
	text     []rune
	position int
	scope    *Scope
	stars    int // before the last name of a key: *f() is short for map().f()
	err      error
}

// NewLexer starts at the beginning of an expression.
func NewLexer(expression string, scope *Scope) *Lexer {
	if scope.Patterns == nil {
		scope.Patterns = &regex.Compiler{}
	}
	if len(expression) > MaxExpression {
		return &Lexer{scope: scope, err: fmt.Errorf("the expression is longer than the limit of %d bytes", MaxExpression)}
	}
	return &Lexer{text: []rune(expression), scope: scope}
}

// Err is the first fault.
func (l *Lexer) Err() error { return l.err }

// Position is the place of the next character.
func (l *Lexer) Position() int { return l.position }

// Rewind goes back to an earlier place and forgets any fault since.
func (l *Lexer) Rewind(position int) { l.position, l.err = position, nil }

// Restore brings back a fault that Rewind forgot.
func (l *Lexer) Restore(fault error) { l.err = fault }

// Fail records a fault at a place.
func (l *Lexer) Fail(position int, format string, args ...any) {
	if l.err == nil {
		l.err = &SyntaxError{fmt.Errorf(format, args...), l.text, position}
	}
}

// Done reports whether there is nothing more to read.
func (l *Lexer) Done() bool { return l.err != nil || l.position >= len(l.text) }

// Peek reports whether the next character is one of these.
func (l *Lexer) Peek(characters string) bool {
	return !l.Done() && strings.ContainsRune(characters, l.text[l.position])
}

// Accept takes the next character if it is one of these.
func (l *Lexer) Accept(characters string) bool {
	found := l.Peek(characters)
	if found {
		l.position++
	}
	return found
}

// Expect takes a character that has to come next.
func (l *Lexer) Expect(character string) {
	if !l.Accept(character) {
		l.Fail(l.position, "expected %q", character)
	}
}

// Since is the text from an earlier place up to here.
func (l *Lexer) Since(position int) string { return string(l.text[position:l.position]) }

// SkipSpace reports whether anything follows the white space.
func (l *Lexer) SkipSpace() bool { return l.skipSpaceExcept("") }

func (l *Lexer) skipSpaceExcept(terminators string) bool {
	for !l.Done() && value.IsSpace(l.text[l.position]) && !l.Peek(terminators) {
		l.position++
	}
	return !l.Done()
}

// PeekWord skips white space and reports whether this ASCII keyword comes next.
func (l *Lexer) PeekWord(word string) bool {
	end := 0
	if l.SkipSpace() {
		end = l.position + len(word)
	}
	return end > 0 && end <= len(l.text) && string(l.text[l.position:end]) == word &&
		(end == len(l.text) || l.text[end] == '(' || value.IsSpace(l.text[end]))
}

// AcceptWord takes a keyword if it comes next.
func (l *Lexer) AcceptWord(word string) bool {
	found := l.PeekWord(word)
	if found {
		l.position += len(word)
	}
	return found
}

// Token is a word with its quotes and escapes resolved.
type Token struct {
	Text    string
	Present bool // false where there was nothing, not even ""
	Quoted  bool
}

// Number is the number that an unquoted token spells.
func (t Token) Number() (value.Value, bool) {
	number, ok := value.Text(t.Text).Number()
	return number, ok && !t.Quoted
}

// Int is the integer that an unquoted token spells.
func (t Token) Int() (int, bool) {
	number, ok := t.Number()
	n, err := strconv.Atoi(number.String())
	return n, ok && err == nil
}

// Token reads up to white space or one of the terminators.
func (l *Lexer) Token(terminators string) Token { return l.token(terminators, false) }

// token reads an argument when nested is set: it then holds inner spaces and balanced parentheses.
func (l *Lexer) token(terminators string, nested bool) (token Token) {
	var text []rune
	quote, open, start := rune(0), 0, l.position
scan:
	for ; !l.Done(); l.position++ {
		switch c := l.text[l.position]; {
		case c == '\\' && l.position+1 < len(l.text):
			l.position++
			c = l.text[l.position]
			if c != '\\' && c != quote && (quote != 0 || c != '"' && c != '\'') {
				text = append(text, '\\') // left for a regular expression to read
			}
			text = append(text, c)
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
			text = append(text, c)
		case c == '"' || c == '\'':
			quote, token.Quoted = c, true
		case value.IsSpace(c) && !token.Present:
			continue
		case nested && c == '(':
			text, open = append(text, c), open+1
		case nested && c == ')' && open > 0:
			text, open = append(text, c), open-1
		case open == 0 && strings.ContainsRune(terminators, c), value.IsSpace(c) && !nested:
			break scan
		default:
			text = append(text, c)
		}
		token.Present = true
	}
	if quote != 0 {
		l.Fail(start, "the %c quote is not closed", quote)
	}
	token.Text = string(text)
	return token
}

// Args reads a list up to its closing parenthesis. The opening one is already read.
func (l *Lexer) Args(separators string) []string {
	var args []string
	for required := false; l.err == nil; {
		start := l.position
		arg := l.token(separators+")", true)
		l.skipSpaceExcept(separators)
		closed, spaced := l.Accept(")"), false
		if !closed {
			spaced = l.Peek(" \t\n")
			if !l.Accept(separators) {
				l.Fail(l.position, `expected ")" after the arguments`)
			}
		}
		switch {
		case arg.Text != "", arg.Present && !spaced:
			args = append(args, arg.Text)
		case !arg.Present && (required || !closed):
			l.Fail(start, "expected an argument")
		}
		if closed {
			break
		}
		required = !spaced
	}
	return args
}

// Operators are the characters that end a bare word in a filter.
const Operators = ":=!<>~()"

const reserved = Operators + "[].{},+*/%&|^#;?"

// Key reads a key. If its first name is an alias, it also returns that name. Before a "(", the
// last step is the name of a transform.
func (l *Lexer) Key() (key Key, alias string) {
	for !l.Done() {
		start := l.position
		for l.stars = 0; l.Accept("*"); {
			l.stars++
		}
		name := l.Token(reserved).Text
		if l.stars > 0 && !l.Peek("(") {
			l.Fail(start, `expected a transform after "*"; to match part of a value, write KEY:TEXT*`)
		}
		aliased, isAlias := l.scope.Aliases[name]
		switch {
		case name != "" && isAlias && len(key) == 0 && !l.Peek("("):
			key, alias = slices.Clone(aliased), name
		case name != "":
			key = append(key, Named(name))
		case l.Peek("["):
		case len(key) == 0 && l.Accept(".") && !l.Peek(".") && (l.Done() || l.Peek(reserved)):
			return key, alias
		default:
			l.Fail(start, "expected a key")
		}
		if l.Peek("]") {
			l.Fail(l.position, `this "]" has no "["`)
		}
		for l.Accept("[") {
			key = append(key, l.subscript())
		}
		if len(key) > MaxDepth {
			l.Fail(start, "the key has more than the limit of %d parts", MaxDepth)
		}
		if !l.Accept(".") {
			break
		}
		if l.Done() {
			l.Fail(l.position, "expected a key")
		}
	}
	return key, alias
}

func (l *Lexer) subscript() Step {
	token := l.Token("]")
	l.SkipSpace()
	l.Expect("]")
	if index, ok := token.Int(); ok {
		return Step{Kind: IndexStep, Index: index}
	}
	if !token.Present {
		return Step{Kind: SliceStep}
	}
	return Named(token.Text)
}

// ParseKey reads the key at the start of text, with no aliases.
func ParseKey(text string) (Key, error) {
	lexer := NewLexer(text, &Scope{})
	key, _ := lexer.Key()
	return key, lexer.Err()
}
