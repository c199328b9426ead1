// Package kubeconfig adds a cluster to a kubeconfig file. The file is the user's, so all else in it stays.
package kubeconfig

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/progress"
)

// MaxSize is the limit for a kubeconfig. A thousand clusters take about 3 MiB.
const MaxSize = 8 * host.MiB

// Entry is a cluster, a user and a context of one name.
type Entry struct {
	Name      string
	Server    string
	Authority string // a certificate in base64; empty to trust the system's
	Exec      Exec
}

// Exec is the program that kubectl asks for a token.
type Exec struct {
	APIVersion         string     `yaml:"apiVersion"`
	Command            string     `yaml:"command"`
	Args               []string   `yaml:"args,omitempty"`
	Env                []Variable `yaml:"env,omitempty"`
	InstallHint        string     `yaml:"installHint,omitempty"`
	ProvideClusterInfo bool       `yaml:"provideClusterInfo"`
}

// Variable is added to the program's environment.
type Variable struct {
	Name  string `yaml:"name"`
	Value string `yaml:"value"`
}

// File is a kubeconfig, which need not exist yet.
type File struct {
	Path       string
	PrivateDir string // if set, a script's own directory, which gets a copy of each entry
	Progress   progress.Func
	DryRun     bool // check the file, report the write as progress.Planned, and touch nothing
}

// Locate finds the file to write. Of a KUBECONFIG list it is the first, whose entries beat those of all others.
func Locate(env host.Env) (string, error) {
	for _, path := range filepath.SplitList(env.Get("KUBECONFIG")) {
		if path != "" {
			return filepath.Abs(env.Path(path))
		}
	}
	home := homeOf(env, runtime.GOOS)
	if home == "" {
		return "", errors.New("there is no place for a kubeconfig; set KUBECONFIG or HOME")
	}
	return filepath.Abs(env.Path(filepath.Join(home, ".kube", "config")))
}

// homeOf is where kubectl and gcloud look, which on Windows is not where other programs do.
func homeOf(env host.Env, system string) string {
	if system != "windows" || env.Get("HOME") != "" {
		return env.Get("HOME")
	}
	if env.Get("HOMEDRIVE") != "" && env.Get("HOMEPATH") != "" {
		return env.Get("HOMEDRIVE") + env.Get("HOMEPATH")
	}
	return env.Get("USERPROFILE")
}

// Use writes the entry, and makes its context the current one.
func (f File) Use(ctx context.Context, entry Entry) error {
	return f.edit(ctx, func(before string) ([]byte, string, error) {
		after, err := merge(before, entry)
		switch {
		case err != nil:
			err = fmt.Errorf("%w; mend it, or name another file in KUBECONFIG", err)
		case f.DryRun:
			f.Progress.Report(progress.Planned, "WRITE "+f.Path, "context "+entry.Name+" at "+entry.Server)
		case f.PrivateDir != "":
			err = f.keepPrivately(string(after), entry.Name)
		}
		return after, entry.Name, err
	})
}

// change gives a kubeconfig's new text, and the context that is current in it.
type change func(before string) (after []byte, current string, err error)

func (f File) edit(ctx context.Context, change change) error {
	if err := f.rewrite(ctx, change); err != nil {
		return fmt.Errorf("the kubeconfig %s is unchanged: %w", f.Path, err)
	}
	return nil
}

func (f File) rewrite(ctx context.Context, change change) error {
	// Replacing /dev/null, say, would harm the machine.
	if info, err := os.Stat(f.Path); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a plain file; name one in KUBECONFIG")
	}
	if !f.DryRun {
		unlock, err := f.lock(ctx)
		if err != nil {
			return err
		}
		defer unlock()
	}
	before, err := readIfThere(f.Path)
	if err != nil {
		return fmt.Errorf("%w; name another file in KUBECONFIG", err)
	}
	after, current, err := change(unmarked(before))
	if err != nil || f.DryRun {
		return err
	}
	after = append(after, markOf(current)...)
	if info, err := os.Stat(f.Path); err == nil && info.Mode().Perm() == 0o600 && info.Size() == int64(len(after)) && before == string(after) {
		return nil // a rerun need not wait for the disk
	}
	return host.WritePrivate(f.Path, after)
}

func readIfThere(path string) (string, error) {
	text, err := host.Env{}.ReadText(path, MaxSize)
	if host.IsAbsent(err) {
		return "", nil
	}
	return text, err
}
