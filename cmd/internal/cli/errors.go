package cli

import (
	"errors"
	"fmt"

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
