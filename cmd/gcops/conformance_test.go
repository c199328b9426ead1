package main

import (
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/gcops/gcops/cmd/internal/dev/conformance"
)

var (
	gcloudPath = flag.String("gcloud", "", "the real gcloud; without it, tests that need it are skipped")
	record     = flag.String("record", "", `record gcloud's outcome for the "new" cases or for "all"`)
	every      = flag.Int("every", 1, "run only one case in this many")
)

func realGcloud(t *testing.T) conformance.Program {
	t.Helper()
	if *gcloudPath == "" {
		t.Skip("needs the real gcloud: make conformance")
	}
	return conformance.Program{Path: *gcloudPath, Real: true}
}

func eachSuite(t *testing.T, test func(*testing.T, *conformance.Suite)) {
	paths, _ := filepath.Glob("testdata/conformance/*.cases")
	if len(paths) == 0 {
		t.Fatal("found no cases")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".cases"), func(t *testing.T) { test(t, loadSuite(t, path)) })
	}
}

func loadSuite(t *testing.T, path string) *conformance.Suite {
	t.Helper()
	suite, err := conformance.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return suite
}

func eachCase(t *testing.T, suite *conformance.Suite, test func(*testing.T, conformance.Case)) {
	for i, c := range suite.Cases {
		if i%*every != 0 {
			continue
		}
		t.Run(strconv.Itoa(i+1), func(t *testing.T) {
			t.Parallel()
			test(t, c)
		})
	}
}

func runCase(t *testing.T, program conformance.Program, c conformance.Case) (conformance.Outcome, string) {
	t.Helper()
	outcome, stderr, err := program.Run(t.Context(), c, t.TempDir())
	if err != nil {
		t.Fatalf("%s: %v\n%s", c.Line, err, stderr)
	}
	return outcome, stderr
}

func matchRecordings(t *testing.T, program conformance.Program) {
	eachSuite(t, func(t *testing.T, suite *conformance.Suite) {
		eachCase(t, suite, func(t *testing.T, c conformance.Case) {
			want, recorded := suite.Recorded[c.Key()]
			if !recorded {
				t.Fatalf("%s\nhas no recording: make record", c.Line)
			}
			if got, stderr := runCase(t, program, c); got != want {
				t.Errorf("%s\n%s\nstderr: %s", c.Line, diff.Diff("recorded", []byte(want), "got", []byte(got)), stderr)
			}
		})
	})
}

func TestReplay(t *testing.T) { matchRecordings(t, conformance.Program{Path: gcopsPath(t)}) }

func TestRecordings(t *testing.T) {
	gcloud := realGcloud(t)
	if *record == "" {
		matchRecordings(t, gcloud)
		return
	}
	eachSuite(t, func(t *testing.T, suite *conformance.Suite) {
		var mutex sync.Mutex
		t.Cleanup(func() {
			if err := suite.Save(); err != nil {
				t.Error(err)
			}
		})
		eachCase(t, suite, func(t *testing.T, c conformance.Case) {
			mutex.Lock()
			_, recorded := suite.Recorded[c.Key()]
			mutex.Unlock()
			if recorded && *record != "all" {
				return
			}
			outcome, stderr := runCase(t, gcloud, c)
			if !outcome.Succeeded() {
				t.Logf("%s\n%.600s", c.Line, stderr) // to see that it fails for the intended reason
			}
			mutex.Lock()
			defer mutex.Unlock()
			suite.Recorded[c.Key()] = outcome
		})
	})
}

// Each wrong program differs from gcops in one of the three things that a recording holds.
func TestReplayCatchesAWrongProgram(t *testing.T) {
	suite := loadSuite(t, "testdata/conformance/named-ports.cases")
	change := suite.Cases[0]
	for name, script := range map[string]string{
		"right":     `exec gcops "$@"`,
		"stdout":    `gcops "$@" && echo`,
		"exit code": `gcops "$@"; exit 1`,
		"state":     `gcops "$@" && gcops "$@" --named-ports=other:1 >/dev/null`,
	} {
		path := filepath.Join(t.TempDir(), "wrapper")
		if err := os.WriteFile(path, []byte("#!/bin/sh\nPATH='"+filepath.Dir(gcopsPath(t))+"'\n"+script+"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
		got, _ := runCase(t, conformance.Program{Path: path}, change)
		if matches := got == suite.Recorded[change.Key()]; matches != (name == "right") {
			t.Errorf("%s: matches the recording = %t", name, matches)
		}
	}
}
