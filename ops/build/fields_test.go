package build

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var writeFields = flag.Bool("write-fields", false, "write fields.json from the discovery document")

// collect adds the named type and those that it reaches, without what only the server sets.
func (all fields) collect(from fields, f *field) {
	if f == nil {
		return
	}
	if f.Ref != "" && all[f.Ref] == nil {
		all[f.Ref] = from[f.Ref]
		all.collect(from, from[f.Ref])
	}
	maps.DeleteFunc(f.Properties, func(_ string, property *field) bool { return property.ReadOnly })
	for _, inner := range append(slices.Collect(maps.Values(f.Properties)), f.Items, f.Values) {
		all.collect(from, inner)
	}
}

func TestTheFieldsAreTheDiscoveryDocuments(t *testing.T) {
	module, err := exec.Command("go", "list", "-find", "-f", "{{.Module.Dir}}", "google.golang.org/api/googleapi").Output()
	if err != nil {
		t.Fatal(err)
	}
	var document struct{ Schemas fields }
	text, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(module)), "cloudbuild/v1/cloudbuild-api.json"))
	if err != nil || json.Unmarshal(text, &document) != nil {
		t.Fatal("the document cannot be read:", err)
	}
	reached := fields{}
	reached.collect(document.Schemas, &field{Ref: "Build"})
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(reached)) {
		line, err := json.Marshal(reached[name])
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, fmt.Sprintf("%q:%s", name, line))
	}
	want := []byte("{\n" + strings.Join(lines, ",\n") + "\n}\n")
	if *writeFields {
		if err := os.WriteFile("fields.json", want, 0o644); err != nil {
			t.Fatal(err)
		}
	} else if !bytes.Equal(fieldsJSON, want) || len(loadFields()) != len(reached) {
		t.Error("fields.json is stale: make schemas")
	}
}

func TestValuesReachTheBuildAsWritten(t *testing.T) {
	config, err := ParseConfig("steps:\n- name: x\n  args: [1.10, 010, 2025-01-02, no, '']\nsubstitutions: {_NONE: , _V: 1.20}\n---\n")
	if want := `{"steps":[{"args":["1.10","010","2025-01-02","no",""],"name":"x"}],"substitutions":{"_NONE":null,"_V":"1.20"}}`; string(config) != want {
		t.Errorf("got %s: %v", config, err)
	}
}

func TestAMistakeInAConfigIsNamed(t *testing.T) {
	bomb := "tags: &a [" + strings.Repeat(strings.Repeat("x", 99)+",", 1000) + "]\nsteps: [" + strings.Repeat("{args: *a},", 100000) + "]"
	for text, want := range map[string]string{
		"":                                                "empty",
		"steps:\n- title: x":                              `line 2: an item of steps has no field "title"`,
		"steps:\n- args: [a: b]":                          "line 2: an item of args takes one plain value",
		"steps:\n- args: [a, ~]":                          "line 2: an item of args is empty",
		"steps: [{wait_for: a, waitFor: b}]":              "two spellings",
		"steps: [{}]\ntimeout: 10m":                       "seconds",
		"steps: [{}]\noptions: {logging: CLOUD}":          "CLOUD_LOGGING_ONLY",
		"steps: [{}]\n---\nsteps: [{}]":                   "several",
		"steps: [{}]\nsteps: [{}]":                        "already defined",
		"steps: [{}]\nsecrets: [{secretEnv: {A: <KEY>}}]": "A must be in base64",
		bomb: "larger than the limit",
	} {
		if _, err := ParseConfig(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}
