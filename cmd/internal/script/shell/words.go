package shell

import (
	"os/user"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/script/source"
)

// piece is a part of a word after expansion, and before splitting and globbing.
type piece struct {
	text string
	kind kind
}

type kind int

const (
	quoted   kind = iota
	written       // with no quotes, so it may be a pattern
	expanded      // the same, and $IFS splits it
	gap           // between the items of "$@"
)

// expansion turns the parts of one word into pieces.
type expansion struct {
	*shell
	pieces    []piece
	splits    bool // the word may become several
	isAssign  bool // a ~ counts after each colon too
	emptyList bool // a "$@" has given nothing, so its quotes make no word
}

func (e *expansion) add(text string, as kind) { e.pieces = append(e.pieces, piece{text, as}) }

// result is the kind of an expansion's value.
func result(inQuotes bool) kind {
	if inQuotes {
		return quoted
	}
	return expanded
}

// bare expands parts that stand in no quotes. Their own text is of the given kind.
func (e *expansion) bare(parts []syntax.WordPart, as kind) {
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			e.literal(part.Value, as, i == 0, i+1 == len(parts))
		case *syntax.SglQuoted:
			e.add(e.singleQuoted(part), quoted)
		case *syntax.DblQuoted:
			e.doubleQuoted(part.Parts)
		case *syntax.ProcSubst:
			e.add(e.substitute(part), quoted)
		default:
			e.dollar(part, false)
		}
	}
}

func (s *shell) singleQuoted(part *syntax.SglQuoted) string {
	if !part.Dollar {
		return part.Value
	}
	text, _ := s.unescape(part.Value, formatEscapes)
	text, _, _ = strings.Cut(text, "\x00")
	return text
}

// literal reads the backslashes and the ~ of unquoted text.
func (e *expansion) literal(text string, as kind, startsWord, endsWord bool) {
	start := 0
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\' && i+1 < len(text):
			e.add(text[start:i], as)
			i++
			e.add(text[i:i+1], quoted)
			start = i + 1
		case text[i] != '~' || (i > 0 || !startsWord) && (!e.isAssign || i == start || text[i-1] != ':'):
		case i+1 == len(text) && endsWord || i+1 < len(text) && (text[i+1] == '/' || e.isAssign && text[i+1] == ':'):
			e.add(text[start:i], as)
			e.add(e.home(), quoted)
			start = i + 1
		}
	}
	e.add(text[start:], as)
}

func (s *shell) home() string {
	if home, isSet := s.get("HOME").first(); isSet {
		return home
	}
	if account, err := user.Current(); err == nil {
		return account.HomeDir
	}
	return "/"
}

func (e *expansion) doubleQuoted(parts []syntax.WordPart) {
	defer set(&e.emptyList, false)()
	start := len(e.pieces)
	e.add("", quoted)
	e.inQuotes(parts, "$`\"\\")
	if e.emptyList && !slices.ContainsFunc(e.pieces[start:], func(p piece) bool { return p != piece{} }) {
		e.pieces = e.pieces[:start]
	}
}

// inQuotes expands parts that stand in double quotes or a here-document, where a backslash escapes only a few characters.
func (e *expansion) inQuotes(parts []syntax.WordPart, escapable string) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			e.add(source.Unescaped(part.Value, escapable), quoted)
		case *syntax.DblQuoted: // as in "${name:-"text"}"
			e.inQuotes(part.Parts, escapable)
		case *syntax.SglQuoted: // as in "${name:-'text'}", where the single quotes are text
			if part.Dollar {
				e.add(e.singleQuoted(part), quoted)
				continue
			}
			inner, err := syntax.NewParser().Document(strings.NewReader("'" + part.Value + "'"))
			if err != nil {
				e.refuse(quotesInOperand)
			}
			e.inQuotes(inner.Parts, escapable)
		default:
			e.dollar(part, true)
		}
	}
}

func (e *expansion) dollar(part syntax.WordPart, inQuotes bool) {
	switch part := part.(type) {
	case *syntax.ParamExp:
		e.parameter(part, inQuotes)
	case *syntax.CmdSubst:
		e.add(e.capture(part), result(inQuotes))
	case *syntax.ArithmExp:
		e.add(strconv.FormatInt(e.arithmetic(e.arithmeticText(part.X)), 10), result(inQuotes))
	}
}

func (e *expansion) joined() string {
	if len(e.pieces) == 1 {
		return e.pieces[0].text
	}
	var text strings.Builder
	for _, each := range e.pieces {
		text.WriteString(each.text)
	}
	return text.String()
}

// unsplit expands a word, which may be nil, where it stays one.
func (s *shell) unsplit(word *syntax.Word, isAssign bool) *expansion {
	e := &expansion{shell: s, isAssign: isAssign}
	if word != nil {
		e.bare(word.Parts, written)
	}
	return e
}

func (s *shell) text(word *syntax.Word) string { return s.unsplit(word, false).joined() }

func (s *shell) assignedText(word *syntax.Word) string { return s.unsplit(word, true).joined() }

// document is the text of a here-document.
func (s *shell) document(redir *syntax.Redirect) string {
	if redir.Hdoc == nil {
		return ""
	}
	parts := slices.Clone(redir.Hdoc.Parts)
	for i, part := range parts {
		if text, ok := part.(*syntax.Lit); ok && redir.Op == syntax.DashHdoc {
			lines := strings.Split(text.Value, "\n")
			for n := range lines {
				if n > 0 || i == 0 {
					lines[n] = strings.TrimLeft(lines[n], "\t")
				}
			}
			parts[i] = &syntax.Lit{Value: strings.Join(lines, "\n")}
		}
	}
	if delimiter := redir.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		return wordOf(parts...).Lit()
	}
	e := &expansion{shell: s}
	e.inQuotes(parts, "$`\\")
	return e.joined()
}

// fields expands words into arguments.
func (s *shell) fields(words ...*syntax.Word) (fields []string) {
	for _, word := range words {
		for _, each := range s.braces(word) {
			e := &expansion{shell: s, splits: true}
			e.bare(each.Parts, written)
			for _, field := range s.split(e.pieces) {
				fields = append(fields, s.glob(field)...)
			}
		}
	}
	return fields
}

// withBraces is nil for a word that has no {a,b} or {1..9}.
func withBraces(word *syntax.Word) *syntax.Word {
	if !slices.ContainsFunc(word.Parts, func(part syntax.WordPart) bool {
		text, ok := part.(*syntax.Lit)
		return ok && strings.Contains(text.Value, "{")
	}) {
		return nil
	}
	split := wordOf(slices.Clone(word.Parts)...)
	syntax.SplitBraces(split)
	if !slices.ContainsFunc(split.Parts, is[*syntax.BraceExp]) {
		return nil
	}
	return split
}

func is[Part syntax.WordPart](part syntax.WordPart) bool {
	_, ok := part.(Part)
	return ok
}

func (s *shell) braces(word *syntax.Word) (words []*syntax.Word) {
	split := withBraces(word)
	if split == nil {
		return []*syntax.Word{word}
	}
	for each, err := range expand.BracesSeq(nil, split) {
		if err != nil {
			s.refuse("room for so many words from braces")
		}
		words = append(words, each)
	}
	return words
}

func isBlank(char byte) bool { return char == ' ' || char == '\t' || char == '\n' }

// split makes fields of a word's pieces. A run of blanks parts two fields, and so does any other separator with the
// blanks around it. Two of those in a row have an empty field between them.
func (s *shell) split(pieces []piece) (fields [][]piece) {
	var field []piece
	afterBlank := false
	add := func(p piece) {
		if p.text != "" || p.kind == quoted {
			field, afterBlank = append(field, p), false
		}
	}
	for _, p := range pieces {
		if p.kind == gap && field != nil {
			fields, field = append(fields, field), nil
		}
		for p.kind == expanded {
			at := strings.IndexAny(p.text, s.separators())
			if at < 0 {
				break
			}
			add(piece{p.text[:at], expanded})
			blank := isBlank(p.text[at])
			if field != nil || !blank && !afterBlank {
				fields, field, afterBlank = append(fields, field), nil, blank
			}
			afterBlank, p.text = afterBlank && blank, p.text[at+1:]
		}
		if p.kind != gap {
			add(p)
		}
	}
	if field != nil {
		fields = append(fields, field)
	}
	return fields
}
