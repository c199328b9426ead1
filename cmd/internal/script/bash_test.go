//go:build linux

package script

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/host"
)

var noGcops = Gcops{
	Run:   func(context.Context, cli.Process, []string) error { return errors.New("not in this test") },
	Check: func([]string) error { return nil },
}

// pathWith is a PATH that has the common tools, and of the shells only those named.
func pathWith(t testing.TB, shells ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range slices.Concat(shells, strings.Fields("cat echo env grep head sleep sort tee touch tr wc yes")) {
		path, err := exec.LookPath(name)
		if err != nil {
			t.Skipf("needs %s", name)
		}
		if err := os.Symlink(path, filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// outcome is all that a script printed, once the last writer is gone, and its exit status.
type outcome struct {
	stdout, stderr string
	status         int
}

func (o outcome) String() string { return fmt.Sprintf("%q, exit %d", o.stdout, o.status) }

func (o outcome) isRefusal() bool { return strings.Contains(o.stderr, "ERROR: (gcops -c)") }

func outcomeOf(t testing.TB, path string, run func(host.Env, *os.File, *os.File) int) outcome {
	t.Helper()
	dir, err := os.MkdirTemp("", "script")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir)
	collect := func() (*os.File, func() string) {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		text := make(chan []byte)
		go func() { all, _ := io.ReadAll(reader); reader.Close(); text <- all }()
		return writer, func() string { writer.Close(); return strings.ReplaceAll(string(<-text), dir, "DIR") }
	}
	stdout, printed := collect()
	stderr, complained := collect()
	status := run(host.Env{Vars: []string{"PATH=" + path, "HOME=/home/user"}, Dir: dir}, stdout, stderr)
	return outcome{printed(), complained(), status}
}

func underBash(t testing.TB, path, text string) outcome {
	t.Helper()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("needs bash")
	}
	return outcomeOf(t, path, func(env host.Env, stdout, stderr *os.File) int {
		bash := exec.Command("bash", "-c", text)
		bash.Env, bash.Dir, bash.Stdout, bash.Stderr = env.Vars, env.Dir, stdout, stderr
		_ = bash.Run()
		if status := bash.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
			return 128 + int(status.Signal())
		}
		return bash.ProcessState.ExitCode()
	})
}

func underGcops(t testing.TB, path, text string) outcome {
	t.Helper()
	return outcomeOf(t, path, func(env host.Env, stdout, stderr *os.File) int {
		return cli.ExitCode(Run(t.Context(), noGcops, cli.Process{Env: env, Stdout: stdout, Stderr: stderr}, text, nil))
	})
}
