// Schemas writes the facts of package schema from the discovery documents in google.golang.org/api.
//
//	go run ./cmd/internal/dev/schemas DIR
package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/resource"

	"github.com/gcops/gcops/ops/service/schema"
)

type document struct {
	Name, Version string
	Auth          struct {
		OAuth2 struct{ Scopes map[string]struct{} }
	}
	Schemas map[string]*node
}

type node struct {
	Type, Format, Default       string
	Ref                         string `json:"$ref"`
	Properties                  map[string]*node
	Items, AdditionalProperties *node
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: schemas DIR")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(dir string) error {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "google.golang.org/api").Output()
	if err = errors.Join(err, os.RemoveAll(dir), os.MkdirAll(dir, 0o755)); err != nil {
		return err
	}
	paths, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(module)), "*", "*", "*-api.json"))
	for _, path := range paths {
		var d document
		text, err := os.ReadFile(path)
		if err = cmp.Or(err, json.Unmarshal(text, &d)); err != nil {
			return err
		}
		if facts := d.facts(); facts != "" && d.isUsed(paths) {
			if err := os.WriteFile(filepath.Join(dir, d.Name+"."+d.Version+".gz"), packed(facts), 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}

func packed(text string) []byte {
	var out bytes.Buffer
	packer := gzip.NewWriter(&out)
	_, _ = io.WriteString(packer, text) // a buffer takes everything
	_ = packer.Close()
	return out.Bytes()
}

// isUsed leaves out the APIs that are not Google Cloud's, and the previews of a version that has been released.
func (d *document) isUsed(all []string) bool {
	if _, isCloud := d.Auth.OAuth2.Scopes["https://www.googleapis.com/auth/cloud-platform"]; !isCloud || !resource.IsVersion(d.Version) {
		return false
	}
	released, _, _ := strings.Cut(strings.ReplaceAll(d.Version, "alpha", "beta"), "beta")
	isPreview := released != d.Version && d.Name != "sqladmin" // gcloud calls Cloud SQL's preview
	return !isPreview || !slices.ContainsFunc(all, func(path string) bool {
		return strings.Contains(filepath.ToSlash(path), "/"+d.Name+"/"+cmp.Or(released, "v1")+"/")
	})
}

func (d *document) facts() string {
	types := map[string]schema.Fields{}
	kinds := schema.Fields{}
	for name, n := range d.Schemas {
		collect(types, name, n)
		if kind := n.Properties["kind"]; kind != nil && strings.Contains(kind.Default, "#") {
			// Where types share a kind, the plainest name is the resource.
			if other, taken := kinds[kind.Default]; !taken || cmp.Or(len(name)-len(other), strings.Compare(name, other)) < 0 {
				kinds[kind.Default] = name
			}
		}
	}
	types[schema.ByKind] = kinds
	leads := leadingToLeaves(types)
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(types)) {
		if !leads[name] {
			continue
		}
		text.WriteString(name)
		for _, field := range slices.Sorted(maps.Keys(types[name])) {
			if what := types[name][field]; leads[what] {
				fmt.Fprintf(&text, " %s:%s", field, what)
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}

// collect returns what a node is, and adds the types that are written out in it.
func collect(types map[string]schema.Fields, name string, n *node) string {
	switch {
	case n.Ref != "":
		return n.Ref
	case n.Items != nil:
		return collect(types, name, n.Items)
	case n.Type == "number":
		return schema.Float
	case n.Format == "byte":
		return schema.Bytes
	case n.Type != "object":
		return ""
	}
	fields := schema.Fields{}
	for field, child := range n.Properties {
		fields[field] = collect(types, name+"."+field, child)
	}
	if n.AdditionalProperties != nil {
		fields["*"] = collect(types, name+".*", n.AdditionalProperties)
	}
	types[name] = fields
	return name
}

func leadingToLeaves(types map[string]schema.Fields) map[string]bool {
	leads := map[string]bool{schema.Float: true, schema.Bytes: true}
	for known := 0; known < len(leads); {
		known = len(leads)
		for name, fields := range types {
			for _, what := range fields {
				if leads[what] {
					leads[name] = true
				}
			}
		}
	}
	return leads
}
