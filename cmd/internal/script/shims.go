package script

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/rest"
)

// dirVariable tells a gcops that another program started which script it is part of.
const dirVariable = "GCOPS_SCRIPT_DIR"

const refusalFile = "refusal"

var self = sync.OnceValue(func() string {
	path, err := os.Executable()
	if err != nil { // Linux with no /proc
		path, _ = filepath.Abs(os.Args[0])
	}
	return path
})

// shims is a temporary directory that holds gcops under each of its names, made when the first other program runs.
// A script within a script uses the outer one's.
type shims struct {
	mutex sync.Mutex
	dir   string
}

type shimsKey struct{}

// make returns the directory, through which the programs also share the script's view of the store.
func (s *shims) make(view *config.View) (string, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.dir != "" {
		return s.dir, nil
	}
	var err error
	if s.dir, err = makeShims(); err != nil {
		return "", fmt.Errorf("other programs need a directory in which to find gcloud; set TMPDIR to a writable one: %w", err)
	}
	return s.dir, view.Share(s.dir)
}

// withShims is a program's variables. From now on, a refusal that is noted in the directory aborts the script.
func (s *shell) withShims(env host.Env) ([]string, error) {
	dir, err := s.shims.make(s.process.Pool.View)
	if err != nil {
		return nil, err
	}
	s.watching.Do(func() { go s.watch(dir) })
	separator := string(filepath.ListSeparator)
	return append(env.Vars, dirVariable+"="+dir, "PATH="+strings.TrimSuffix(dir+separator+env.Get("PATH"), separator)), nil
}

func makeShims() (string, error) {
	dir, err := os.MkdirTemp("", "gcops-")
	if err != nil {
		return "", err
	}
	dir, err = filepath.Abs(dir)
	for _, name := range Names {
		err = errors.Join(err, link(self(), filepath.Join(dir, name+programSuffix)))
	}
	if err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	return dir, nil
}

func (s *shell) watch(dir string) {
	for rest.Sleep(s.life, 20*time.Millisecond) == nil {
		if err := refusalIn(dir); err != nil {
			s.abort(err)
		}
		if _, err := os.Stat(dir); err != nil {
			return
		}
	}
}

func (s *shims) refusal() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return refusalIn(s.dir)
}

func refusalIn(dir string) error {
	if message, _ := os.ReadFile(filepath.Join(dir, refusalFile)); len(message) > 0 {
		return fmt.Errorf("the script ends at a call from a program that it ran: %w", refusal(string(message)))
	}
	return nil
}

func (s *shims) remove() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.dir != "" {
		_ = os.RemoveAll(s.dir)
	}
}

// Join runs gcops as a process of its own. If a script's program started it, a refusal ends that script too.
func Join(ctx context.Context, gcops Program, process cli.Process, args []string) error {
	dir := process.Env.Get(dirVariable)
	if _, err := os.Stat(dir); err != nil { // no script, or one that has ended
		return gcops(ctx, process, args)
	}
	process.Pool = &ops.Pool{View: new(config.View)}
	if err := process.Pool.View.Share(dir); err != nil {
		return process.Fail("gcops", err)
	}
	if err := refusalIn(dir); err != nil {
		return process.Fail("gcops", err)
	}
	err := gcops(context.WithValue(ctx, shimsKey{}, &shims{dir: dir}), process, args)
	if cli.IsUnsupported(err) && os.WriteFile(filepath.Join(dir, refusalFile), []byte(err.Error()), 0o600) == nil {
		// The caller must not go on to its next step before the script has stopped it.
		_ = rest.Sleep(ctx, grace)
	}
	return err
}
