// Gcops runs gcloud commands straight against Google's APIs.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	_ "time/tzdata" // a scratch image and Windows have no time zone files

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands"
	"github.com/gcops/gcops/cmd/internal/script"
	"github.com/gcops/gcops/cmd/internal/script/system"
	"github.com/gcops/gcops/ops/host"
)

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200) // a few megabytes buy a tenth of a long list's time
	}
	process := cli.Process{Env: host.Current(), Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	os.Exit(cli.ExitCode(script.Join(untilSignal(), commands.Main, process, os.Args)))
}

// untilSignal ends at SIGINT, SIGTERM or SIGHUP, or when a script that runs gcops is aborted.
// A second one kills at once.
func untilSignal() context.Context {
	// With a listener, a closed stderr cannot kill the process between two changes.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, system.Abort)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		received := <-signals
		signal.Stop(signals)
		cancel(system.Stopped{Signal: received.(syscall.Signal)})
	}()
	return ctx
}
