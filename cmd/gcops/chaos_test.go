package main

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/gcops/gcops/cmd/internal/dev/conformance"
	"github.com/gcops/gcops/ops/opstest"
)

var (
	chaosRuns   = flag.Int("chaos", 100, "how many commands the fault run has")
	chaosSuites = flag.String("chaos-suites", "*", "the suites that it draws from, as a file name pattern")
)

// trial is a case that succeeds on a quiet network, and how.
type trial struct {
	conformance.Case
	clean conformance.Outcome
}

// matches allows for printing an operation that has ended by the time a repeat is answered, or whose answer was lost.
func (t trial) matches(outcome conformance.Outcome) bool {
	if strings.Contains(t.Script, "--async") || strings.Contains(string(outcome), "inferredByClient") {
		return outcome.WithoutStdout() == t.clean.WithoutStdout()
	}
	return outcome == t.clean
}

// atMostOnce ends the line of a case whose change can be neither repeated nor looked for.
const atMostOnce = "# at most once"

// failedInDoubt is the one other way in which such a case may end: it says so, and has changed nothing that a clean run does not.
func (t trial) failedInDoubt(outcome conformance.Outcome, stderr string) bool {
	changes, failed := strings.CutPrefix(string(outcome.WithoutStdout()), "exit 1\n")
	for change := range strings.Lines(changes) {
		if !strings.Contains(string(t.clean), "\n"+change) {
			return false
		}
	}
	return failed && strings.HasSuffix(t.Script, atMostOnce) && strings.Contains(stderr, "may have been made all the same")
}

func TestOnlyAnHonestDoubtIsAccepted(t *testing.T) {
	const clean, doubt = "exit 0\n| 1\n~ messages/1 data = a\n", "The change may have been made all the same"
	for _, each := range []struct {
		script, stderr string
		outcome        conformance.Outcome
		accepted       bool
	}{
		{atMostOnce, doubt, "exit 1\n", true},
		{atMostOnce, doubt, "exit 1\n~ messages/1 data = a\n", true},
		{atMostOnce, doubt, "exit 1\n~ messages/1 data = a\n~ messages/2 data = a\n", false},
		{atMostOnce, doubt, "exit 0\n", false},
		{atMostOnce, "503", "exit 1\n", false},
		{"unmarked", doubt, "exit 1\n", false},
	} {
		if got := (trial{conformance.Case{Script: each.script}, clean}).failedInDoubt(each.outcome, each.stderr); got != each.accepted {
			t.Errorf("%+v: accepted = %t", each, got)
		}
	}
}

// drawTrials picks recorded cases, half that change something and half that only read.
func drawTrials(t *testing.T) []trial {
	pools := map[bool][]trial{}
	paths, _ := filepath.Glob("testdata/conformance/" + *chaosSuites + ".cases")
	for _, path := range paths {
		suite := loadSuite(t, path)
		for _, c := range suite.Cases {
			// A case with a fault or a time limit of its own has no clean run to compare with.
			if clean := suite.Recorded[c.Key()]; clean.Succeeded() && len(c.Faults) == 0 && !strings.Contains(c.Script, "--timeout") {
				pools[clean.ChangedState()] = append(pools[clean.ChangedState()], trial{c, clean})
			}
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	trials := make([]trial, *chaosRuns)
	for i := range trials {
		pool := pools[i%2 == 0]
		trials[i] = pool[random.IntN(len(pool))]
		trials[i].Chaos = uint64(i + 1)
	}
	return trials
}

// runTrials overlaps runs, which mostly sleep between attempts.
func runTrials(t *testing.T, program conformance.Program, atOnce int, judge func(trial, conformance.Outcome, string)) {
	var group errgroup.Group
	group.SetLimit(atOnce)
	for _, each := range drawTrials(t) {
		group.Go(func() error {
			outcome, stderr, err := program.Run(t.Context(), each.Case, t.TempDir())
			judge(each, outcome, stderr)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
}

func TestFaultsChangeNoOutcome(t *testing.T) {
	var retried, doubted atomic.Int64
	runTrials(t, conformance.Program{Path: gcopsPath(t)}, 16, func(each trial, outcome conformance.Outcome, stderr string) {
		if !each.matches(outcome) && !each.failedInDoubt(outcome, stderr) || strings.Contains(stderr, opstest.Marker) {
			t.Errorf("seed %d: %s\n%s\nstderr: %s", each.Chaos, each.Line, outcome, stderr)
		}
		if !each.matches(outcome) {
			doubted.Add(1)
		}
		if strings.Contains(stderr, "trying again") {
			retried.Add(1)
		}
	})
	if t.Logf("%d of %d commands had to retry, and %d ended in doubt", retried.Load(), *chaosRuns, doubted.Load()); retried.Load() == 0 {
		t.Error("no fault struck")
	}
}

// The figure to compare with, for docs/reliability.md.
func TestFaultsAgainstGcloud(t *testing.T) {
	var same, failed, silent atomic.Int64
	runTrials(t, realGcloud(t), 8, func(each trial, outcome conformance.Outcome, _ string) {
		switch {
		case each.matches(outcome):
			same.Add(1)
		case outcome.Succeeded():
			silent.Add(1)
		default:
			failed.Add(1)
		}
	})
	t.Logf("as on a quiet network: %d; failed: %d; exit 0 with another result: %d", same.Load(), failed.Load(), silent.Load())
	if same.Load() == 0 {
		t.Error("gcloud never got through, so the figure says nothing about faults")
	}
}
