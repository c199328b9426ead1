package main

import (
	"os/exec"
	"strings"
	"testing"
)

const module = "github.com/gcops/gcops/"

func goList(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list %v: %v", args, err)
	}
	return string(out)
}

func TestImportsRunOneWay(t *testing.T) {
	for line := range strings.Lines(goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...")) {
		importer, imports, _ := strings.Cut(strings.TrimPrefix(line, module), " ")
		if strings.HasPrefix(importer, "ops") && strings.Contains(imports, module+"cmd") {
			t.Errorf("%s imports from cmd", importer)
		}
		if importer != "cmd/internal/cli" && strings.Contains(imports, "urfave/cli") {
			t.Errorf("%s imports urfave/cli", importer)
		}
		if importer == "ops/opstest" && strings.Contains(imports, module) {
			t.Error("the fake shares code with gcops")
		}
	}
}

func TestTheFakeIsNotLinkedIn(t *testing.T) {
	if strings.Contains(goList(t, "-deps", "."), "opstest") {
		t.Error("gcops depends on the fake")
	}
}
