//go:build e2e

package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTerraformRunsGcloudLinesUnchanged(t *testing.T) {
	underEachEngine(t, func(t *testing.T, engine engine) {
		w := newWorkspace(t, engine, "testdata/terraform/unchanged-lines", "basic")
		must(t, os.Symlink(builtBinary(t), filepath.Join(w.bin, "gcloud")))
		w.init()
		mustHold(t, w.plan(), "group_url = (known after apply)")
		mustHold(t, w.apply(), `"port": 30000`, "gke-x-node", "targetSize: 3")
		w.expectOutput("ports", `[{"name":"http","port":30000}]`)
		w.expectOutput("size", "3")
	})
}

func TestTerraformAdoptsInThreeCommands(t *testing.T) {
	underEachEngine(t, func(t *testing.T, engine engine) {
		w := newWorkspace(t, engine, "testdata/terraform/plain", "basic")
		mustHold(t, mustRun(t, w.gcops("check")), "Runs: 3. Refused: 0. Cannot tell: 0.")
		mustRun(t, w.gcops("terraform", "init"))
		mustRun(t, w.gcops("terraform", "adopt"))
		w.init()
		w.plan()
		w.move()
		w.apply()
		w.move()
		w.destroy()
		w.expectResizes("5 tester", "1 tester")
		mustHold(t, mustRun(t, w.gcops("check")), "Runs: 3. Refused: 0. Cannot tell: 0.")
		w.run("fmt", "-check", "-recursive", "-diff=false")
	})
}

func TestTerraformPlanNamesAMissingBinary(t *testing.T) {
	w := newWorkspace(t, terraform, examplesDir+"/resize")
	w.vendor()
	w.init()
	must(t, os.Remove(filepath.Join(w.dir, hostBinary)))
	mustHold(t, w.fail("plan"), hostBinary+" is missing")
}

// The runner gives each step a new directory, and its user can set nothing but a variable.
func TestTerraformFindsGcloudOnPathForAWholeRun(t *testing.T) {
	underEachEngine(t, func(t *testing.T, engine engine) {
		w := newWorkspace(t, engine, "testdata/terraform/on-path", "basic")
		w.vendor()
		w.setenv("PATH=/proc/self/cwd/gcops/shims:" + w.bin)
		w.init()
		w.plan()
		w.move()
		w.apply()
		w.expectOutput("sdk", `"588.0.0"`)
		w.move()
		w.destroy()
		w.expectResizes("5 tester", "1 tester")
	})
}
