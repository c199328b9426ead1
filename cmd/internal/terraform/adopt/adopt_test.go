package adopt

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gcops/gcops/cmd/internal/terraform/configuration"
	"github.com/gcops/gcops/cmd/internal/terraform/module"
)

func planFor(t *testing.T, dir string) (*Plan, *configuration.Tree) {
	t.Helper()
	tree, err := configuration.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := Make(tree, Options{Dir: dir, Validate: func([]string) error { return nil }, Unsure: true})
	if err != nil {
		t.Fatal(err)
	}
	return plan, tree
}

func FuzzAnEditedFileIsValidAndNeedsNoMore(f *testing.F) {
	for _, block := range []string{
		`{command="gcloud a/*"}`,
		`{ /* a */ command = "gcloud a" /* b */ }`,
		"{ /* a\n */ command = \"gcloud a\" }",
		"{ # /*\r\n\tcommand = <<E\r\ngcloud a\r\nE\r\n}",
		"{\nwhen = \"destroy\"\ninterpreter = [\n\"sh\", # a\n\"-c\"]\ncommand = \"gcloud é\"\n}",
		`{ command = join(" ", [for a in concat(["x=gcloud;"], local.b) : format("$x %s", try(a[0], "${a}"))]) }`,
	} {
		f.Add("\uFEFFlocals { b = split(\",\", \"c,d\") }\nresource a b {\nprovisioner local-exec " + block + "\n} # the end")
	}
	f.Fuzz(func(t *testing.T, text string) {
		dir := t.TempDir()
		files := []module.File{{Path: "main.tf", Content: []byte(text)}, {Path: module.Name + "/" + module.Template}, {Path: module.Name + "/main.tf"}}
		if err := module.Write(filepath.Join(dir, "a"), files); err != nil {
			t.Fatal(err)
		}
		plan, before := planFor(t, dir)
		if err := plan.Apply(); err != nil {
			t.Fatal(err)
		}
		if again, after := planFor(t, dir); len(again.Files) > 0 || len(after.Gaps) > len(before.Gaps) {
			edited, _ := os.ReadFile(filepath.Join(dir, "a", "main.tf"))
			t.Errorf("%v in:\n%s", after.Gaps, edited)
		}
	})
}
