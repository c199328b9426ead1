package cli

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// Unknown stands in a word for text that is known only when the line runs, such as a variable's value.
const Unknown = "\x00"

// ErrCannotTell means that an Unknown hides the command, a flag's name or an output expression.
var ErrCannotTell = errors.New("part of this line is known only when it runs")

// Check finds the mistakes in a line, and what gcops lacks of it, with no credentials, files or network.
// A value that holds an Unknown is taken to be a good one.
func Check(root *Command, words []string) error {
	l, err := sortWords(root, words)
	if err != nil || l.help {
		return err
	}
	if l.command().isGroup() {
		return Usagef("%s needs one of its commands", l.name())
	}
	c := &Call{Context: context.Background(), Args: l.args, line: l, reporter: &reporter{}}
	if err := c.parse(); err != nil {
		return err
	}
	return c.checkLine()
}

func isUnknown(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, Unknown) })
}
