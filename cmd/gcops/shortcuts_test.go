package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands"
	"github.com/gcops/gcops/ops"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/opstest"
)

// readsEverything is true of every row, and can read any field, so no request or field can be spared.
const readsEverything = "(len()>0 OR NOT len()>0)"

// lister runs lists in this process, where hundreds are cheap.
type lister struct {
	*opstest.Server
	t       *testing.T
	process cli.Process
}

func newLister(t *testing.T) lister {
	fake := opstest.New(t, opstest.Worlds()...)
	vars, err := fake.SignedInEnv(t.TempDir(), false)
	if err != nil {
		t.Fatal(err)
	}
	return lister{fake, t, cli.Process{Env: host.Env{Vars: vars}, Pool: new(ops.Pool)}}
}

// list gives stdout, whether it succeeded, and the bytes that the server sent.
func (l lister) list(words ...string) (stdout string, ok bool, received int) {
	var out, stderr strings.Builder
	l.process.Stdout, l.process.Stderr = &out, &stderr
	before := l.Traffic().Bytes
	err := commands.Run(l.t.Context(), l.process, words)
	return out.String(), err == nil, l.Traffic().Bytes - before
}

func TestSparingFieldsChangesNoResult(t *testing.T) {
	l, random := newLister(t), rand.New(rand.NewPCG(8, 8))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	common := []string{"name", "NAME", "zone", "ZONE", "self_link", "id", "typo", "uri()", "creationTimestamp.date()", "name.len()", `format("{0}{1}",name,kind)`}
	for group, own := range map[string][]string{
		"instances": {
			"status", "STATUS", "EXTERNAL_IP", "INTERNAL_IP", "MACHINE_TYPE", "PREEMPTIBLE", "machine_type", "labels", "labels.role", "tags.items",
			"metadata.startup-script", "metadata.items[0].key", "networkInterfaces[].networkIP", "disks[0].boot", "external_ip()", "canIpForward",
		},
		"instance-groups":         {"isManaged", "MANAGED", "is_managed", "instanceGroupManagerUri", "size", "INSTANCES", "LOCATION", "SCOPE", "namedPorts"},
		"instance-groups managed": {"size", "SIZE", "autoscaled", "AUTOSCALED", "autoscaler.name", "target_size", "LOCATION", "location_scope()", "status.isStable"},
	} {
		keys, spared := append(own, common...), 0
		for range 150 {
			format := fmt.Sprintf("%s(%s,%s)", pick("value", "json", "yaml", "csv", "table", "flattened", "get"), pick(keys...), pick(keys...))
			filter := pick("name:*", pick(keys...)+":*", "-"+pick(keys...)+":*", pick(keys...)+":e", "web")
			words := append(strings.Fields("compute "+group+" list"), pick("--format="+format, "--format="+format, "--format="+format, "--format=", "--uri"),
				pick("-q", "-q", "--sort-by=~"+pick(keys...), "--flatten="+pick("tags.items", "namedPorts", "networkInterfaces"), "--limit=2"))
			short, shortOK, few := l.list(append(words, "--filter="+filter)...)
			whole, wholeOK, all := l.list(append(words, "--filter=("+filter+") AND "+readsEverything)...)
			if short != whole || shortOK != wholeOK {
				t.Errorf("%q --filter=%q\nwith shortcuts:\n%s\nwithout:\n%s", words, filter, short, whole)
			}
			if shortOK && short != "" && few < all {
				spared++
			}
		}
		if spared < 20 {
			t.Errorf("%s: only %d lists took a shortcut", group, spared)
		}
	}
}

func TestPagesAndLimitsChangeNoRow(t *testing.T) {
	l, words := newLister(t), strings.Fields("compute instances list --format=value(selfLink)")
	whole, _, _ := l.list(words...)
	rows := strings.SplitAfter(whole, "\n")
	if len(rows) < 10 {
		t.Fatalf("too few rows to tell:\n%s", whole)
	}
	for size := 1; size <= 5; size++ {
		for limit := 1; limit < len(rows); limit += 3 {
			if got, _, _ := l.list(append(words, fmt.Sprint("--page-size=", size), fmt.Sprint("--limit=", limit))...); got != strings.Join(rows[:limit], "") {
				t.Errorf("pages of %d, limit %d:\n%s", size, limit, got)
			}
		}
	}
}

func TestARejectedMaskIsDropped(t *testing.T) {
	l, words := newLister(t), strings.Fields("compute instances list")
	want, _, _ := l.list(words...)
	l.Inject(opstest.Fault{URL: "fields=", Status: 400})
	if got, ok, _ := l.list(words...); !ok || got != want || len(l.Requests("instances.aggregatedList")) != 3 {
		t.Errorf("got:\n%s", got)
	}
}
