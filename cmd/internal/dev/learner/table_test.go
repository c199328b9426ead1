package main

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/gcops/gcops/cmd/internal/catalog"
	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/commands"
	"github.com/gcops/gcops/cmd/internal/dev/learner/discovery"
	"github.com/gcops/gcops/cmd/internal/dev/learner/verify"
)

func TestTheTableIsBroadAndSmall(t *testing.T) {
	first, second, size := 0, 0, 0
	for _, r := range inUse(t) {
		if verb := r.Command[strings.LastIndex(r.Command, " ")+1:]; r.Action.IsPolicy() || slices.Contains([]string{"list", "describe", "delete"}, verb) {
			first++
		} else {
			second++
		}
	}
	for _, file := range must(fs.Glob(catalog.Shipped.Files, "table/*"))(t) {
		size += len(must(fs.ReadFile(catalog.Shipped.Files, file))(t))
	}
	t.Logf("%d lists, describes, deletes and IAM verbs; %d other commands; %d bytes", first, second, size)
	if first < 2000 || second < 500 || size > 1_500_000 {
		t.Error("want at least 2,000 and 500 commands, in at most 1.5 MB")
	}
}

func TestAnOddNameNeverWidensADeletion(t *testing.T) {
	gcops := verify.Gcops{Root: commands.Root, Library: must(discovery.Open())(t), Dir: t.TempDir()}
	tried := 0
	for i, r := range inUse(t) {
		if r.Action != row.Change || r.Routes[0].Method != "DELETE" || len(r.Inputs) == 0 || !r.Inputs[0].IsArgument() ||
			!slices.ContainsFunc(r.Routes, func(route row.Route) bool { return strings.HasSuffix(route.Path, "/{"+r.Inputs[0].Name+"}") }) {
			continue
		}
		line := verify.Draw(r, uint64(i)+1)
		for _, odd := range []string{"", " ", ".", "..", "-", "*", "a/..", "../a", "a/"} {
			tried++
			if line.Args[0] = odd; len(gcops.Run(line).Requests) > 0 {
				t.Errorf("%s sends a request for the name %q", r.Command, odd)
			}
		}
	}
	if tried == 0 {
		t.Error("no row deletes")
	}
}
