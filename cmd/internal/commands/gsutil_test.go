package commands

import (
	"errors"
	"strings"
	"testing"

	"github.com/gcops/gcops/cmd/internal/cli"
)

func TestGsutilLinesAreCheckedWithNoRun(t *testing.T) {
	for line, want := range map[string]string{
		"gsutil -m -q cp -rn ? gs://?/x":           "good",
		"gsutil -h Cache-Control:? rsync -x ? a ?": "good",
		"gsutil mb -p ? -l ? -b on gs://?":         "good",
		"gsutil cp -rP a gs://b":                   "lacking",
		"gsutil acl get gs://b":                    "lacking",
		"gsutil ls s3://b":                         "lacking",
		"gsutil cp a":                              "wrong",
		"gsutil mb -l":                             "wrong",
		"gsutil cp -? a gs://b":                    "unknown",
	} {
		got := "wrong"
		switch err := Check(strings.Fields(strings.ReplaceAll(line, "?", cli.Unknown))); {
		case err == nil:
			got = "good"
		case errors.Is(err, cli.ErrCannotTell):
			got = "unknown"
		case cli.IsUnsupported(err):
			got = "lacking"
		}
		if got != want {
			t.Errorf("%s is %s, want %s", line, got, want)
		}
	}
}
