package main

import (
	"encoding/json"
	"errors"
	"flag"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gcops/gcops/ops/opstest"
	"github.com/gcops/gcops/ops/source"
)

var treeCount = flag.Uint64("trees", 200, "how many generated source trees to compare with the real gcloud")

// askGcloud has gcloud's own code choose the files of each directory, in one process.
const askGcloud = `
import json, os, sys
sys.path[:0] = [sys.argv[1], os.path.join(sys.argv[1], "third_party")]
from googlecloudsdk.api_lib.cloudbuild.snapshot import Snapshot
chosen = []
for directory in sys.argv[2:]:
    os.chdir(directory)
    snapshot = Snapshot(".")
    chosen.append(list(snapshot.files) + snapshot.dirs)
json.dump(chosen, sys.stdout)
`

func TestRecordingsOfIgnoredFiles(t *testing.T) {
	gcloud := realGcloud(t)
	if *record != "" {
		t.Skip("has nothing to record")
	}
	t.Run("trees", func(t *testing.T) {
		root, dirs := t.TempDir(), make([]string, *treeCount)
		for i := range dirs {
			seed := *firstSeed + uint64(i)
			dirs[i] = filepath.Join(root, strconv.FormatUint(seed, 10))
			if err := (planter{rand.New(rand.NewPCG(seed, 0))}).plant(dirs[i]); err != nil {
				t.Fatal(err)
			}
		}
		partial := 0
		for i, want := range gcloudsChoice(t, gcloud.Path, dirs) {
			got := chosen(t, dirs[i], source.Ignoring{})
			if slices.Sort(want); !slices.Equal(got, want) {
				rules, _ := os.ReadFile(filepath.Join(dirs[i], ".gcloudignore"))
				t.Errorf("seed %s: %q\ngcloud: %q\ngcops:  %q", filepath.Base(dirs[i]), rules, want, got)
			}
			if len(got) > 0 && len(got) < len(chosen(t, dirs[i], source.Ignoring{Nothing: true})) {
				partial++
			}
		}
		if t.Logf("%d of %d trees lose some of their files", partial, len(dirs)); partial < len(dirs)/2 {
			t.Error("too few of the ignore files matter")
		}
	})
}

func gcloudsChoice(t *testing.T, gcloud string, dirs []string) (choices [][]string) {
	launcher, err := filepath.EvalSymlinks(gcloud)
	if err = errors.Join(err, opstest.RequireOffline()); err != nil {
		t.Fatal(err)
	}
	args := append([]string{"-c", askGcloud, filepath.Join(filepath.Dir(launcher), "..", "lib")}, dirs...)
	python := exec.CommandContext(t.Context(), filepath.Join(filepath.Dir(gcloud), "python3"), args...)
	python.Env, python.Stderr = []string{"HOME=" + t.TempDir(), "LANG=C.UTF-8"}, t.Output()
	out, err := python.Output()
	if err = errors.Join(err, json.Unmarshal(out, &choices)); err != nil || len(choices) != len(dirs) {
		t.Fatalf("gcloud answered for %d trees: %v", len(choices), err)
	}
	return choices
}

func chosen(t *testing.T, dir string, ignoring source.Ignoring) (names []string) {
	tree, err := source.Choose(t.Context(), dir, ignoring)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range tree.Entries {
		names = append(names, entry.Name)
	}
	slices.Sort(names)
	return names
}

// planter draws names and patterns from small sets, so that they often meet.
type planter struct{ *rand.Rand }

func (p planter) pick(words ...string) string { return words[p.IntN(len(words))] }

func (p planter) name() string {
	return p.pick("a", "b", "é", "src", "lib", "Lib", ".env", "app.log", "main.go", "key.pem", "x y", "end ", "#n", "!n", "[a]", "a-b", `b\c`, "*", "^")
}

func (p planter) part() string {
	if p.IntN(2) == 0 {
		return p.name()
	}
	return p.pick("*", "*", "**", "**", "?", "*.log", "*.*", ".*", "s*", "*b", "a**", "[ab]", "[!a]", "[^a]", "[a-c]*", "[]a]", "[a-]", "[c-a]", "[", "[[]a]",
		`\#n`, `\!n`, `x\ y`, `end\ `, `b\\c`, `\*`, `a\`, ".", "")
}

func (p planter) rules(mayInclude bool) []byte {
	var lines []string
	for range 1 + p.IntN(8) {
		line := p.pick("", "", "", "/") + p.part()
		for p.IntN(3) == 0 {
			line += "/" + p.part()
		}
		line = p.pick("", "", "", "", "!", "!", "# ", " ") + line + p.pick("", "", "", "", "/", "  ")
		if !strings.HasSuffix(line, " ") || !strings.HasSuffix(strings.TrimRight(line, " "), "/") { // gcloud overlooks such a line, and gcops does not
			lines = append(lines, line)
		}
	}
	if mayInclude && p.IntN(2) == 0 {
		lines = slices.Insert(lines, p.IntN(len(lines)+1), p.pick("#!include:.gitignore", "# !include:.gitignore"))
	}
	return []byte(strings.Join(lines, p.pick("\n", "\n", "\r\n")))
}

func (p planter) plant(dir string) error {
	problems := []error{p.fill(dir, 3)}
	usesGit := p.IntN(2) == 0
	if usesGit {
		problems = append(problems, os.WriteFile(filepath.Join(dir, ".gitignore"), p.rules(true), 0o600))
	}
	if p.IntN(4) == 0 {
		problems = append(problems, p.fill(filepath.Join(dir, ".git"), 0))
	}
	if p.IntN(4) > 0 {
		problems = append(problems, os.WriteFile(filepath.Join(dir, ".gcloudignore"), p.rules(usesGit), 0o600))
	}
	return errors.Join(problems...)
}

func (p planter) fill(dir string, depth int) error {
	err := os.Mkdir(dir, 0o700)
	for count := 3 + p.IntN(3*depth+1); count > 0 && err == nil; count-- {
		switch at, kind := filepath.Join(dir, p.name()), p.IntN(10); {
		case isTaken(at):
		case kind < 3 && depth > 0:
			err = p.fill(at, depth-1)
		case kind == 9:
			err = os.Symlink(p.pick(".", "..", "absent", os.DevNull), at)
		default:
			err = os.WriteFile(at, nil, 0o600)
		}
	}
	return err
}

func isTaken(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
