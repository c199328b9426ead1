package kubeconfig

import (
	"path/filepath"
	"testing"
)

func TestForgettingLeavesAParallelScriptItsContext(t *testing.T) {
	for _, forgotten := range []string{"first", "last"} {
		dir := t.TempDir()
		shared := File{Path: filepath.Join(dir, "config")}
		script := File{Path: shared.Path, PrivateDir: dir}
		for _, err := range []error{
			shared.Use(t.Context(), Entry{Name: "first"}), script.Use(t.Context(), Entry{Name: "own"}),
			shared.Use(t.Context(), Entry{Name: "last"}), shared.Forget(t.Context(), forgotten),
		} {
			if err != nil {
				t.Fatal(err)
			}
		}
		if private, err := script.Private(); private == "" || err != nil {
			t.Errorf("without %s, the script has lost its kubeconfig: %v", forgotten, err)
		}
	}
}
