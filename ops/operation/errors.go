package operation

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gcops/gcops/ops/resource"
)

// Error is an operation that ended badly.
type Error struct {
	Name    resource.Name
	Subject string   // what it was doing
	Codes   []string // the machine-readable causes
	Cause   string   // the server's words
}

func (e *Error) Error() string { return fmt.Sprintf("%s failed: %s", e.Subject, e.Cause) }

// FailedWith tells whether err is an operation that ended with any of these codes.
func FailedWith(err error, codes ...string) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && slices.ContainsFunc(failure.Codes, func(code string) bool { return slices.Contains(codes, code) })
}

// Unfinished is a wait that stopped before its operation did.
type Unfinished struct {
	Name    resource.Name
	Subject string
	Err     error
}

func (u *Unfinished) Error() string {
	return fmt.Sprintf("%v\nThe work on %s may still be running, as %s.", u.Err, u.Subject, u.Name)
}

func (u *Unfinished) Unwrap() error { return u.Err }
