package configuration

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/gcops/gcops/cmd/internal/terraform/module"
)

// maxModules bounds the calls of modules under one root, which can double at each level.
const maxModules = 10000

// Tree is every configuration in and below a directory.
type Tree struct {
	Sites []*Site
	Gaps  []Gap

	directories map[string]*directory
}

// scope is a module as one caller sees it.
type scope struct {
	*directory
	root     *root
	parent   *scope
	call     *hclsyntax.Block // in the parent
	key      string           // the names of the calls, as in Terraform's list of downloads
	foreign  bool             // it was downloaded, so an edit would not last
	children map[string]*scope
}

// root is a module that no other calls.
type root struct {
	path      string
	downloads gjson.Result
	values    []*file // of its variables, the last of which wins
	scopes    []*scope
}

// Load reads the Terraform files in and below dir, and the modules that they call.
func Load(dir string) (*Tree, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return nil, err
	}
	t := &Tree{directories: map[string]*directory{}}
	found := t.walk(filepath.Clean(dir))
	if len(found) == 0 {
		return nil, fmt.Errorf("there is no Terraform file in or below %s", dir)
	}
	parseAhead(found)
	called := map[string]bool{}
	for _, d := range found {
		for call := range d.calls() {
			called[localSource(d, call)] = true
		}
	}
	// Those that only call each other come last, so that each directory is read with its callers' values if it has any.
	seen := map[*directory]bool{}
	for _, wasCalled := range []bool{false, true} {
		for _, d := range found {
			if called[d.path] == wasCalled && !seen[d] {
				for _, s := range t.readRoot(d).scopes {
					seen[s.directory] = true
				}
			}
		}
	}
	t.collectGaps()
	return t, nil
}

// walk leaves out hidden directories, since downloaded modules are reached through their callers.
func (t *Tree) walk(path string) (found []*directory) {
	d, entries, err := readDirectory(path)
	if err != nil {
		t.Gaps = append(t.Gaps, Gap{Place{path, 1}, err.Error()})
	}
	if len(d.files) > 0 {
		if module.IsAt(path) {
			return nil
		}
		t.directories[path], found = d, []*directory{d}
	}
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && entry.Name() != "node_modules" {
			found = append(found, t.walk(filepath.Join(path, entry.Name()))...)
		}
	}
	return found
}

func parseAhead(directories []*directory) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, d := range directories {
		for _, f := range d.files {
			if f.callsModules() || f.mentions(runners...) {
				group.Go(func() error { f.parsed(); return nil })
			}
		}
	}
	_ = group.Wait()
}

func (t *Tree) directory(path string) *directory {
	if t.directories[path] == nil {
		t.directories[path], _, _ = readDirectory(path)
	}
	return t.directories[path]
}

// localSource is the directory that a call names, or "" for a module that must be downloaded.
func localSource(d *directory, call *hclsyntax.Block) string {
	source := strings.ReplaceAll(constant(call, "source"), `\`, "/")
	if first, _, _ := strings.Cut(source, "/"); first != "." && first != ".." {
		return ""
	}
	return filepath.Join(d.path, source)
}

func (t *Tree) readRoot(d *directory) *root {
	downloads, _ := readRegular(filepath.Join(d.path, ".terraform", "modules", "modules.json"))
	r := &root{path: d.path, downloads: gjson.Get(downloads, "Modules")}
	entries, _ := os.ReadDir(d.path)
	for _, entry := range entries {
		if name := entry.Name(); name == "terraform.tfvars" {
			r.values = slices.Insert(r.values, 0, readFile(filepath.Join(d.path, name)))
		} else if strings.HasSuffix(name, ".auto.tfvars") {
			r.values = append(r.values, readFile(filepath.Join(d.path, name)))
		}
	}
	var ours []ownCall
	t.enter(&scope{directory: d, root: r}, &ours)
	for _, s := range r.scopes {
		t.Sites = append(t.Sites, s.sites()...)
	}
	t.Sites = append(t.Sites, r.skippedDestroys(ours)...)
	return r
}

// enter follows a module's calls. It does not enter the two modules whose inputs say what they run.
func (t *Tree) enter(s *scope, ours *[]ownCall) {
	s.children = map[string]*scope{}
	s.root.scopes = append(s.root.scopes, s)
	for call := range s.calls() {
		if len(call.Labels) != 1 {
			continue
		}
		child := s.child(call)
		path := child.locate(call)
		switch at := placeOf(call.TypeRange); {
		case isGoogles(call):
			t.Sites = append(t.Sites, s.googlesSite(call))
		case isOwnBinary(call, path):
		case isOwn(call, path):
			t.Sites, *ours = append(t.Sites, s.ownSite(call)), append(*ours, ownCall{s, call})
		case path == "":
			t.Gaps = append(t.Gaps, Gap{at, NotDownloaded})
		case len(t.directory(path).files) == 0:
			t.Gaps = append(t.Gaps, Gap{at, "the module's directory has no Terraform file"})
		case s.within(path):
			t.Gaps = append(t.Gaps, Gap{at, "the module calls itself"})
		case len(s.root.scopes) >= maxModules:
			t.Gaps = append(t.Gaps, Gap{at, fmt.Sprintf("the configuration has more than %d modules", maxModules)})
		default:
			child.directory, s.children[call.Labels[0]] = t.directory(path), child
			t.enter(child, ours)
		}
	}
}

// NotDownloaded is the reason of the commonest gap.
const NotDownloaded = "the module is not downloaded; run terraform get"

func (s *scope) child(call *hclsyntax.Block) *scope {
	return &scope{
		root: s.root, parent: s, call: call, key: strings.TrimPrefix(s.key+"."+call.Labels[0], "."),
		foreign: s.foreign || localSource(s.directory, call) == "",
	}
}

func (s *scope) locate(call *hclsyntax.Block) string {
	if path := localSource(s.parent.directory, call); path != "" {
		return path
	}
	for _, download := range s.root.downloads.Array() {
		if download.Get("Key").Str == s.key {
			return resolve(s.root.path, download.Get("Dir").Str)
		}
	}
	return ""
}

func (s *scope) within(path string) bool {
	return s != nil && (s.path == path || s.parent.within(path))
}

func (t *Tree) collectGaps() {
	for _, d := range t.directories {
		for _, f := range d.files {
			if f.gap != nil {
				t.Gaps = append(t.Gaps, *f.gap)
			}
		}
	}
	slices.SortFunc(t.Gaps, func(a, b Gap) int { return a.Compare(b.Place) })
	t.Gaps = slices.Compact(t.Gaps)
}

// rootMark stands for the root module's absolute path, whose spaces would split a script's words.
const rootMark = "/ROOT-MODULE"

func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// resolve finds the file that a path names to a process in dir.
func (r *root) resolve(dir, path string) string {
	if rest, found := strings.CutPrefix(path, rootMark); found {
		return filepath.Join(r.path, rest)
	}
	return resolve(dir, path)
}
