package discovery

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// ErrUnknown is the answer to a request that no document describes.
var ErrUnknown = errors.New("no discovery document has the method")

// Library reads documents when they are first needed. It is safe for concurrent use.
type Library struct {
	Version string // of google.golang.org/api

	// Supplement, if set, gives a document for the methods that the module lacks, or nothing.
	Supplement func(api, version string) []byte

	dir       string
	mutex     sync.Mutex
	documents map[source]*Document
}

// Open finds the documents in the module that gcops is built with.
func Open() (*Library, error) {
	module, err := exec.Command("go", "list", "-find", "-f", "{{.Module.Version}} {{.Module.Dir}}", "google.golang.org/api/googleapi").Output()
	if err != nil {
		return nil, fmt.Errorf("finding the discovery documents needs Go, inside the gcops module: %w", err)
	}
	version, dir, _ := strings.Cut(strings.TrimSpace(string(module)), " ")
	return &Library{Version: version, dir: dir, documents: map[source]*Document{}}, nil
}

// Find is the method that a request calls. Its host may be regional, as REGION-API or API.REGION.rep.
func (l *Library) Find(httpMethod string, address *url.URL) (*Method, error) {
	segments := strings.Split(strings.TrimPrefix(address.EscapedPath(), "/"), "/")
	label, _, _ := strings.Cut(address.Host, ".")
	api := label[strings.LastIndex(label, "-")+1:]
	if api == "www" {
		api = segments[0]
	}
	for _, supplementary := range []bool{false, true} {
		for _, version := range segments[:min(3, len(segments))] {
			document, err := l.read(source{api, version, supplementary})
			if err != nil {
				return nil, err
			}
			if method := document.route(httpMethod, segments); method != nil {
				return method, nil
			}
		}
	}
	return nil, ErrUnknown
}

type source struct {
	api, version  string
	supplementary bool
}

// read returns an empty document where there is none.
func (l *Library) read(from source) (document *Document, err error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if document, known := l.documents[from]; known {
		return document, nil
	}
	var text []byte
	switch {
	case !strings.HasPrefix(from.version, "v"):
	case !from.supplementary:
		if text, err = os.ReadFile(filepath.Join(l.dir, from.api, from.version, from.api+"-api.json")); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	case l.Supplement != nil:
		text = l.Supplement(from.api, from.version)
	}
	document = &Document{Supplementary: from.supplementary}
	if len(text) > 0 {
		if err := json.Unmarshal(text, document); err != nil {
			return nil, err
		}
	}
	document.index(document.section)
	slices.SortFunc(document.methods, func(a, b *Method) int { return strings.Compare(a.ID, b.ID) })
	l.documents[from] = document
	return document, nil
}

// route prefers a literal to a variable, and a flat path to a name that may have any number of segments.
func (d *Document) route(httpMethod string, segments []string) (best *Method) {
	for _, m := range d.methods {
		if m.HTTPMethod == httpMethod && slices.EqualFunc(m.Segments, segments, Matches) &&
			(best == nil || strings.Count(m.FlatPath, "{") < strings.Count(best.FlatPath, "{")) {
			best = m
		}
	}
	for _, m := range d.methods {
		if best == nil && m.HTTPMethod == httpMethod && m.takesOpenName(strings.Join(segments, "/")) {
			best = m
		}
	}
	return best
}

// Matches tells whether a segment of a path fits one of a template.
func Matches(template, segment string) bool {
	if !strings.HasPrefix(template, "{") {
		return template == segment
	}
	_, wanted, _ := strings.Cut(template, ":")
	name, verb, _ := strings.Cut(segment, ":")
	return name != "" && verb == wanted
}

func (m *Method) takesOpenName(path string) bool {
	before, rest, _ := strings.Cut(m.Document.ServicePath+m.Path, "{+")
	parameter, after, _ := strings.Cut(rest, "}")
	name, starts := strings.CutPrefix(path, before)
	name, ends := strings.CutSuffix(name, after)
	if !starts || !ends || m.Parameters[parameter] == nil || !strings.Contains(m.Parameters[parameter].Pattern, ".*") || strings.Contains(name, ":") {
		return false
	}
	fits, err := regexp.MatchString(m.Parameters[parameter].Pattern, name)
	return fits && err == nil
}
