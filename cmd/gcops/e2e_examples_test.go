//go:build e2e

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// example says what a configuration in docs/examples leaves behind at each step.
type example struct {
	world              string
	prepare            func(*workspace)
	applied, destroyed func(*workspace)
}

func fieldIs(resource, field, want string) func(*workspace) {
	return func(w *workspace) {
		w.t.Helper()
		expectField(w.t, w.fake, resource, field, want)
	}
}

func nodePortsAre(apps, jobs string) func(*workspace) {
	return func(w *workspace) {
		for _, zone := range []string{"a", "b", "c"} {
			for pool, want := range map[string]string{"apps": apps, "jobs": jobs} {
				expectField(w.t, w.fake, fmt.Sprintf("zones/us-central1-%s/instanceGroups/gke-prod-%s-%[1]s-grp", zone, pool), "namedPorts.#.port", want)
			}
		}
	}
}

func firewallsAre(want string) func(*workspace) {
	return func(w *workspace) {
		var got []string
		for _, name := range []string{"k8s-fw-shop", "k8s-fw-shop-hc", "k8s-fw-shopping", "deny-out"} {
			if w.fake.Get("projects/demo/global/firewalls/"+name) != "" {
				got = append(got, name)
			}
		}
		if strings.Join(got, " ") != want {
			w.t.Errorf("the firewall rules are %s, want %s", got, want)
		}
	}
}

const (
	examplesDir = checkout + "/docs/examples"
	shopScaler  = "zones/us-west1-a/autoscalers/shop-scaler"
	web2        = "zones/us-central1-a/instances/web-2"
)

var examples = map[string]example{
	"named-ports": {world: "gke", applied: nodePortsAre("[30080,30000]", "[30000]"), destroyed: nodePortsAre("[30080]", "")},
	"resize":      {world: "basic", applied: fieldIs(webManager, "targetSize", "3"), destroyed: fieldIs(webManager, "targetSize", "3")},
	"schedule": {
		world:     "autoscaling",
		applied:   fieldIs(shopScaler, "autoscalingPolicy.scalingSchedules.office-hours.schedule", `"0 8 * * MON-FRI"`),
		destroyed: fieldIs(shopScaler, "autoscalingPolicy.scalingSchedules.@keys", `["nightly","weekend"]`),
	},
	"cleanup": {
		world:     "leftovers",
		applied:   firewallsAre("k8s-fw-shop k8s-fw-shop-hc k8s-fw-shopping deny-out"),
		destroyed: firewallsAre("k8s-fw-shopping deny-out"),
	},
	"instances": {
		world:     "basic",
		applied:   func(w *workspace) { w.expectOutput("addresses", `{"web-1":"10.128.0.2","web-2":"10.128.0.3"}`) },
		destroyed: func(w *workspace) { w.expectOutput("addresses", "") },
	},
	"dynamic-credentials": {
		world: "basic",
		prepare: func(w *workspace) {
			w.setenv("GOOGLE_CREDENTIALS=", fmt.Sprintf(
				`TF_VAR_tfc_gcp_dynamic_credentials={default = {credentials = "unused"}, aliases = {PROD = {credentials = %q}}}`, w.federate()))
		},
		applied:   func(w *workspace) { w.expectResizes("5 deployer") },
		destroyed: func(w *workspace) { w.expectResizes("5 deployer", "1 deployer") },
	},
	"from-gcloud-module": {world: "basic", applied: fieldIs(web2, "tags.items", `["canary"]`), destroyed: fieldIs(web2, "tags.items", "")},
}

func runExample(t *testing.T, engine engine, name string) {
	expected, known := examples[name]
	if !known {
		t.Fatal("nothing says what this example should do")
	}
	w := newWorkspace(t, engine, filepath.Join(examplesDir, name), expected.world)
	if expected.prepare != nil {
		expected.prepare(w)
	}
	w.vendor()
	w.init()
	w.plan()
	if requests := w.fake.Requests(); len(requests) > 0 {
		t.Errorf("planning called %s", requests[0].Method)
	}
	if expected.prepare == nil { // credentials name the run's directory
		w.move()
	}
	w.apply()
	expected.applied(w)
	w.destroy()
	expected.destroyed(w)
}

func TestTerraformExamples(t *testing.T) {
	entries, err := os.ReadDir(examplesDir)
	must(t, err)
	for _, entry := range entries {
		t.Run(entry.Name(), func(t *testing.T) {
			underEachEngine(t, func(t *testing.T, engine engine) { runExample(t, engine, entry.Name()) })
		})
	}
	t.Run("resize under 0.12", func(t *testing.T) { runExample(t, terraform012, "resize") })
}

func TestTerraformNamedPortsStayWhenAPoolIsAdded(t *testing.T) {
	w := newWorkspace(t, terraform, examplesDir+"/named-ports", "gke")
	w.vendor()
	w.init()
	w.plan()
	w.apply()
	reads, changes := len(w.fake.Requests()), len(w.fake.Requests("instanceGroups.setNamedPorts"))
	w.plan(`-var=pools=["apps","jobs"]`)
	w.apply()
	if len(w.fake.Requests()) == reads {
		t.Error("create did not run again")
	}
	if changes == 0 {
		t.Error("the first apply set no port")
	}
	for _, request := range w.fake.Requests("instanceGroups.setNamedPorts") {
		mustHold(t, request.Body, "30000")
	}
}

func TestTerraformGuideQuotesTheExamples(t *testing.T) {
	var sources strings.Builder
	paths, _ := filepath.Glob(examplesDir + "/*/main.tf")
	for _, path := range paths {
		sources.WriteString(readFile(t, path))
	}
	for _, block := range codeBlocks(t, "terraform.md", "hcl") {
		mustHold(t, sources.String(), block)
	}
}

func codeBlocks(t *testing.T, page, language string) (blocks []string) {
	t.Helper()
	for _, rest := range strings.Split(readFile(t, checkout, "docs", page), "```"+language+"\n")[1:] {
		block, _, _ := strings.Cut(rest, "```")
		blocks = append(blocks, block)
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no %s", page, language)
	}
	return blocks
}
