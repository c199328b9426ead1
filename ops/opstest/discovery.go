package opstest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// api is one of Google's discovery documents.
type api struct {
	section
	Name        string
	ServicePath string
	Parameters  map[string]*schema
	Schemas     map[string]*schema

	mount       string // empty for an API that is served at the root
	versionPath string // between ServicePath and a resource's name
	routes      map[routeKey][]*method
	openEnded   []*method // those whose last variable takes any number of segments
}

type routeKey struct {
	httpMethod string
	segments   int
}

type section struct {
	Resources map[string]section
	Methods   map[string]*method
}

type method struct {
	ID, HTTPMethod, Path, FlatPath string
	Parameters                     map[string]*schema
	Request, Response              *schema

	api      *api
	template []string
	name     string // the same for a zonal, regional and global twin; a mounted API's is its ID
}

type schema struct {
	ID, Type, Format, Location, Default string
	Pattern                             string
	Ref                                 string `json:"$ref"`
	Required                            bool
	Enum                                []string
	Properties                          map[string]*schema
	Items, AdditionalProperties         *schema
}

// module is the folder of the discovery documents, in the module that gcops is built with.
var module = sync.OnceValues(func() (string, error) {
	dir, err := exec.Command("go", "list", "-find", "-f", "{{.Module.Dir}}", "google.golang.org/api/googleapi").Output()
	if err != nil {
		return "", fmt.Errorf("the fake needs Go and must start inside the gcops module: %w", err)
	}
	return strings.TrimSpace(string(dir)), nil
})

// mount reads its document at the first request.
type mount struct{ load func() (*api, error) }

func newMount(name, folder string) *mount {
	return &mount{sync.OnceValues(func() (*api, error) {
		dir, err := module()
		if err != nil {
			return nil, err
		}
		document, err := os.ReadFile(filepath.Join(dir, folder, path.Dir(folder)+"-api.json"))
		if err != nil {
			return nil, err
		}
		a := &api{mount: name, routes: map[routeKey][]*method{}}
		if err := json.Unmarshal(document, a); err != nil {
			return nil, err
		}
		if a.ServicePath == "" {
			a.versionPath = path.Base(folder) + "/"
		}
		a.index(a.section)
		return a, nil
	})}
}

// discover reads the documents of the APIs that are served at the root.
var discover = sync.OnceValues(func() (apis []*api, err error) {
	for _, folder := range []string{"compute/v1", "container/v1", "iamcredentials/v1", "storage/v1"} {
		a, err := newMount("", folder).load()
		if err != nil {
			return nil, err
		}
		apis = append(apis, a)
	}
	return apis, nil
})

var scopedName = regexp.MustCompile(`^compute\.(?:(?:region|zone|global)([A-Z]))?`)

func (a *api) index(s section) {
	for _, m := range s.Methods {
		m.FlatPath = cmp.Or(m.FlatPath, m.Path)
		if before, _, found := strings.Cut(m.FlatPath, "/"+a.versionPath); found && a.versionPath != "" && !strings.Contains(before, "/") {
			a.versionPath = before + "/" + a.versionPath // as in sql/v1beta4
		}
		m.api, m.template = a, strings.Split(path.Join("/", a.mount, a.ServicePath, m.FlatPath), "/")
		m.name = strings.NewReplacer(".projects.locations", "", ".projects.serviceAccounts", "").Replace(m.ID)
		if parts := scopedName.FindStringSubmatch(m.ID); parts != nil {
			m.name = strings.ToLower(parts[1]) + m.ID[len(parts[0]):]
		}
		if a.mount != "" {
			m.name = m.ID
		}
		key := routeKey{m.HTTPMethod, len(m.template)}
		a.routes[key] = append(a.routes[key], m)
		if name := m.Parameters["name"]; name != nil && strings.HasSuffix(name.Pattern, "/.*$") && strings.HasSuffix(m.Path, "{+name}") {
			a.openEnded = append(a.openEnded, m)
		} else if holder := m.Parameters["resource"]; holder != nil && holder.Pattern == "^.*$" {
			a.openEnded = append(a.openEnded, m)
		}
	}
	for _, child := range s.Resources {
		a.index(child)
	}
}

// colonInID starts no verb: it is in a domain's project, or in a digest.
var colonInID = regexp.MustCompile(`(/projects/[^/:]+\.[a-z]+):|(/sha256):`)

// route finds the method for an escaped path. A literal beats a variable.
func (s *Server) route(httpMethod, path string) (best *method) {
	segments := strings.Split(colonInID.ReplaceAllString(path, "${1}${2}%3A"), "/")
	apis := s.apis
	if versions := mounted(segments[min(1, len(segments)-1)]); versions != nil {
		apis = versions
	}
	for _, a := range apis {
		for _, m := range a.routes[routeKey{httpMethod, len(segments)}] {
			if slices.EqualFunc(m.template, segments, matches) && (best == nil || m.variables() < best.variables()) {
				best = m
			}
		}
		for _, m := range a.openEnded {
			ends := slices.Concat(segments[:min(len(segments), len(m.template))-1], segments[len(segments)-1:])
			if best == nil && m.HTTPMethod == httpMethod && slices.EqualFunc(m.template, ends, matches) {
				best = m
			}
		}
	}
	return best
}

func matches(template, segment string) bool {
	if !strings.HasPrefix(template, "{") {
		return template == segment
	}
	_, wanted, _ := strings.Cut(template, ":")
	name, verb, _ := strings.Cut(segment, ":")
	return name != "" && verb == wanted
}

func (m *method) variables() int { return strings.Count(m.FlatPath, "{") }

func (m *method) response() *schema { return m.api.resolve(m.Response) }

func (a *api) resolve(s *schema) *schema {
	if s != nil && s.Ref != "" {
		return a.Schemas[s.Ref]
	}
	return s
}

func (m *method) checkQuery(query url.Values) error {
	for name := range query {
		if parameter := m.Parameters[name]; m.api.Parameters[name] == nil && (parameter == nil || parameter.Location != "query") {
			return invalid("Unknown query parameter '%s'", name)
		}
	}
	for name, parameter := range m.Parameters {
		if parameter.Required && parameter.Location == "query" && !query.Has(name) {
			return required(name)
		}
	}
	return nil
}

// check rejects a value that the schema does not define.
func (a *api) check(value any, s *schema, at string) error {
	s = a.resolve(s)
	fits := s.Type == "any"
	switch value := value.(type) {
	case nil:
		fits = true
	case bool:
		fits = fits || s.Type == "boolean"
	case json.Number:
		fits = fits || s.Type == "number" || (s.Type == "integer" || strings.HasSuffix(s.Format, "int64")) && !strings.Contains(string(value), ".")
	case string:
		fits = fits || s.Type == "string" && (s.Enum == nil || slices.Contains(s.Enum, value))
	case []any:
		if s.Type == "array" {
			var problems []error
			for _, item := range value {
				problems = append(problems, a.check(item, s.Items, at))
			}
			return errors.Join(problems...)
		}
	case Object:
		if s.Type == "object" {
			return a.checkFields(value, s, at)
		}
	}
	if !fits {
		return invalid("Invalid value for field '%s': '%v'.", at, value)
	}
	return nil
}

func (a *api) checkFields(object Object, s *schema, at string) error {
	for key, value := range object {
		field := s.field(key)
		if field == nil {
			return invalid("Invalid JSON payload received. Unknown name %q at '%s': Cannot find field.", key, at)
		}
		if err := a.check(value, field, at+"."+key); err != nil {
			return err
		}
	}
	return nil
}

func (s *schema) field(key string) *schema {
	if s == nil {
		return nil
	}
	if property := s.Properties[key]; property != nil {
		return property
	}
	return s.AdditionalProperties
}
