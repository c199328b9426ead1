package conformance

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/gcops/gcops/ops/opstest"
)

// Program is what a case reaches under the name gcloud.
type Program struct {
	Path string
	Real bool // the real gcloud, which runs only with no network
}

// Outcome is a run's exit code, stdout and change of state, as text. stderr is no part of it.
type Outcome string

// Run runs one case against a fake of its own, in an empty directory that is also HOME.
func (p Program) Run(ctx context.Context, c Case, dir string) (outcome Outcome, stderr string, err error) {
	if p.Real {
		if err := opstest.RequireOffline(); err != nil {
			return "", "", err
		}
	}
	fake, err := opstest.Start(opstest.Options{Worlds: c.Worlds})
	if err != nil {
		return "", "", err
	}
	defer fake.Close()
	for _, fault := range c.Faults {
		fake.Inject(fault)
	}
	if c.Chaos != 0 {
		fake.Chaos(c.Chaos, 0.2)
	}
	env, err := p.furnish(fake, c, dir)
	if err != nil {
		return "", "", err
	}
	if p.Real && strings.Contains(c.Script, "gsutil") {
		stop, err := ServeGsutil(fake, dir)
		defer stop()
		if err != nil {
			return "", "", err
		}
	}

	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	var out, errOut strings.Builder
	shell := exec.CommandContext(ctx, "/bin/sh", "-c", c.Script)
	shell.Dir, shell.Env, shell.Stdout, shell.Stderr, shell.WaitDelay = dir, env, &out, &errOut, time.Second
	before := fake.State()
	if err := shell.Run(); shell.ProcessState == nil || ctx.Err() != nil {
		return "", errOut.String(), errors.Join(err, ctx.Err())
	}
	text := describe(shell.ProcessState.ExitCode(), out.String(), fake.State().Since(before))
	return Outcome(strings.NewReplacer(fake.URL, "http://FAKE", dir, "$HOME").Replace(withoutRandomWords(text))), errOut.String(), nil
}

func (p Program) furnish(fake *opstest.Server, c Case, dir string) ([]string, error) {
	written := time.Unix(1700000000, 0) // rsync stores the time of a file
	bin := filepath.Join(dir, ".bin")
	problems := []error{os.Mkdir(bin, 0o700), os.Symlink(p.Path, filepath.Join(bin, "gcloud")), os.Symlink(p.gsutil(), filepath.Join(bin, "gsutil"))}
	for _, file := range c.Files {
		path := filepath.Join(dir, file.Name)
		problems = append(problems, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, file.Data, 0o600), os.Chtimes(path, written, written))
	}
	env, err := fake.SignedInEnv(dir, p.Real)
	// gcloud's own directory holds its Python. The race detector otherwise sleeps a second at exit.
	env = append(env, "PATH="+bin+":"+filepath.Dir(p.Path)+":/usr/bin:/bin", "LANG=C.UTF-8", "TZ=UTC", "GORACE=atexit_sleep_ms=0")
	return env, errors.Join(append(problems, err)...)
}

func describe(exitCode int, stdout string, changes []string) string {
	var text strings.Builder
	fmt.Fprintln(&text, "exit", exitCode)
	for line := range strings.Lines(stdout) {
		text.WriteString("| " + line)
		if !strings.HasSuffix(line, "\n") {
			text.WriteString("\n\\ no newline\n")
		}
	}
	for _, change := range changes {
		fmt.Fprintln(&text, "~", change)
	}
	return text.String()
}

// Succeeded tells whether the exit code was 0.
func (o Outcome) Succeeded() bool { return strings.HasPrefix(string(o), "exit 0\n") }

// ChangedState tells whether the run left any resource different.
func (o Outcome) ChangedState() bool { return strings.Contains(string(o), "\n~ ") }

// WithoutStdout is the exit code and the change of state.
func (o Outcome) WithoutStdout() (rest Outcome) {
	for line := range strings.Lines(string(o)) {
		if !strings.HasPrefix(line, "| ") {
			rest += Outcome(line)
		}
	}
	return rest
}
