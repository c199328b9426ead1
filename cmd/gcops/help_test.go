package main

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands"
	"github.com/gcops/gcops/cmd/internal/dev/conformance"
	"github.com/gcops/gcops/ops/opstest"
)

const referencePath = "../../docs/commands.md"

var writeDocs = flag.Bool("write-docs", false, "write the command reference")

func TestEveryCommandHasExamplesThatRun(t *testing.T) {
	for name, each := range cli.Walk(commands.Root) {
		if each.Learned {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if each.Summary == "" || !strings.Contains(strings.Join(each.Examples, "\n"), name) {
				t.Error("needs a summary, and an example of itself")
			}
			for _, example := range each.Examples {
				expectSuccess(t, example)
			}
		})
	}
}

func TestTheManualsCommandsRun(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	count := 0
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range strings.Split(string(text), "```sh\n")[1:] {
			block, _, _ = strings.Cut(block, "```")
			for line := range strings.Lines(block) {
				if strings.HasPrefix(line, "gcops ") && page != referencePath {
					expectSuccess(t, line)
					count++
				}
			}
		}
	}
	if count == 0 {
		t.Error("found no commands")
	}
}

func expectSuccess(t *testing.T, example string) {
	t.Helper()
	c := conformance.Case{Line: example, Script: example, Worlds: opstest.Worlds()}
	if strings.HasPrefix(example, "gcops check") || strings.HasPrefix(example, "gcops terraform") {
		c.Script = `echo 'locals {}' >main.tf; ` + example
	}
	if outcome, stderr := runCase(t, conformance.Program{Path: gcopsPath(t)}, c); !outcome.Succeeded() {
		t.Errorf("%s\n%s", example, stderr)
	}
}

func TestTheReferenceIsCurrent(t *testing.T) {
	want := cli.Reference(commands.Root)
	if *writeDocs {
		if err := os.WriteFile(referencePath, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(referencePath); err != nil || string(got) != want {
		t.Errorf("%s is stale: make docs", referencePath)
	}
}
