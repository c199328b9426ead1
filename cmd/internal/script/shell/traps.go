package shell

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/gcops/gcops/cmd/internal/script/system"
)

const (
	exitTrap  = "EXIT"
	errorTrap = "ERR"
)

// eventCalled is the key of a trap, or "" for an event that this shell cannot trap.
func eventCalled(name string) string {
	name = strings.ToUpper(name)
	switch signal, known := signalCalled(name); {
	case name == exitTrap || name == "0":
		return exitTrap
	case name == errorTrap:
		return errorTrap
	case known && signal != syscall.SIGKILL:
		return strconv.Itoa(int(signal))
	}
	return ""
}

// trapLack names what a trap command asks for that this shell does not have.
func trapLack(args []string) string {
	if len(args) == 0 || len(args) == 1 && eventCalled(args[0]) == "" {
		return "the listing of traps"
	}
	if _, err := strconv.Atoi(args[0]); err == nil && len(args) > 1 {
		return "a number as a trap's command"
	}
	for _, name := range args[1:] {
		if event := eventCalled(name); event == "" {
			return "a trap on " + name
		} else if args[0] == "" && event != exitTrap && event != errorTrap {
			return "a trap that ignores a signal"
		}
	}
	return ""
}

func (s *shell) trap(call invocation) (status int) {
	if lack := trapLack(call.args); lack != "" {
		s.refuse(lack)
	}
	if len(call.args) == 1 {
		call.args = []string{"-", call.args[0]}
	}
	for _, name := range call.args[1:] {
		if action := call.args[0]; action == "-" {
			delete(s.traps, eventCalled(name))
		} else {
			s.compile(action, placeOfTrap(eventCalled(name))) // a refusal is of more use now than when the trap springs
			s.traps[eventCalled(name)] = action
		}
	}
	return 0
}

func placeOfTrap(event string) place { return place{knowsLine: event == errorTrap} }

// spring runs a trap, which changes the status only by an exit.
func (s *shell) spring(event string) {
	action, status := s.traps[event], s.status
	if action == "" {
		return
	}
	defer s.descend()()
	defer set(&s.trapped, &status)()
	defer set(&s.pipeStatus, slices.Clone(s.pipeStatus))()
	s.lines(s.compile(action, placeOfTrap(event)))
	s.status = status
}

func (s *shell) runErrorTrap() {
	if s.failedAt == 0 {
		defer set(&s.failedAt, s.line)()
		s.spring(errorTrap)
	}
}

func (s *shell) runExitTrap() {
	s.survive(func() { s.spring(exitTrap) })
}

// cleanUp gives a stopped shell's traps a little time. They cannot make it go on, or change its status.
func (s *shell) cleanUp() (status int) {
	cause := context.Cause(s.ctx)
	stop, isSignal := errors.AsType[system.Stopped](cause)
	if s.status = system.StatusOf(cause); len(s.traps) == 0 || stop.Signal == syscall.SIGKILL {
		return s.status
	}
	s.ctx, s.abort = context.WithCancelCause(context.WithoutCancel(s.ctx))
	abort := s.abort
	defer abort(nil)
	defer time.AfterFunc(system.Grace, func() { abort(cause) }).Stop()
	if isSignal {
		s.survive(func() { s.spring(strconv.Itoa(int(stop.Signal))) })
	}
	s.runExitTrap()
	return system.StatusOf(cause)
}
