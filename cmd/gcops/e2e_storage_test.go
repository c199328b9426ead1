//go:build e2e

package main

import (
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcops/gcops/cmd/internal/dev/emulator"
)

// Others wrote both the server and rclone, which reads what gcops wrote and writes what it then reads.
func TestCopiesToAndFromFakeGCSServer(t *testing.T) {
	server, err := emulator.Start(*toolsDir, "")
	must(t, err)
	t.Cleanup(server.Close)
	dir, tree := t.TempDir(), noisyTree(3)
	tree["odd/é #1 %2F+?.txt"], tree["empty"], tree["sliced"] = "odd", "", strings.Repeat(tree["d0/f 0"], 8)
	writeTree(t, filepath.Join(dir, "src"), tree)
	run := func(script string) string {
		t.Helper()
		command := exec.CommandContext(t.Context(), builtBinary(t), "-c", "set -eo pipefail\n"+script)
		command.Dir = dir
		command.Env = append(emulator.Env(server.Plain, t.TempDir()), "PATH="+filepath.Join(*toolsDir, "bin")+":/usr/bin:/bin",
			"RCLONE_GCS_ANONYMOUS=true", "RCLONE_GCS_NO_CHECK_BUCKET=true", "RCLONE_GCS_ENDPOINT=http://"+server.Plain+"/storage/v1/", "RCLONE_QUIET=true")
		return mustRun(t, command)
	}
	mustMatch := func(name string) {
		t.Helper()
		if got := readTree(t, filepath.Join(dir, name)); !maps.Equal(got, tree) {
			t.Errorf("%s differs: it has %d of %d files", name, len(got), len(tree))
		}
	}

	run(`gcloud storage buckets create gs://first gs://second
		gcloud storage cp -r src gs://first
		rclone copy :gcs:first/src by-rclone
		rclone copy src :gcs:second/from-rclone
		gcloud storage cp -r gs://second/from-rclone .
		gsutil -m rsync -r gs://first/src gs://second/copy
		gcloud storage mv gs://second/copy gs://second/moved
		gsutil -m rsync -r gs://second/moved synced`)
	for _, name := range []string{"by-rclone", "from-rclone", "synced"} {
		mustMatch(name)
	}
	mustHold(t, run(`gcloud storage rsync -r gs://first/src synced; gcloud storage rsync -r gs://first/src synced`), "Nothing to do.")

	delete(tree, "sliced")
	tree["empty"] = "no longer"
	run(`rm src/sliced; printf 'no longer' >src/empty
		gcloud storage rsync -r src gs://first/src --delete-unmatched-destination-objects
		gsutil rsync -r -d gs://first/src synced`)
	mustMatch("synced")

	mustHold(t, run(`cat 'src/d0/f 0' | gsutil -q cp - gs://first/piped
		gsutil cat gs://first/piped | cmp - 'src/d0/f 0'
		gsutil -q cp -Z src/empty gs://first/packed; gsutil -q cp gs://first/packed unpacked; cmp unpacked src/empty
		gsutil -q cp -n unpacked gs://first/piped
		gsutil cat -r 3-8 gs://first/src/empty; echo; gsutil du gs://first/piped`), "longer\n9437184 ")
	if left := run(`gsutil -q -m rm -r gs://first gs://second; gsutil ls`); left != "" {
		t.Errorf("after the removal there is still %s", left)
	}
}
