package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gcops/gcops/cmd/internal/catalog"
	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/commands"
	"github.com/gcops/gcops/cmd/internal/dev/learner/discovery"
	"github.com/gcops/gcops/cmd/internal/dev/learner/sample"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
	"github.com/gcops/gcops/cmd/internal/dev/learner/verify"
)

var (
	realGcloud = flag.String("gcloud", "", "the real gcloud, for a fresh draw")
	seed       = flag.Uint64("seed", 1, "of the fresh draw")
	lines      = flag.Int("lines", 500, "how many the fresh draw has")
	record     = flag.Bool("record", false, "keep the fresh draw for the test that needs no gcloud")
)

const recording = "testdata/draw.jsonl"

// observation is a line and what gcloud made of it. The recording has a digest in place of stdout, to stay small.
type observation struct {
	Line    trial.Line    `json:"line"`
	Outcome trial.Outcome `json:"gcloud"`
}

func digest(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// inUse are the rows whose place no command that is written by hand has taken.
func inUse(t *testing.T) []*row.Row {
	written := writtenByHand()
	return slices.DeleteFunc(must(catalog.Shipped.Rows())(t), func(r *row.Row) bool { return written[r.Command] })
}

func TestTheRecordedDrawShowsNoDifference(t *testing.T) {
	rows := inUse(t)
	gcops := verify.Gcops{Root: commands.Root, Library: must(discovery.Open())(t), Dir: t.TempDir()}
	recorded, replayed := bytes.Count(must(os.ReadFile(recording))(t), []byte("\n")), 0
	for text := range bytes.Lines(must(os.ReadFile(recording))(t)) {
		var seen observation
		if err := json.Unmarshal(text, &seen); err != nil {
			t.Fatal(err)
		}
		if i := slices.IndexFunc(rows, func(r *row.Row) bool { return r.Command == seen.Line.Command }); i >= 0 {
			replayed++
			ours := gcops.Run(seen.Line)
			ours.Stdout = digest(ours.Stdout)
			if err := verify.Compare(rows[i], seen.Line, seen.Outcome, ours); err != nil {
				t.Errorf("%s\n%v", seen.Line, err)
			}
		}
	}
	if replayed <= recorded*3/4 {
		t.Errorf("only %d of the %d recorded lines are of rows in use; run `make catalog`", replayed, recorded)
	}
}

func TestAFreshDrawShowsNoDifference(t *testing.T) {
	if *realGcloud == "" {
		t.Skip("needs the real gcloud; run `make conformance`")
	}
	l := must(openLab(*realGcloud, t.TempDir()))(t)
	defer l.close()
	if *record { // the replay has only the module's documents
		l.library.Supplement = nil
	}
	gcops := verify.Gcops{Root: commands.Root, Library: l.library, Dir: t.TempDir()}
	rows, random := inUse(t), sample.Random(*seed, "draw")
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })

	var kept bytes.Buffer
	compared, refused := 0, 0
	for compared < *lines && len(rows) > 0 {
		batch := rows[:min(len(rows), *lines-compared, 250)] // a driver grows with each API that it loads
		rows = rows[len(batch):]
		slices.SortFunc(batch, func(a, b *row.Row) int { return strings.Compare(a.Command, b.Command) })
		driver := must(l.sdk.Start(l.library))(t)
		pristine := func(line trial.Line) trial.Outcome {
			return must(driver.RunAlone(line))(t)
		}
		for _, r := range batch {
			line, reference := verify.Observe(pristine, r, verify.Draw(r, random.Uint64()>>12|1<<20))
			if reference.Exit != 0 {
				refused++
				continue
			}
			compared++
			if err := verify.Compare(r, line, reference, gcops.Run(line)); err != nil {
				t.Errorf("%s\n%v", line, err)
			}
			brief := observation{line, trial.Outcome{Requests: reference.Requests, Stdout: digest(reference.Stdout)}}
			kept.Write(append(must(json.Marshal(brief))(t), '\n'))
		}
		must(0, driver.Close())(t)
	}
	t.Logf("compared %d lines, after passing over %d that gcloud refuses", compared, refused)
	if compared < *lines || refused > compared/3 {
		t.Error("gcloud takes too few of the lines")
	}
	if *record {
		must(0, os.WriteFile(recording, kept.Bytes(), 0o644))(t)
	}
}
