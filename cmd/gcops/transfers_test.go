package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gcops/gcops/ops/opstest"
)

var killRounds = flag.Int("kills", 6, "how often each transfer of the kill test is killed")

// noisyTree is small files, and one that is large enough for a resumable upload.
func noisyTree(seed byte) map[string]string {
	random := rand.NewChaCha8([32]byte{seed})
	tree := map[string]string{}
	for i := range 30 {
		content := make([]byte, i*i*40)
		if i == 0 {
			content = make([]byte, 9<<20)
		}
		_, _ = random.Read(content)
		tree[fmt.Sprintf("d%d/f %d", i%3, i)] = string(content)
	}
	return tree
}

func writeTree(t *testing.T, dir string, tree map[string]string) {
	t.Helper()
	for name, content := range tree {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func readTree(t *testing.T, dir string) map[string]string {
	t.Helper()
	tree := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		tree[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

// Each transfer replaces an old tree with a new one. It is killed after a random number of requests, again and again,
// with a fifth of all requests faulty. What is there must be the old or the new, and a last run must finish the job.
func TestKilledTransfersLeaveNothingPartial(t *testing.T) {
	old, fresh := noisyTree(1), noisyTree(2)
	for i, line := range []string{
		"storage cp -r new/* gs://old",
		"gsutil -m rsync -r -c -d gs://new old",
		"storage rsync -r gs://new gs://old",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			fake, dir, random := opstest.New(t), t.TempDir(), rand.New(rand.NewPCG(uint64(i), 0))
			env, err := fake.SignedInEnv(t.TempDir(), false)
			if err != nil {
				t.Fatal(err)
			}
			put := func(place string, tree map[string]string) {
				if !strings.Contains(line, "gs://"+place) {
					writeTree(t, filepath.Join(dir, place), tree)
					return
				}
				for name, content := range tree {
					fake.PutObject(place, name, content)
				}
			}
			result := func() map[string]string {
				if strings.HasSuffix(line, "gs://old") {
					return fake.Contents("old")
				}
				return readTree(t, filepath.Join(dir, "old"))
			}
			start := func() (*exec.Cmd, *bytes.Buffer) {
				command, stderr := exec.CommandContext(t.Context(), gcopsPath(t), strings.Fields(line)...), new(bytes.Buffer)
				command.Dir, command.Env, command.Stderr = dir, append(env, "GORACE=atexit_sleep_ms=0"), stderr
				if err := command.Start(); err != nil {
					t.Fatal(err)
				}
				return command, stderr
			}
			put("new", fresh)
			fake.Chaos(uint64(i+1), 0.2)
			halfDone := 0
			for range *killRounds {
				put("old", old)
				last := fake.Traffic().Requests + 4 + random.IntN(len(fresh))
				command, _ := start()
				killAt(command, func() bool { return fake.Traffic().Requests >= last })
				found, replaced := result(), 0
				maps.DeleteFunc(found, func(name, _ string) bool { return strings.Contains(name, ".gcops-") })
				for name, content := range found {
					if content == fresh[name] {
						replaced++
					} else if content != old[name] {
						t.Fatalf("%s has %d bytes that are neither the old nor the new", name, len(content))
					}
				}
				if len(found) != len(old) {
					t.Fatalf("%d of %d are there", len(found), len(old))
				}
				if replaced > 0 && replaced < len(fresh) {
					halfDone++
				}
			}
			if command, stderr := start(); command.Wait() != nil || !maps.Equal(result(), fresh) {
				t.Errorf("the last run did not finish the job:\n%s", stderr)
			}
			if t.Logf("%d of %d kills struck midway", halfDone, *killRounds); halfDone == 0 {
				t.Error("so the test says nothing")
			}
		})
	}
}

// killAt kills a command as soon as the moment has come, unless it ends first.
func killAt(command *exec.Cmd, moment func() bool) {
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	for len(ended) == 0 && !moment() {
		time.Sleep(200 * time.Microsecond)
	}
	_ = command.Process.Kill()
	<-ended
}
