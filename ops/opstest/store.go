package opstest

import (
	"fmt"
	"hash/crc64"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
)

// linkBase starts every Compute link, whichever host was asked.
const linkBase = "https://www.googleapis.com/compute/v1/"

// store holds resources as JSON text, by their path from "projects/" on.
type store struct {
	resources   map[string]string
	collections map[string]map[string]bool // names by the path of their collection
	sorted      map[string][]string        // the same in order, until the collection changes
	order       []string                   // the collections, as they first appeared
}

func newStore() store {
	return store{resources: map[string]string{}, collections: map[string]map[string]bool{}, sorted: map[string][]string{}}
}

// get decodes a copy of a resource.
func (s *Server) get(at string) (Object, error) {
	raw, ok := s.store.resources[at]
	if !ok {
		return nil, notFound(at)
	}
	return decode(raw)
}

// put stores a resource with the fields that the server computes.
func (s *Server) put(at string, object Object) {
	if name, _, _ := strings.Cut(at, "/"); mounts[name] != nil && object["apiVersion"] == nil { // Knative's objects have fields of their own
		s.completeStandard(at, object)
	} else if method := s.route(http.MethodGet, "/compute/v1/"+at); method != nil {
		complete(at, object, method.response())
	}
	collection := path.Dir(at)
	if s.store.collections[collection] == nil {
		s.store.collections[collection] = map[string]bool{}
		s.store.order = append(s.store.order, collection)
	}
	s.store.collections[collection][at] = true
	delete(s.store.sorted, collection)
	s.store.resources[at] = encode(object)
	s.rendered = nil
}

// edit changes a resource, if it exists.
func (s *Server) edit(at string, change func(Object)) {
	if object, err := s.get(at); err == nil {
		change(object)
		s.put(at, object)
	}
}

func (s *Server) remove(at string) {
	delete(s.store.resources, at)
	delete(s.store.collections[path.Dir(at)], at)
	delete(s.store.sorted, path.Dir(at))
	s.rendered = nil
}

// paths are those of a collection's resources, by name.
func (s *Server) paths(collection string) []string {
	if s.store.sorted[collection] == nil {
		s.store.sorted[collection] = slices.Sorted(maps.Keys(s.store.collections[collection]))
	}
	return slices.Clone(s.store.sorted[collection])
}

// complete fills in whichever of Compute's standard fields the schema has.
func complete(at string, object Object, kind *schema) {
	standard := Object{
		"name":              path.Base(at),
		"selfLink":          linkBase + at,
		"id":                fmt.Sprint(crc64.Checksum([]byte(at), crc64.MakeTable(crc64.ISO)) >> 1),
		"creationTimestamp": "2025-03-04T05:06:07.890-08:00",
	}
	if kind.ID == "Operation" {
		delete(standard, "creationTimestamp")
	}
	if property := kind.Properties["kind"]; property != nil {
		standard["kind"] = property.Default
	}
	if parts := strings.Split(at, "/"); len(parts) == 6 {
		standard[strings.TrimSuffix(parts[2], "s")] = linkBase + path.Join(parts[:4]...)
	}
	for key, value := range standard {
		if _, set := object[key]; !set && kind.Properties[key] != nil {
			object[key] = value
		}
	}
	if kind.Properties["labelFingerprint"] != nil {
		object["labelFingerprint"] = fingerprint(object["labels"])
	}
	for _, key := range map[string][]string{"Instance": {"tags", "metadata"}, "Project": {"commonInstanceMetadata"}}[kind.ID] {
		part := Object{}
		maps.Copy(part, child(object, key))
		part["fingerprint"] = fingerprint(part["items"])
		object[key] = part
	}
	if kind.ID == "InstanceGroup" {
		object["fingerprint"] = fingerprint(object["namedPorts"])
	} else if kind.Properties["fingerprint"] != nil {
		delete(object, "fingerprint")
		object["fingerprint"] = fingerprint(object)
	}
}

// Put adds or replaces a resource.
func (s *Server) Put(at string, object Object) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.put(at, object)
}

// Get is a resource's JSON, or "" where there is none.
func (s *Server) Get(at string) string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.settle()
	return s.store.resources[at]
}
