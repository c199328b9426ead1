package stub

import (
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/dev/learner/discovery"
)

// The binding that every policy holds.
const (
	HeldRole   = "roles/viewer"
	HeldMember = "user:held@example.com"
)

// call is one request.
type call struct {
	maker
	library *discovery.Library
	method  *discovery.Method
	host    string
	path    string // without a custom verb
	query   url.Values
	body    object
	token   string
}

// relative is a path without its version and what comes before that.
func (c call) relative(whole string) string {
	_, name, _ := strings.Cut("/"+whole, "/"+c.document.Version+"/")
	return name
}

// usesRelativeNames tells the APIs whose names are paths from those whose names are ids.
func (c call) usesRelativeNames() bool {
	return strings.Contains(c.method.Path, "{+") && c.document.Name != "container" && c.document.Name != "compute"
}

// target is the path of the resource that the call is about.
func (c call) target() string {
	if verb := c.method.Verb(); verb != "create" && verb != "insert" || strings.HasSuffix(c.method.FlatPath, "}") {
		if c.method.Segments[len(c.method.Segments)-1] == verb {
			return path.Dir(c.path)
		}
		return c.path
	}
	for _, name := range slices.Sorted(maps.Keys(c.query)) {
		if strings.HasSuffix(name, "Id") && name != "requestId" {
			return c.path + "/" + c.query.Get(name)
		}
	}
	if name := c.body.text("name"); name != "" {
		return c.path + "/" + path.Base(name)
	}
	return c.path + "/new"
}

// resource makes a message whose name and place fit its path.
func (c call) resource(schema *discovery.Schema, at string) object {
	at = strings.ReplaceAll(at, "/-/", "/somewhere/")
	made := c.message(schema, 0)
	known := object{"name": path.Base(at), "selfLink": c.link(at)}
	if c.usesRelativeNames() {
		known["name"] = c.relative(at)
	}
	if c.document.Name == "compute" {
		known["kind"] = "compute#" + strings.ToLower(schema.ID[:1]) + schema.ID[1:]
		for field, collection := range map[string]string{"zone": "/zones/", "region": "/regions/"} {
			delete(made, field)
			if before, after, found := strings.Cut(at, collection); found && strings.Contains(after, "/") {
				known[field] = c.link(before + collection + strings.Split(after, "/")[0])
			}
		}
	}
	for name, value := range known {
		if field := schema.Properties[name]; field != nil && field.Type == "string" {
			made[name] = value
		}
	}
	return made
}

func (c call) link(at string) string {
	if c.document.Name == "compute" {
		return "https://www.googleapis.com/" + at
	}
	return "https://" + c.host + "/" + at
}

func (c call) lists() bool {
	return c.method.Response.Has("nextPageToken") || c.method.Verb() == "list"
}

// page is the first or the second of a list's two pages. It reports nothing as unreachable.
func (c call) page() object {
	made, count := object{}, 1
	if c.token == "" {
		count = 2
		if c.method.Response.Has("nextPageToken") && !c.answers.OnePage {
			made["nextPageToken"] = "second-page"
		}
	}
	for _, name := range c.method.Response.Names() {
		field := c.method.Response.Properties[name]
		if c.method.Verb() == "aggregatedList" && name == "items" && field.AdditionalProperties != nil {
			made[name] = c.scopes(c.document.Resolve(field.AdditionalProperties))
		} else if item := c.document.Resolve(field.Items); item != nil && !reportsTrouble(name) {
			made[name] = c.items(item, c.path, count)
		}
	}
	return made
}

func reportsTrouble(field string) bool {
	return slices.ContainsFunc([]string{"unreachable", "warning", "failedlocation", "missingzones", "unavailable", "error"}, func(word string) bool {
		return strings.HasPrefix(strings.ToLower(field), word)
	})
}

func (c call) items(schema *discovery.Schema, collection string, count int) (items []any) {
	for range count {
		switch at := collection + "/" + c.word(); {
		case schema.Has("name", "done"):
			items = append(items, c.finished(schema, at, collection))
		case schema.Type == "object":
			items = append(items, c.resource(schema, at))
		default:
			items = append(items, c.value("", schema, 0))
		}
	}
	return items
}

// scopes is the heart of one of Compute's aggregated lists. Each page has the scopes that the resource can be in.
func (c call) scopes(scoped *discovery.Schema) object {
	project, collection, _ := strings.Cut(c.path, "/aggregated/")
	made := object{}
	for _, scope := range []string{"global", "regions/us-east4", "zones/us-east4-c"} {
		at := project + "/" + scope + "/" + collection
		if _, err := c.library.Find("GET", &url.URL{Host: c.host, Path: "/" + at}); err != nil {
			continue
		}
		for name, field := range scoped.Properties {
			if field.Items != nil && !reportsTrouble(name) {
				made[scope] = object{name: c.items(c.document.Resolve(field.Items), at, 1)}
			}
		}
	}
	return made
}

// policy has no conditions, under which adding a binding would need one more flag.
func (c call) policy() object {
	return object{
		"version": 1, "etag": c.text("etag", &discovery.Schema{Format: "byte"}),
		"bindings": []object{
			{"role": "roles/editor", "members": []string{"group:" + c.word() + "@example.com"}},
			{"role": HeldRole, "members": []string{HeldMember, "user:" + c.word() + "@example.com"}},
		},
	}
}
