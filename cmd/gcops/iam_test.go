//go:build linux

package main

import (
	"slices"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/ops/opstest"
)

func grantsIn(policy string) (grants []string) {
	for _, binding := range gjson.Get(policy, "bindings").Array() {
		for _, member := range binding.Get("members").Array() {
			grants = append(grants, binding.Get("role").Str+" "+member.Str+binding.Get("condition").Raw)
		}
	}
	slices.Sort(grants)
	return grants
}

func TestParallelBindingsAllSurviveFaults(t *testing.T) {
	const policy = "cloudresourcemanager/projects/demo-staging/policy"
	fake := opstest.NewWith(t, opstest.Options{Worlds: []string{"projects"}, Latency: 20 * time.Millisecond})
	want := append(grantsIn(fake.Get(policy)), numbered(40, "roles/storage.admin user:u%d@example.com")...)
	fake.Chaos(1, 0.2)
	runTogether(t, fake, numbered(40, "projects add-iam-policy-binding demo-staging --member=user:u%d@example.com --role=roles/storage.admin --condition=None"))
	if got := grantsIn(fake.Get(policy)); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("the policy has %q, want %q", got, want)
	}
	writes := len(fake.Requests("cloudresourcemanager.projects.setIamPolicy"))
	if t.Logf("40 bindings took %d writes", writes); writes == 40 {
		t.Error("nothing stood in any run's way")
	}
}

func TestParallelSecretUpdatesLoseNothing(t *testing.T) {
	fake := opstest.NewWith(t, opstest.Options{Worlds: []string{"secrets"}, Latency: 20 * time.Millisecond})
	runTogether(t, fake, numbered(8, "secrets update api-key --update-labels=k%d=v"))
	if labels := gjson.Get(fake.Get("secretmanager/projects/demo/secrets/api-key"), "labels"); len(labels.Map()) != 2+8 {
		t.Errorf("the labels are %s", labels)
	}
}

func TestParallelSQLPatchesTakeTurnsAndLoseNothing(t *testing.T) {
	fake := opstest.NewWith(t, opstest.Options{Worlds: []string{"databases"}, OperationTime: 200 * time.Millisecond})
	const patch = "sql instances patch shop "
	runTogether(t, fake, []string{patch + "--backup-start-time=01:00", patch + "--retained-backups-count=9", patch + "--backup-location=eu", patch + "--require-ssl"})
	settings := gjson.Get(fake.Get("sql/projects/demo/instances/shop"), "settings")
	got := settings.Get("[backupConfiguration.startTime,backupConfiguration.backupRetentionSettings.retainedBackups,backupConfiguration.location,ipConfiguration.requireSsl]")
	if got.Raw != `["01:00",9,"eu",true]` {
		t.Errorf("the settings are %s", settings)
	}
}
