package ssh

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/rest"
)

// Checking says what becomes of a host key that is not known, in OpenSSH's words.
type Checking string

// The ways to check a host key.
const (
	Strict  Checking = "yes" // refuses it
	Lenient Checking = "no"  // accepts it, and records it if the host has none yet
	Asking  Checking = "ask" // only OpenSSH can
)

// Login says who logs in where.
type Login struct {
	User, Host string
	Port       int // SSH's own when 0
	Key        Key // with no Path, OpenSSH picks its usual keys and known hosts
	Known      KnownHost
	Checking   Checking
}

// Streams are a remote command's input and output. A nil one is empty, or discards.
type Streams struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Shell runs commands under a login.
type Shell interface {
	// Reach logs in, and runs nothing.
	Reach(context.Context) error
	// Run returns the exit status of a command. An empty one starts the user's shell.
	Run(ctx context.Context, command string, streams Streams) (int, error)
}

// Why a login fails.
var (
	ErrHostKey     = errors.New("the host key is not the known one")
	ErrKeyRefused  = errors.New("the machine does not accept the key")
	ErrUnreachable = errors.New("the machine does not answer")
)

// Await logs in to a machine that may still be starting, or has yet to learn of the key.
func Await(ctx context.Context, shell Shell, name string, patience time.Duration, report progress.Func) error {
	defer report.Report(progress.Finished, name, "")
	// From version 9.8, sshd shuts out an address that fails more often than once in five seconds for long.
	const slowest = 5 * time.Second
	afterRefusal := time.Second / 2
	for giveUp := time.Now().Add(patience); ; {
		err := shell.Reach(ctx)
		pause, state := time.Second, ErrUnreachable
		if errors.Is(err, ErrKeyRefused) {
			pause, state, afterRefusal = afterRefusal, ErrKeyRefused, min(4*afterRefusal, slowest)
		}
		if !errors.Is(err, state) {
			return err
		}
		if time.Now().After(giveUp) {
			return fmt.Errorf("after %s: %w", patience, err)
		}
		report.Report(progress.Waiting, name, state.Error())
		if stopped := rest.Sleep(ctx, pause); stopped != nil {
			return errors.Join(err, stopped)
		}
	}
}
