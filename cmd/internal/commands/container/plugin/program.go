package plugin

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/host"
)

// lastingProgram is a path at which kubectl will find this program later. One that is not installed on PATH
// probably lies in a checkout, which may move, so a copy beside the store takes its place where there can be one.
func lastingProgram(c *cli.Call) (string, error) {
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program) // a script's links to it are temporary
	}
	if err != nil {
		return "", err
	}
	installed := slices.ContainsFunc(filepath.SplitList(c.Env.Get("PATH")), func(dir string) bool {
		dir, _ = filepath.EvalSymlinks(dir)
		return dir == filepath.Dir(program)
	})
	if installed || c.DryRun() || c.Config.Store.Path == "" || host.BelongsToAnother(c.Config.Store.Path) {
		return program, nil
	}
	if lasting, err := copyInto(filepath.Join(filepath.Dir(c.Config.Store.Path), "bin"), program); err == nil {
		return lasting, nil
	}
	return program, nil
}

// copyInto keeps one copy of each release, so that an older one never has to read a newer one's flags.
func copyInto(dir, program string) (string, error) {
	info, err := os.Stat(program)
	build, known := debug.ReadBuildInfo()
	if err != nil || !known {
		return "", errors.Join(err, errors.ErrUnsupported)
	}
	path, err := filepath.Abs(filepath.Join(dir, fmt.Sprintf("%s-%d", build.Main.Version, info.Size()), "gcops"+filepath.Ext(program)))
	if _, missing := os.Stat(path); err == nil && missing != nil {
		err = errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), copyProgram(program, path))
	}
	if err != nil {
		return "", err
	}
	return exec.LookPath(path) // which fails on a disk that runs no programs
}

func copyProgram(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	draft, err := os.CreateTemp(filepath.Dir(to), "draft")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = io.Copy(draft, source)
	if err = errors.Join(err, draft.Chmod(0o700), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), to)
}
