package transfer_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gcops/gcops/ops"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/opstest"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/storage"
	"github.com/gcops/gcops/ops/storage/transfer"
)

// stage is a fake with the bucket box, and a working directory with an empty directory out.
type stage struct {
	*testing.T
	*transfer.Engine
	fake *opstest.Server
}

func newStage(t *testing.T, names ...string) stage {
	t.Parallel()
	fake := opstest.New(t)
	fake.PutStorage("gs://box", nil)
	for _, name := range names {
		fake.PutStorage("gs://box/"+name, opstest.Object{"content": name})
	}
	vars, err := fake.SignedInEnv(t.TempDir(), false)
	env := host.Env{Vars: vars, Dir: t.TempDir()}
	session, openErr := ops.Open(ops.Options{Env: env, Policy: rest.Policy{FirstPause: time.Millisecond}})
	s := stage{T: t, fake: fake}
	s.must(errors.Join(err, openErr, os.Mkdir(env.Path("out"), 0o700)))
	s.Engine = &transfer.Engine{Storage: session.Storage, Env: env}
	return s
}

func (s stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s stage) place(text string) transfer.Place {
	place, err := transfer.ParsePlace(text)
	s.must(err)
	return place
}

func (s stage) planCopy(from, to string, move bool) (transfer.Plan, error) {
	return s.PlanCopy(s.Context(), transfer.Copying{Sources: []transfer.Place{s.place(from)}, To: s.place(to), Recursive: true, Move: move})
}

func (s stage) run(plan transfer.Plan, err error) error {
	if err != nil {
		return err
	}
	return s.Engine.Run(s.Context(), plan, transfer.Options{}, new(transfer.Tally))
}

func (s stage) write(name, content string) {
	s.must(errors.Join(os.MkdirAll(filepath.Dir(s.Env.Path(name)), 0o700), os.WriteFile(s.Env.Path(name), []byte(content), 0o600)))
}

// files are the regular files in the working directory.
func (s stage) files() (names []string) {
	s.must(fs.WalkDir(os.DirFS(s.Env.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func TestANameCannotLeaveTheDestination(t *testing.T) {
	for _, name := range []string{"../escaped", "a/../../escaped", "a/./b", "a/..", "nul\x00"} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, "d/fine", "d/"+name)
			copyErr := s.run(s.planCopy("gs://box/d", "out", false))
			syncErr := s.run(s.PlanSync(t.Context(), transfer.Syncing{From: s.place("gs://box/d"), To: s.place("out"), Recursive: true}))
			if copyErr == nil || syncErr == nil || len(s.files()) > 0 {
				t.Errorf("cp: %v; rsync: %v; files: %q", copyErr, syncErr, s.files())
			}
		})
	}
}

func TestANameStaysInsideWhateverItsSlashes(t *testing.T) {
	s := newStage(t, "/etc/x", "a//b", "~/c")
	s.must(s.run(s.PlanSync(t.Context(), transfer.Syncing{From: s.place("gs://box"), To: s.place("out"), Recursive: true})))
	if want := []string{"out/a/b", "out/etc/x", "out/~/c"}; !slices.Equal(s.files(), want) {
		t.Errorf("the files are %q", s.files())
	}
}

func TestANameThatLooksLikeHomeStaysHere(t *testing.T) {
	s := newStage(t, "~/c")
	s.must(s.run(s.PlanSync(t.Context(), transfer.Syncing{From: s.place("gs://box"), To: s.place("."), Recursive: true})))
	s.must(s.run(s.planCopy(".", "gs://box/again/", false)))
	if !slices.Equal(s.files(), []string{"~/c"}) || s.fake.Contents("box")["again/~/c"] != "~/c" {
		t.Errorf("the files are %q, and the objects %q", s.files(), s.fake.Contents("box"))
	}
}

func TestANameCannotFollowALinkOutside(t *testing.T) {
	s := newStage(t, "link/x", "file")
	s.write("outside/kept", "kept")
	s.must(errors.Join(os.Symlink("../outside", s.Env.Path("out/link")), os.Symlink("../outside/kept", s.Env.Path("out/file"))))
	err := s.run(s.planCopy("gs://box/*", "out", false))
	if kept, _ := os.ReadFile(s.Env.Path("outside/kept")); err == nil || string(kept) != "kept" || !slices.Equal(s.files(), []string{"out/file", "outside/kept"}) {
		t.Errorf("%v; the files are %q", err, s.files())
	}
}

func TestAFailedDownloadLeavesTheOldFile(t *testing.T) {
	s := newStage(t, "secret.txt")
	s.write("out/secret.txt", "old")
	s.fake.Inject(opstest.Fault{Method: "download", Mishap: opstest.Cut, Times: 1})
	s.fake.Inject(opstest.Fault{Method: "download", Status: 403, Times: 1})
	err := s.run(s.planCopy("gs://box/secret.txt", "out", false))
	if old, _ := os.ReadFile(s.Env.Path("out/secret.txt")); err == nil || string(old) != "old" || len(s.files()) != 1 {
		t.Fatalf("%v; the file holds %q, among %q", err, old, s.files())
	}
	s.must(s.run(s.planCopy("gs://box/secret.txt", "out", false)))
	if info, _ := os.Stat(s.Env.Path("out/secret.txt")); info.Mode().Perm() != 0o600 || info.Size() != 10 {
		t.Errorf("the new file has %d bytes and mode %s", info.Size(), info.Mode())
	}
}

func TestWhatChangesAfterThePlanIsNotDeleted(t *testing.T) {
	s := newStage(t, "x")
	s.write("src/f", "first")
	removal, err := s.PlanRemoval(t.Context(), transfer.Removal{Targets: []storage.URL{{Bucket: "box", Name: "x"}}})
	move, moveErr := s.planCopy("src/f", "gs://box/f", true)
	s.must(errors.Join(err, moveErr))
	s.fake.PutStorage("gs://box/x", opstest.Object{"content": "newer"})
	s.write("src/f", "longer than it was")
	if s.run(removal, nil) == nil || s.run(move, nil) == nil || s.fake.Contents("box")["x"] != "newer" || len(s.files()) != 1 {
		t.Errorf("the objects are %q, and the files %q", s.fake.Contents("box"), s.files())
	}
}

func TestSyncAcrossPages(t *testing.T) {
	names := make([]string, 1001)
	for i := range names {
		names[i] = fmt.Sprintf("d/%04d", i)
	}
	s := newStage(t, names...)
	s.write("out/1000", "d/1000")
	s.write("out/extra", "")
	syncing := transfer.Syncing{From: s.place("gs://box/d"), To: s.place("out"), DeleteExtra: true}
	s.fake.Inject(opstest.Fault{URL: "pageToken", Status: 403, Times: 1})
	if _, err := s.PlanSync(t.Context(), syncing); err == nil || !strings.Contains(err.Error(), "incomplete") {
		t.Errorf("with the last page missing: %v", err)
	}
	plan, err := s.PlanSync(t.Context(), syncing)
	if err != nil || fmt.Sprint(plan.Finally) != "[delete "+filepath.Join("out", "extra")+"]" || len(plan.Steps) != len(names) {
		t.Errorf("%d steps and then %s: %v", len(plan.Steps), plan.Finally, err)
	}
}

func TestUploadsIntoACrowdedFolderReplaceWhatIsThere(t *testing.T) {
	names := []string{"a", "z"}
	for i := range 1100 {
		names = append(names, fmt.Sprint("m", i))
	}
	s := newStage(t, names...)
	for _, name := range []string{"a", "b", "y", "z"} {
		s.write("src/"+name, "new")
	}
	s.must(s.run(s.planCopy("src/*", "gs://box", false)))
	contents := s.fake.Contents("box")
	maps.DeleteFunc(contents, func(_, content string) bool { return content != "new" })
	if inserts := s.fake.Requests("storage.objects.insert"); len(contents) != 4 || len(inserts) != 4 {
		t.Errorf("%d uploads wrote %q", len(inserts), contents)
	}
}

func TestARunGivesUpUnlessToldToPersist(t *testing.T) {
	const count = 2 * transfer.MostFailures
	s := newStage(t)
	for i := range count {
		s.write(fmt.Sprint("src/", i), "x")
	}
	s.fake.Inject(opstest.Fault{Method: "insert", Status: 403})
	plan, err := s.planCopy("src", "gs://box", false)
	s.must(err)
	for persist, want := range map[bool]int64{false: transfer.MostFailures, true: count} {
		var tally transfer.Tally
		if err := s.Engine.Run(t.Context(), plan, transfer.Options{Workers: 1, Persist: persist}, &tally); err == nil || tally.Failed.Load() != want {
			t.Errorf("persist %t: %d failed: %v", persist, tally.Failed.Load(), err)
		}
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := s.Engine.Run(stopped, plan, transfer.Options{}, new(transfer.Tally)); !errors.Is(err, context.Canceled) {
		t.Errorf("a run that was stopped gave %v", err)
	}
}
