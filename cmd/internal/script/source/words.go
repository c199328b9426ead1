package source

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/cli"
)

// Word is a script's word as far as it is known before the run.
type Word struct {
	Text string // with cli.Unknown for the rest
	Open bool   // it may become any number of words
}

// Known tells whether the word is all written out.
func (w Word) Known() bool { return !strings.Contains(w.Text, cli.Unknown) }

// Words reads words as they are written.
func Words(written []*syntax.Word) (words []Word) {
	for _, each := range written {
		words = append(words, WordOf(each))
	}
	return words
}

// Texts are the words' texts.
func Texts(words []Word) (texts []string) {
	for _, each := range words {
		texts = append(texts, each.Text)
	}
	return texts
}

// WordOf reads a word as it is written.
func WordOf(written *syntax.Word) Word {
	split := &syntax.Word{Parts: slices.Clone(written.Parts)}
	syntax.SplitBraces(split)
	var text strings.Builder
	open := false
	for i, part := range split.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			value := part.Value
			if rest, isHome := strings.CutPrefix(value, "~"); isHome && i == 0 {
				value = cli.Unknown + rest
			}
			open = open || strings.Contains(value, cli.Unknown)
			text.WriteString(Unescaped(value, ""))
		case *syntax.SglQuoted:
			if part.Dollar && strings.Contains(part.Value, `\`) {
				text.WriteString(cli.Unknown)
			} else {
				text.WriteString(part.Value)
			}
		case *syntax.DblQuoted:
			open = open || slices.ContainsFunc(part.Parts, isList)
			text.WriteString(quotedText(part.Parts, "$`\"\\"))
		case *syntax.ArithmExp, *syntax.ProcSubst:
			text.WriteString(cli.Unknown)
		default:
			open = true
			text.WriteString(cli.Unknown)
		}
	}
	return Word{text.String(), open}
}

// Document is the text of a here-document.
func Document(body *syntax.Word) string { return quotedText(body.Parts, "$`\\") }

func quotedText(parts []syntax.WordPart, escapable string) string {
	var text strings.Builder
	for _, part := range parts {
		if plain, ok := part.(*syntax.Lit); ok {
			text.WriteString(Unescaped(plain.Value, escapable))
		} else {
			text.WriteString(cli.Unknown)
		}
	}
	return text.String()
}

// isList tells "$@" and "${array[@]}".
func isList(part syntax.WordPart) bool {
	param, ok := part.(*syntax.ParamExp)
	if !ok || param.Length || param.Param == nil {
		return false
	}
	index, _ := param.Index.(*syntax.Word)
	return param.Param.Value == "@" || index != nil && index.Lit() == "@"
}

// Unescaped drops each backslash that stands before one of the characters, or before any if none is given.
func Unescaped(text, escapable string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (escapable == "" || strings.IndexByte(escapable, text[i+1]) >= 0) {
			i++
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}
