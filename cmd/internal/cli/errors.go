package cli

import (
	"errors"
	"fmt"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// gcloud's exit codes.
const (
	exitFailure = 1
	exitUsage   = 2
)

// exitError is an error that knows its exit code.
type exitError struct {
	error
	code        int
	unsupported bool
}

func (e *exitError) Unwrap() error { return e.error }

// Usagef is a mistake in the arguments, which exits 2.
func Usagef(format string, args ...any) error {
	return &exitError{error: fmt.Errorf(format, args...), code: exitUsage}
}

// Rejected marks a bad flag value for which gcloud exits 1, not 2.
func Rejected(err error) error {
	if err == nil {
		return nil
	}
	return &exitError{error: err, code: exitFailure}
}

// WithExitCode makes err end the process with that status.
func WithExitCode(code int, err error) error {
	return &exitError{error: err, code: code, unsupported: IsUnsupported(err)}
}

// Unsupportedf refuses something that gcloud may do and gcops does not. It exits 2 and ends a script.
func Unsupportedf(format string, args ...any) error {
	return &exitError{error: fmt.Errorf(format, args...), code: exitUsage, unsupported: true}
}

// IsUnsupported tells whether err refuses something that gcops lacks, in the command line or in an expression.
func IsUnsupported(err error) bool {
	exit, ok := errors.AsType[*exitError](err)
	return ok && exit.unsupported || errors.Is(err, value.ErrUnsupported)
}

// ExitCode is the status that the process ends with.
func ExitCode(err error) int {
	if exit, ok := errors.AsType[*exitError](err); ok {
		return exit.code
	}
	if err != nil {
		return exitFailure
	}
	return 0
}

func (l *line) unknownCommand(word string, following []string) error {
	name := strings.TrimPrefix(l.name()+" "+word, "gcops ")
	// A first word is a group in gcloud, so the next is part of the command too.
	if len(l.path) == 1 && len(following) > 0 && !looksLikeFlag(following[0]) {
		name += " " + following[0]
	}
	var known []*urfave.Command
	for _, child := range l.command().Commands {
		known = append(known, &urfave.Command{Name: child.Name})
	}
	return Unsupportedf("gcops has no command %q. %s\n`%s --help` lists what it has, and `gcops api` sends any other request.",
		name, urfave.SuggestCommand(known, word), l.name())
}

func (l *line) unknownFlag(name string) error {
	var known []urfave.Flag
	for _, flag := range l.allFlags().specs() {
		known = append(known, &urfave.GenericFlag{Name: flag.name})
	}
	nearest := urfave.SuggestFlag(known, strings.TrimLeft(name, "-"), true)
	return Unsupportedf("%q has no flag %s in gcops. Did you mean %q?\n`%s --help` lists its flags.",
		strings.TrimPrefix(l.name(), "gcops "), name, nearest, l.name())
}
