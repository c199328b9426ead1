//go:build unix

package system

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Abort is the signal for a script that must not go on. Scripts often trap SIGTERM and carry on, but not this one,
// and bash still runs its EXIT trap.
const Abort = syscall.SIGVTALRM

// ProgramSuffix ends the name of a program's file.
const ProgramSuffix = ""

const mostFiles = 256

var programSuffixes = []string{ProgramSuffix}

// Link gives a program another name.
func Link(program, name string) error { return os.Symlink(program, name) }

// Allows tells whether this process may use a file so.
func Allows(path string, use Permission) bool { return unix.Access(path, uint32(use)) == nil }

// Kill sends a signal to a process, or to a group under its negative number.
func Kill(id int, signal syscall.Signal) error { return syscall.Kill(id, signal) }

// Die ends this process by a signal, which tells a waiting shell to stop too.
func Die(by syscall.Signal) {
	signal.Reset(by)
	send(os.Getpid(), by)
	time.Sleep(Grace / 20)
}

// IsPipeClosed tells whether a write failed because nobody reads any longer.
func IsPipeClosed(err error) bool { return errors.Is(err, syscall.EPIPE) }

// At a terminal a program stays in the script's process group, or it could not prompt.
func startAttributes() (attributes *syscall.SysProcAttr, grouped bool) {
	terminal, err := os.Open("/dev/tty")
	_ = terminal.Close()
	return &syscall.SysProcAttr{Setpgid: err != nil}, err != nil
}

func send(id int, signal syscall.Signal) { _ = Kill(id, signal) }

func groupOf(id int) int {
	group, _ := syscall.Getpgid(id)
	return group
}

func swapUmask(mask Umask) Umask { return Umask(syscall.Umask(int(mask))) }
