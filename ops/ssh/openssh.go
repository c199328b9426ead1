package ssh

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/gcops/gcops/ops/host"
)

// Failed is the status with which OpenSSH reports a failure of its own.
const Failed = 255

// OpenSSH is a Shell that runs the machine's programs.
type OpenSSH struct {
	Login
	Env      host.Env
	SSH, SCP string   // the programs' paths
	Proxy    []string // a command that carries the connection, in which %p is the port
	Route    []string // those of the user's words for ssh that may say how to get there
}

// Session is ssh's command line. The user's flags go before the host, and the trailing words after it.
func (o OpenSSH) Session(terminal bool, flags, trailing []string) []string {
	mode := "-T"
	if terminal {
		mode = "-t"
	}
	return slices.Concat([]string{o.SSH, mode}, o.options("-p"), flags, []string{o.User + "@" + o.Host}, trailing)
}

// Transfer is scp's command line.
func (o OpenSSH) Transfer(transfer Transfer, flags []string) []string {
	words := []string{o.SCP}
	if transfer.Recursive {
		words = append(words, "-r")
	}
	words = slices.Concat(words, o.options("-P"), flags)
	for _, source := range transfer.Sources {
		words = append(words, o.operand(source, !transfer.Upload))
	}
	return append(words, o.operand(transfer.Destination, transfer.Upload))
}

func (o OpenSSH) operand(path string, remote bool) string {
	switch {
	case remote && strings.Contains(o.Host, ":"):
		return o.User + "@[" + o.Host + "]:" + path
	case remote:
		return o.User + "@" + o.Host + ":" + path
	case strings.HasPrefix(path, "-"):
		return "./" + path
	default:
		return path
	}
}

func (o OpenSSH) options(portFlag string) (words []string) {
	if o.Port != 0 {
		words = append(words, portFlag, strconv.Itoa(o.Port))
	}
	if o.Key.Path != "" {
		file := o.Known.File
		if strings.Contains(file, " ") { // the option takes a list
			file = `"` + file + `"`
		}
		words = append(words, "-i", o.Key.Path, "-o", "CheckHostIP=no", "-o", "HashKnownHosts=no", "-o", "HostKeyAlias="+o.Known.Alias,
			"-o", "IdentitiesOnly=yes", "-o", "StrictHostKeyChecking="+string(o.Checking), "-o", "UserKnownHostsFile="+file)
	}
	if o.Proxy != nil {
		words = append(words, "-o", "ProxyCommand "+proxyLine(o.Proxy), "-o", "ProxyUseFdpass=no")
	}
	return words
}

// Execute runs a command line from Session or Transfer, and returns its exit status.
func (o OpenSSH) Execute(ctx context.Context, words []string, streams Streams) (int, error) {
	program := exec.CommandContext(ctx, words[0], words[1:]...)
	program.Dir, program.Env = o.Env.Dir, o.Env.Vars
	program.Stdin, program.Stdout, program.Stderr = streams.Stdin, streams.Stdout, streams.Stderr
	program.Cancel = func() error { return program.Process.Signal(syscall.SIGTERM) } // so that it restores the terminal
	program.WaitDelay = time.Second
	if err := program.Run(); program.ProcessState == nil || !program.ProcessState.Exited() || ctx.Err() != nil {
		return 0, cmp.Or(context.Cause(ctx), err)
	}
	return program.ProcessState.ExitCode(), nil
}

// Run implements Shell. It reads ssh's own complaints, so the command's stderr is not passed on.
func (o OpenSSH) Run(ctx context.Context, command string, streams Streams) (int, error) {
	var stderr strings.Builder
	streams.Stderr = &stderr
	// The first value of an option wins, over the user's flags and configuration.
	flags := append([]string{"-o", "LogLevel=ERROR", "-o", "RemoteCommand=none", "-o", "ClearAllForwardings=yes"}, routeOptions(o.Route)...)
	status, err := o.Execute(ctx, o.Session(false, flags, []string{"--", command}), streams)
	complaint := strings.TrimSpace(stderr.String())
	switch {
	case err != nil || status != Failed:
		return status, err
	case strings.Contains(complaint, "Host key verification failed"):
		err = ErrHostKey
	case strings.Contains(complaint, "Permission denied"):
		err = ErrKeyRefused
	case strings.Contains(strings.ToLower(complaint), "connect"):
		err = ErrUnreachable
	default:
		err = errors.New("ssh failed")
	}
	return 0, fmt.Errorf("%w: %s", err, complaint)
}

// Reach implements Shell.
func (o OpenSSH) Reach(ctx context.Context) error {
	_, err := o.Run(ctx, ":", Streams{})
	return err
}
