package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/gcops/gcops/ops/config"
)

// Unattended says what a question does when there is no terminal to answer it. gcloud has each kind.
type Unattended int

// The kinds of question.
const (
	GoAhead Unattended = iota // takes an answer from stdin if there is one, else yes
	Refuse                    // takes an answer from stdin if there is one, else fails
	Decline                   // takes an answer from stdin if there is one, else no, even with --quiet
)

// Confirm asks before a change that is hard to undo. It returns an error unless the answer is yes.
func (c *Call) Confirm(question string, unattended Unattended) error {
	quiet, err := c.Config.Bool(config.DisablePrompts, false)
	choices, assumed := "Y/n", "y"
	switch {
	case err != nil:
		return err
	case unattended == Decline && quiet:
		return errors.New(question)
	case unattended == Decline:
		choices, assumed = "y/N", "n"
	case quiet || c.DryRun():
		return nil
	}
	for {
		c.reporter.ask(question + "\nContinue (" + choices + ")? ")
		answers := make(chan string, 1)
		go func() { answers <- readLine(c.Stdin) }()
		select {
		case <-c.Done():
			return context.Cause(c)
		case answer := <-answers:
			if !isTerminal(c.Stdin) {
				c.reporter.ask("\n")
				if answer == "" && unattended == Refuse {
					return errors.New("there is no terminal to confirm this at; add --quiet to go ahead")
				}
			}
			switch cmp.Or(strings.ToLower(strings.TrimSpace(answer)), assumed) {
			case "y", "yes":
				return nil
			case "n", "no":
				return errors.New("stopped at your request; nothing was changed")
			}
		}
	}
}

// Attended tells whether a person is there to see what a command takes for granted, and to stop it.
func (c *Call) Attended() bool {
	quiet, err := c.Config.Bool(config.DisablePrompts, false)
	return !quiet && err == nil && isTerminal(c.Stdin) && isTerminal(c.Stderr)
}

// readLine takes a byte at a time, to leave the rest of stdin for a script's next command.
// It keeps the newline, so only the end of input is empty.
func readLine(r io.Reader) string {
	var line []byte
	for next := make([]byte, 1); r != nil && len(line) < 1024 && next[0] != '\n'; line = append(line, next[0]) {
		if n, _ := r.Read(next); n == 0 {
			break
		}
	}
	return string(line)
}
