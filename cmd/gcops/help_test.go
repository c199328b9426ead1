package main

import (
	"errors"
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

const docs = "../../docs/"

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
				if strings.HasPrefix(line, "gcops ") {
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
	if strings.Contains(example, "set-quota-project") { // needs a person's sign-in, and leave to use the project
		c.Faults = []opstest.Fault{{URL: "testIamPermissions", Status: 200, Body: `{"permissions":["serviceusage.services.use"]}`}}
		c.Script = `mkdir gcloud; echo '{"type":"authorized_user","refresh_token":"` + opstest.RefreshToken + `"}' >gcloud/application_default_credentials.json; ` + example
	}
	if outcome, stderr := runCase(t, conformance.Program{Path: gcopsPath(t)}, c); !outcome.Succeeded() {
		t.Errorf("%s\n%s", example, stderr)
	}
}

func TestTheReferenceIsCurrent(t *testing.T) {
	pages := cli.Reference(commands.Root)
	if *writeDocs {
		err := errors.Join(os.RemoveAll(docs+"commands"), os.Mkdir(docs+"commands", 0o755))
		for path, page := range pages {
			err = errors.Join(err, os.WriteFile(docs+path, []byte(page), 0o644))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range pages {
		if got, err := os.ReadFile(docs + path); err != nil || string(got) != want {
			t.Errorf("%s is stale: make docs", path)
		}
	}
	if files, _ := os.ReadDir(docs + "commands"); len(files) != len(pages)-1 {
		t.Error("a group's page outlives the group: make docs")
	}
}
