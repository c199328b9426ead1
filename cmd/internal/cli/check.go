package cli

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// Unknown stands in a word for text that is known only when the line runs, such as a variable's value.
const Unknown = "\x00"

// ErrCannotTell means that an Unknown hides the command, a flag's name, or whatever decides if the line is a good one.
var ErrCannotTell = errors.New("part of this line is known only when it runs")

// Check finds the mistakes in a line, and what gcops lacks of it, with no credentials, files or network.
// A value that holds an Unknown is taken to be a good one.
func Check(root *Command, words []string) error { return check(root, words, false) }

// CheckQuery is Check for a line that must change nothing, as under Query.
func CheckQuery(root *Command, words []string) error { return check(root, words, true) }

func check(root *Command, words []string, query bool) error {
	l, err := sortWords(root, words)
	if err != nil || l.help {
		return err
	}
	if l.command().isGroup() {
		return Usagef("%s needs one of its commands", l.name())
	}
	l.query = query
	c := &Call{Context: context.Background(), line: l, reporter: &reporter{}}
	return c.parse(func() error {
		if err := c.checkFlags(); err != nil {
			return err
		}
		if err := c.checkMeaning(); err != nil {
			return unlessUnknown(err, c.guessed)
		}
		return unlessUnknown(c.compileOutput(), c.guessed || isUnknown(formatFlag.Get(c), c.Filter()))
	})
}

func unlessUnknown(err error, guessed bool) error {
	if err != nil && (guessed || strings.Contains(err.Error(), Unknown) || strings.Contains(err.Error(), `\x00`)) {
		return ErrCannotTell
	}
	return err
}

func isUnknown(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, Unknown) })
}

// checkFlags finds what the declarations rule out. Mistakes that exit 2 come first, as in gcloud.
func (c *Call) checkFlags() error {
	if i := slices.IndexFunc(c.badValues, func(err error) bool { return ExitCode(err) == exitUsage }); i >= 0 {
		return c.badValues[i]
	}
	switch args := c.line.command().Action.Args; {
	case len(c.Args) < args.Min:
		return Usagef("an argument is missing: %s %s", c.line.name(), args.Usage)
	case args.Max != Unlimited && len(c.Args) > args.Max:
		return Usagef("%q is one argument too many: %s %s", c.Args[args.Max], c.line.name(), args.Usage)
	}
	if err := c.line.allFlags().check(c); err != nil {
		return err
	}
	return errors.Join(c.badValues...)
}

// checkMeaning runs the checks of the command and of its shape.
func (c *Call) checkMeaning() error {
	for _, check := range []func(*Call) error{c.line.command().Check, c.line.command().Action.Check} {
		if check == nil {
			continue
		}
		if err := check(c); err != nil {
			return err
		}
	}
	if c.line.query && !c.readOnly() {
		return Usagef("this would change something, and a data source runs at plan time; run it from a provisioner")
	}
	return nil
}
