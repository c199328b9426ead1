// Package system is what scripts need of the operating system: programs, signals and file modes.
package system

import (
	"context"
	"errors"
	"fmt"
	"syscall"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
)

// Grace is how long a stopped program, and then an EXIT trap, may take to clean up.
const Grace = 2 * time.Second

// Stopped is a signal as the cause of a context's end. The script's programs get it too.
type Stopped struct{ Signal syscall.Signal }

func (s Stopped) Error() string { return fmt.Sprintf("stopped by a signal (%v)", s.Signal) }

// StatusOf is the exit status of whatever ends for this cause.
func StatusOf(cause error) int {
	if stop, ok := errors.AsType[Stopped](cause); ok {
		return 128 + int(stop.Signal)
	}
	return cli.ExitCode(cause)
}

// SignalOf is the signal that passes a context's end on to programs.
func SignalOf(ctx context.Context) syscall.Signal {
	if stop, ok := errors.AsType[Stopped](context.Cause(ctx)); ok {
		return stop.Signal
	}
	return Abort
}
