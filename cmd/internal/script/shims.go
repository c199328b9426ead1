package script

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/script/relay"
	"github.com/gcops/gcops/cmd/internal/script/system"
	"github.com/gcops/gcops/ops/host"
)

// These tell a gcops that another program started which script it is part of.
const (
	dirVariable    = "GCOPS_SCRIPT_DIR"
	secretVariable = "GCOPS_SCRIPT_SECRET"
)

const (
	socketFile = "relay"
	// releasedFile lets a program that outlives the script run its commands alone.
	releasedFile = "released"
	// witnessDescriptor is far from those that scripts and shells choose.
	witnessDescriptor = 173
	// longestTempDir leaves room in a socket's path, which may have about a hundred bytes.
	longestTempDir = 75
)

var self = sync.OnceValue(func() string {
	path, err := os.Executable()
	if err != nil { // Linux with no /proc
		path, _ = filepath.Abs(os.Args[0])
	}
	return path
})

// shims is a private directory, made when the first other program runs. It holds gcops under each of its names,
// and the relay's socket. It never holds a secret.
type shims struct {
	once   sync.Once
	err    error
	dir    string
	server *relay.Server
	// Every program inherits witness, so watch reaches its end only when none of them is left.
	witness, watch *os.File
}

func (s *supervisor) open() error {
	s.shims.once.Do(func() {
		if s.shims.err = s.shims.make(slices.Concat(Names, installedKubeTools(s.start)), s.runRelayed); s.shims.err != nil {
			_ = os.RemoveAll(s.shims.dir)
		}
	})
	return s.shims.err
}

// ownDir is a place for files that last as long as the script, or "" if there can be none.
func (s *supervisor) ownDir() string {
	if s.open() != nil {
		return ""
	}
	return s.shims.dir
}

func (s *shims) make(names []string, run func(context.Context, relay.Command) int) (err error) {
	parent := workingDir(os.TempDir())
	if len(parent) > longestTempDir && runtime.GOOS != "windows" {
		parent = "/tmp"
	}
	if s.dir, err = os.MkdirTemp(parent, "gcops-"); err != nil {
		return err
	}
	for _, name := range names {
		if err := system.Link(self(), filepath.Join(s.dir, name+system.ProgramSuffix)); err != nil {
			return err
		}
	}
	if s.watch, s.witness, err = os.Pipe(); err != nil {
		return err
	}
	s.server, err = relay.Listen(filepath.Join(s.dir, socketFile), run)
	return err
}

// join is a program's environment as part of the script.
func (s *shims) join(env host.Env) host.Env {
	separator := string(filepath.ListSeparator)
	own := []string{dirVariable + "=" + s.dir, secretVariable + "=" + s.server.Secret, "PATH=" + strings.TrimSuffix(s.dir+separator+env.Get("PATH"), separator)}
	env.Vars = append(slices.DeleteFunc(slices.Clone(env.Vars), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return name == dirVariable || name == secretVariable || name == "PATH" || runtime.GOOS == "windows" && strings.EqualFold(name, "PATH")
	}), own...)
	env.Files = maps.Clone(env.Files)
	env.Files[witnessDescriptor] = s.witness
	return env
}

// close waits for the commands under way. The directory stays only for a program that outlives the script,
// whose next gcloud would otherwise be some other on PATH.
func (s *supervisor) close() {
	s.shims.once.Do(func() { s.shims.err = errors.New("the script has ended") })
	if s.shims.err != nil {
		return
	}
	if s.life.Err() == nil && !s.pool.View.Edited() {
		_ = os.WriteFile(filepath.Join(s.shims.dir, releasedFile), nil, 0o600)
	}
	s.shims.server.Close()
	if !s.shims.outlived() {
		_ = os.RemoveAll(s.shims.dir)
	}
}

func (s *shims) outlived() bool {
	defer s.watch.Close()
	_ = s.witness.Close()
	_ = s.watch.SetReadDeadline(time.Now().Add(100 * time.Millisecond))
	_, err := io.Copy(io.Discard, s.watch)
	return err != nil
}

// Join runs gcops as a process of its own, unless a script's program started it. Then the script runs the command.
func Join(ctx context.Context, gcops func(context.Context, cli.Process, []string) error, process cli.Process, args []string) error {
	if name := strings.TrimSuffix(strings.ToLower(filepath.Base(args[0])), ".exe"); slices.Contains(kubeTools, name) {
		return runKubeTool(ctx, process, name, args[1:])
	}
	dir := process.Env.Get(dirVariable)
	if _, err := os.Stat(dir); err != nil { // no script, or one on another machine
		return gcops(ctx, process, args)
	}
	status, err := relay.Call(ctx, filepath.Join(dir, socketFile), process.Env.Get(secretVariable), args, process.Env.Vars)
	if errors.Is(err, relay.ErrNotTaken) {
		if _, missing := os.Stat(filepath.Join(dir, releasedFile)); missing == nil {
			return gcops(ctx, process, args)
		}
		err = fmt.Errorf("%w\nIf the script has ended, its sign-in and settings went with it. Have it `wait` for this program, or unset %s to do without them.", err, dirVariable)
	}
	switch {
	case err != nil:
		return process.Fail("gcops", err)
	case ctx.Err() != nil:
		system.Die(system.SignalOf(ctx))
		return exitStatus(system.StatusOf(context.Cause(ctx)))
	case status != 0:
		return exitStatus(status)
	}
	return nil
}
