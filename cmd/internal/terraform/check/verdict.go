package check

import (
	"errors"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/script"
	"github.com/gcops/gcops/cmd/internal/terraform/configuration"
)

const unknown = cli.Unknown

// isTool tells the programs whose calls are checked.
func isTool(name string) bool {
	return name == "bq" || slices.Contains(script.Names, name)
}

// judge gives a call its verdict. In an open one, an unknown word may become any number of words.
func (v Validator) judge(at configuration.Place, words []string, open bool) Call {
	name := baseName(words[0])
	call := Call{Place: at, Verdict: CannotTell, Command: commandOf(name, words[1:])}
	if !slices.Contains(script.Names, name) {
		call.Verdict, call.Reason = Refused, "gcops has no "+name
		return call
	}
	line := append([]string{name}, words[1:]...)
	switch err := v(line); {
	case errors.Is(err, cli.ErrCannotTell):
		call.Reason = firstLine(err)
	case err != nil && !cli.IsUnsupported(err) && v.unknownMayMend(line, open):
		call.Reason = "it depends on a value that is known only when it runs: " + firstLine(err)
	case err != nil:
		call.Verdict, call.Reason = Refused, firstLine(err)
	case name != "gcops" && strings.ContainsAny(words[0], `/\`):
		call.Reason = "it names the program by its path, so it runs whatever is there"
	case v.hasSpareUnknown(line):
		call.Reason = "a word that is known only when it runs may hold flags"
	default:
		call.Verdict = Runs
	}
	return call
}

// unknownMayMend tells whether a word that seems one too many may be a flag, or one may bring what is missing.
func (v Validator) unknownMayMend(line []string, open bool) bool {
	for i, word := range line {
		if strings.HasPrefix(word, unknown) && (open || v(slices.Concat(line[:i], line[i+1:])) == nil) {
			return true
		}
	}
	return false
}

// hasSpareUnknown looks for an unknown word that the line does not need as an argument or as a flag's value.
func (v Validator) hasSpareUnknown(line []string) bool {
	for i, word := range line {
		isValue := i > 0 && strings.HasPrefix(line[i-1], "--") && v(slices.Concat(line[:i], []string{"--quiet"}, line[i+1:])) != nil
		if word != "" && strings.Trim(word, unknown) == "" && !isValue && v(slices.Concat(line[:i], line[i+1:])) == nil {
			return true
		}
	}
	return false
}

// commandOf is a call's words up to the first that cannot be part of a command's name.
func commandOf(name string, words []string) string {
	const mostWords = 7
	command := []string{name}
	for _, word := range words {
		switch {
		case strings.HasPrefix(word, "-") && len(command) == 1:
		case word == "" || word[0] == '-' || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz-") != "" || len(command) == mostWords:
			return strings.Join(command, " ")
		default:
			command = append(command, word)
		}
	}
	return strings.Join(command, " ")
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return legible(strings.TrimSpace(line))
}

// legible shows what is unknown as "…", and keeps a file's text from driving the terminal.
func legible(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r == 0x7f {
			return '…'
		}
		return r
	}, strings.ReplaceAll(text, `\x00`, unknown))
}
