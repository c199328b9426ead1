package stub

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/dev/learner/discovery"
)

// OperationPrefix starts the id of every operation that a change gets.
const OperationPrefix = "operation-started-"

// operation starts one for a change, and ends it at the first poll.
func (s *Stub) operation(c call) object {
	for _, segment := range strings.Split(c.path, "/") {
		if finished, known := s.started[segment]; known {
			return finished
		}
	}
	if c.method.HTTPMethod == "GET" {
		return c.finished(c.method.Response, c.path, c.path)
	}
	id := OperationPrefix + c.word()
	finished := c.finished(c.method.Response, c.operations()+"/"+id, c.target())
	s.started[id] = finished
	running := maps.Clone(finished)
	delete(running, "response")
	if c.method.Response.Has("done") {
		running["done"] = false
	} else {
		running["status"] = "RUNNING"
	}
	return running
}

func (c call) finished(schema *discovery.Schema, at, target string) object {
	if !schema.Has("done") {
		made := c.resource(schema, at)
		maps.DeleteFunc(made, func(name string, _ any) bool {
			return reportsTrouble(name) || strings.HasPrefix(name, "httpError") || name == "statusMessage" || name == "apiWarning"
		})
		for name, value := range map[string]string{"status": "DONE", "operationType": c.operationType(schema), "targetLink": c.link(target), "targetProject": c.project()} {
			if schema.Has(name) {
				made[name] = value
			}
		}
		return made
	}
	types := "type.googleapis.com/google.cloud." + c.document.Name + "." + c.document.Version + "."
	response := object{"@type": "type.googleapis.com/google.protobuf.Empty"}
	if get := c.method.Sibling("get"); get != nil && get.Response != nil && !get.Response.IsOperation() && c.method.HTTPMethod != "DELETE" {
		response = c.resource(get.Response, target)
		response["@type"] = types + get.Response.ID
	}
	return object{"name": c.relative(at), "done": true, "response": response, "metadata": object{
		"@type": types + "OperationMetadata", "target": c.relative(target), "verb": c.method.Verb(), "apiVersion": c.document.Version,
		"createTime": c.text("createTime", &discovery.Schema{}), "endTime": c.text("endTime", &discovery.Schema{}),
	}}
}

func (c call) operationType(schema *discovery.Schema) string {
	if field := schema.Properties["operationType"]; len(field.Enum) > 0 {
		return c.text("", field)
	}
	return c.method.Verb()
}

func (c call) project() string {
	_, after, _ := strings.Cut(c.path, "projects/")
	project, _, _ := strings.Cut(after, "/")
	return project
}

// operations is the collection of operations that lies nearest above the call's resource.
func (c call) operations() string {
	segments := strings.Split(c.path, "/")
	var nearest []string
	for _, m := range c.document.All() {
		if m.Verb() != "get" || m.Response != c.method.Response || len(m.Segments) < 3 {
			continue
		}
		parent := m.Segments[:len(m.Segments)-2]
		if len(parent) > len(nearest) && len(parent) < len(segments) && slices.EqualFunc(parent, segments[:len(parent)], discovery.Matches) {
			nearest = segments[:len(parent)]
		}
	}
	switch location := slices.Index(segments, "locations"); {
	case nearest != nil:
	case location >= 0 && location+2 <= len(segments):
		nearest = segments[:location+2]
	default:
		nearest = segments[:slices.Index(segments, c.document.Version)+1]
	}
	return path.Join(path.Join(nearest...), "operations")
}
