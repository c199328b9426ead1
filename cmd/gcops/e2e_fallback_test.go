//go:build e2e

package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcops/gcops/ops/opstest"
)

// gcloud has settings of its own here, and none of them may win.
func TestFallbackRunsTheRealGcloudAsGcops(t *testing.T) {
	w := newWorkspace(t, terraform, "testdata/terraform/plain", "basic")
	gcloud := filepath.Join(*toolsDir, "bin", "gcloud")
	w.setenv("GCOPS_FALLBACK="+gcloud, "PATH="+filepath.Dir(gcloud)+":/usr/bin:/bin", "CLOUDSDK_CORE_PROJECT=", "GOOGLE_PROJECT=other")
	mustRun(t, w.gcops("-c", `env -u CLOUDSDK_CORE_PROJECT "$GCOPS_FALLBACK" config set auth/impersonate_service_account nobody@demo.iam.gserviceaccount.com`))

	line := append(resizeTo(7), "--trace-token=lacking", "--impersonate-service-account", opstest.Deployer)
	out := mustRun(t, w.gcops(line...))
	if mustLack(t, out, opstest.Marker); strings.Count(out, "gcops lacks this line") != 1 {
		t.Errorf("it printed:\n%s", out)
	}
	w.expectResizes("7 deployer")
	mustHold(t, w.fake.Get("projects/other/"+webManager), `"targetSize":7`)
}
