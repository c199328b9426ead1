// Package fallback runs a line that gcops lacks with a real gcloud, as gcops's identity and in its project.
package fallback

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/host"
)

// Variable names the real gcloud.
const Variable = "GCOPS_FALLBACK"

// grace is how long an interrupted gcloud may take to clean up.
const grace = 2 * time.Second

// IsSet tells whether the user has named a gcloud.
func IsSet(env host.Env) bool { return env.Get(Variable) != "" }

// Mention follows a refusal that the fallback would have spared the user.
func Mention(process cli.Process) {
	fmt.Fprintf(process.Stderr, "To run such lines with a real gcloud, set %s to its path.\n", Variable)
}

// Run runs the words that follow "gcloud". It has printed the error that it returns.
func Run(ctx context.Context, root *cli.Command, process cli.Process, words []string) error {
	named := process.Env.Get(Variable)
	path, err := interp.LookPathDir(process.Env.Path("."), expand.ListEnviron(process.Env.Vars...), fullPath(process.Env, named))
	if err != nil || isSelf(path) {
		return process.Fail("gcops", cli.Unsupportedf("gcops lacks this line, and %s names %s, which is not a real gcloud; give it the full path of one", Variable, named))
	}
	settings, words, err := settle(ctx, root, process, words)
	if err != nil {
		return err
	}
	fmt.Fprintf(process.Stderr, "gcops lacks this line, so %s runs it.\n", path)

	gcloud := exec.CommandContext(ctx, path, words...)
	// With the variable empty, a "gcloud" that is gcops after all refuses, and does not start itself for ever.
	gcloud.Env, gcloud.Dir = slices.Concat(process.Env.Vars, settings, []string{Variable + "="}), process.Env.Dir
	gcloud.Stdin, gcloud.Stdout, gcloud.Stderr = process.Stdin, process.Stdout, process.Stderr
	gcloud.Cancel, gcloud.WaitDelay = func() error { return gcloud.Process.Signal(os.Interrupt) }, grace
	err = gcloud.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return cli.WithExitCode(exit.ExitCode(), err)
	}
	return process.Fail("gcops", err)
}

func isSelf(path string) bool {
	self, _ := os.Executable()
	own, _ := os.Stat(self)
	other, _ := os.Stat(path)
	return os.SameFile(own, other)
}

// fullPath leaves a bare name for PATH, and drops the quotes that cmd.exe keeps.
func fullPath(env host.Env, named string) string {
	if named = strings.Trim(named, `"`); strings.ContainsAny(named, `/\`) {
		return env.Path(named)
	}
	return named
}
