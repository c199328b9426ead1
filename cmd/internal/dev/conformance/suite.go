// Package conformance runs command lines against the fake API and compares what two programs make of them.
// Expected outcomes are recorded from the real gcloud, never from gcops and never by hand.
package conformance

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/opstest"
)

// Case is one shell line that calls gcloud, and what surrounds it.
type Case struct {
	Line   string // as written, faults included
	Script string
	Worlds []string
	Faults []opstest.Fault
	Chaos  uint64       // unless 0, the seed of faults that hit a fifth of all requests
	Files  []txtar.File // put into the working directory
}

// Key tells the case from the others of its suite.
func (c Case) Key() string { return "[" + strings.Join(c.Worlds, " ") + "] " + c.Line }

// Suite is a file of cases, NAME.cases, and gcloud's outcomes for them in NAME.recorded.
type Suite struct {
	Cases    []Case
	Recorded map[string]Outcome // by Key

	recordPath string
}

const caseMark = "$ "

// Load reads a suite. Its file is a txtar archive whose comment has one entry to a line:
//
//	world NAME...              the worlds of the cases below (at first: basic)
//	SCRIPT                     a case
//	{FAULT} {FAULT} SCRIPT     a case with faults, each an opstest.Fault in YAML
func Load(path string) (*Suite, error) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		return nil, err
	}
	suite := &Suite{Recorded: map[string]Outcome{}, recordPath: strings.TrimSuffix(path, ".cases") + ".recorded"}
	worlds := []string{"basic"}
	for line := range strings.Lines(string(archive.Comment)) {
		line = strings.TrimSpace(line)
		if names, ok := strings.CutPrefix(line, "world "); ok {
			worlds = strings.Fields(names)
		} else if line != "" && line[0] != '#' {
			c := Case{Line: line, Worlds: worlds, Files: archive.Files}
			if c.Faults, c.Script, err = splitFaults(line); err != nil {
				return nil, fmt.Errorf("%s: %s: %w", path, line, err)
			}
			suite.Cases = append(suite.Cases, c)
		}
	}
	recording, err := os.ReadFile(suite.recordPath)
	if err != nil && !host.IsAbsent(err) {
		return nil, err
	}
	var key string
	for line := range strings.Lines(string(recording)) {
		if heading, ok := strings.CutPrefix(line, caseMark); ok {
			key = strings.TrimSuffix(heading, "\n")
		} else if line != "\n" {
			suite.Recorded[key] += Outcome(line)
		}
	}
	return suite, nil
}

func splitFaults(line string) (faults []opstest.Fault, script string, err error) {
	for strings.HasPrefix(line, "{") {
		text, rest, _ := strings.Cut(line, "} ")
		fault, err := opstest.ParseFault(text + "}")
		if err != nil {
			return nil, "", err
		}
		faults, line = append(faults, fault), rest
	}
	return faults, line, nil
}

// Save writes the recording of the present cases.
func (s *Suite) Save() error {
	var text strings.Builder
	for _, c := range s.Cases {
		if outcome, ok := s.Recorded[c.Key()]; ok {
			fmt.Fprintf(&text, "%s%s\n%s\n", caseMark, c.Key(), outcome)
		}
	}
	return os.WriteFile(s.recordPath, []byte(text.String()), 0o644)
}
