package main

import (
	"flag"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/gcops/gcops/cmd/internal/dev/conformance"
	"github.com/gcops/gcops/cmd/internal/output/outputtest"
)

var (
	expressionCount = flag.Uint64("expressions", 40, "how many generated formats and filters to compare with the real gcloud")
	firstSeed       = flag.Uint64("seed", 0, "the seed of the first one")
)

// Users bring expressions that no recording has. A difference found here belongs in formats.cases
// or filters.cases.
func TestRecordingsGeneralize(t *testing.T) {
	gcloud, gcops := realGcloud(t), conformance.Program{Path: gcopsPath(t)}
	if *record != "" {
		t.Skip("has nothing to record")
	}
	t.Run("generated", func(t *testing.T) {
		for seed := *firstSeed; seed < *firstSeed+*expressionCount; seed++ {
			t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
				t.Parallel()
				line := "gcloud compute instances list"
				for _, word := range outputtest.Flags(outputtest.Generate(seed)) {
					line += " '" + strings.ReplaceAll(word, "'", `'\''`) + "'"
				}
				c := conformance.Case{Line: line, Script: line, Worlds: []string{"awkward"}}
				want, complaint := runCase(t, gcloud, c)
				if strings.Contains(complaint, "gcloud crashed") {
					t.Skipf("gcloud crashes on %s", line)
				}
				got, stderr := runCase(t, gcops, c)
				if strings.Contains(stderr, "gcloud would also have listed") {
					t.Skipf("gcops selects less on purpose for %s", line)
				}
				// gcops holds back the rows before a failure, and a zone that cannot be listed is one.
				if failure := "exit 1\n"; strings.HasPrefix(string(want), failure) || strings.Contains(complaint, "Some requests did not succeed") {
					want = conformance.Outcome(failure)
				}
				if got != want {
					t.Errorf("%s\n%s\ngcloud: %s\ngcops: %s", line, diff.Diff("gcloud", []byte(want), "gcops", []byte(got)), complaint, stderr)
				}
			})
		}
	})
}
