// Package discovery reads the discovery documents in google.golang.org/api, and finds the method that a request calls.
package discovery

import (
	"maps"
	"slices"
	"strings"
)

// Document describes one version of an API.
type Document struct {
	section
	Name, Version, ServicePath string
	Schemas                    map[string]*Schema

	Supplementary bool `json:"-"` // it came from Library.Supplement

	methods []*Method // in the order of their ids
}

type section struct {
	Resources map[string]section
	Methods   map[string]*Method
}

// Method is one call of an API.
type Method struct {
	ID, HTTPMethod, Path, FlatPath string
	Parameters                     map[string]*Schema
	Request, Response              *Schema

	Document *Document `json:"-"`
	Segments []string  `json:"-"` // of the whole flat path
}

// Schema is the type of a message, field or parameter.
type Schema struct {
	ID, Type, Format, Pattern   string
	Ref                         string `json:"$ref"`
	Enum                        []string
	Properties                  map[string]*Schema
	Items, AdditionalProperties *Schema
}

func (d *Document) index(s section) {
	for _, m := range s.Methods {
		if m.FlatPath == "" {
			m.FlatPath = m.Path
		}
		m.Document, m.Segments = d, strings.Split(d.ServicePath+m.FlatPath, "/")
		m.Request, m.Response = d.Resolve(m.Request), d.Resolve(m.Response)
		d.methods = append(d.methods, m)
	}
	for _, child := range s.Resources {
		d.index(child)
	}
}

// All lists the methods, in the order of their ids.
func (d *Document) All() []*Method { return d.methods }

// Resolve follows a reference.
func (d *Document) Resolve(s *Schema) *Schema {
	if s != nil && s.Ref != "" {
		return d.Schemas[s.Ref]
	}
	return s
}

// Field is the type at a path of field names below s, or nil.
func (d *Document) Field(s *Schema, path ...string) *Schema {
	for _, name := range path {
		if s == nil {
			return nil
		}
		s = d.Resolve(s.Properties[name])
	}
	return s
}

// Sibling is the method of this name on the same resource, or nil.
func (m *Method) Sibling(name string) *Method {
	id := m.ID[:strings.LastIndex(m.ID, ".")+1] + name
	if i := slices.IndexFunc(m.Document.methods, func(other *Method) bool { return other.ID == id }); i >= 0 {
		return m.Document.methods[i]
	}
	return nil
}

// Verb is the last word of the id, such as "get".
func (m *Method) Verb() string { return m.ID[strings.LastIndex(m.ID, ".")+1:] }

// Names lists the fields in order.
func (s *Schema) Names() []string { return slices.Sorted(maps.Keys(s.Properties)) }

// Has tells whether a message has all of these fields.
func (s *Schema) Has(names ...string) bool {
	return s != nil && !slices.ContainsFunc(names, func(name string) bool { return s.Properties[name] == nil })
}

// IsOperation tells whether a message stands for work that goes on, in any of the APIs' dialects.
func (s *Schema) IsOperation() bool {
	return s.Has("name", "done") || s.Has("name", "status", "operationType")
}

// HasFloatsOrBytes tells whether a type holds, at any depth, a field that gcloud prints otherwise than JSON has it.
func (d *Document) HasFloatsOrBytes(s *Schema) bool {
	seen := map[*Schema]bool{nil: true}
	var has func(*Schema) bool
	has = func(s *Schema) bool {
		if s = d.Resolve(s); seen[s] {
			return false
		}
		seen[s] = true
		return s.Type == "number" || s.Format == "byte" || has(s.Items) || has(s.AdditionalProperties) ||
			slices.ContainsFunc(slices.Collect(maps.Values(s.Properties)), has)
	}
	return has(s)
}
