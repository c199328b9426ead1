package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this test binary on PATH as gcops, so that tests run what a user runs.
func TestMain(m *testing.M) {
	// A script starts these by way of gcops. In the list below they would hide the real ones.
	if name := filepath.Base(os.Args[0]); name == "kubectl" || name == "helm" {
		main()
	}
	testscript.Main(m, map[string]func(){"gcops": main, "gcloud": main, "gsutil": main, "docker-credential-gcloud": main, "gke-gcloud-auth-plugin": main})
}

func gcopsPath(t *testing.T) string {
	t.Helper()
	path, err := exec.LookPath("gcops")
	if err != nil {
		t.Fatal(err)
	}
	return path
}
