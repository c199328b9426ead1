package transfer

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/storage"
)

// finder looks for files and objects. Whatever it cannot read is an error, so that no list is silently short.
type finder struct {
	*Engine
	fields      storage.Fields
	versions    bool
	ignoreLinks bool
	keepDrafts  bool // also finds what a killed download left
}

// match finds what a place names, wildcards included.
func (f finder) match(ctx context.Context, pattern Place) (items []Item, err error) {
	if pattern.Path == Stream {
		return []Item{{Path: Stream, isStream: true}}, nil
	}
	if pattern.IsLocal() {
		return f.glob(ctx, pattern.Path)
	}
	for object, err := range f.Storage.Match(ctx, pattern.URL, storage.Search{Fields: f.fields, Versions: f.versions, Project: f.Project}) {
		if err != nil {
			return nil, err
		}
		items = append(items, Item{Object: object})
	}
	return items, nil
}

// within finds what lies in a folder: every file or object below it, or only those and the folders directly in it.
func (f finder) within(ctx context.Context, folder Place, deep bool) (items []Item, err error) {
	if folder.IsLocal() {
		err = f.walk(ctx, folder.Path, "", deep, &items)
		return items, err
	}
	prefix := folder.URL.Folder()
	for object, err := range f.Storage.List(ctx, prefix, storage.Listing{Fields: f.fields, Versions: f.versions, Shallow: !deep}) {
		if err != nil {
			return nil, err
		}
		name, inside := strings.CutPrefix(object.Name, prefix.Name)
		if !inside {
			return nil, fmt.Errorf("the server listed %s, which is not in %s", object.Live(), prefix)
		}
		items = append(items, Item{Object: object, Name: name})
	}
	return items, nil
}

func (f finder) walk(ctx context.Context, dir, prefix string, deep bool, items *[]Item) error {
	entries, err := os.ReadDir(f.Env.Path(dir))
	if err != nil || ctx.Err() != nil {
		return cmp.Or(err, context.Cause(ctx))
	}
	for _, entry := range entries {
		path, name := join(dir, entry.Name()), prefix+entry.Name()
		if entry.IsDir() && deep {
			if err := f.walk(ctx, path, name+"/", deep, items); err != nil {
				return err
			}
			continue
		}
		item, wanted, err := f.inspect(path, entry)
		if err != nil {
			return err
		}
		if item.Name = name; wanted {
			*items = append(*items, item)
		}
	}
	return nil
}

// inspect passes over links to directories, which could lead in circles, and over pipes, on which a copy would hang.
func (f finder) inspect(path string, entry fs.DirEntry) (_ Item, wanted bool, _ error) {
	if isDraft(entry.Name()) && !f.keepDrafts {
		return Item{}, false, nil
	}
	info, err := os.Stat(f.Env.Path(path))
	var flaw string
	switch isLink := entry.Type()&fs.ModeSymlink != 0; {
	case isLink && f.ignoreLinks:
		flaw = "a symbolic link"
	case isLink && host.IsAbsent(err):
		flaw = "a link to nothing"
	case err != nil:
		return Item{}, false, err
	case isLink && info.IsDir():
		flaw = "a link to a directory"
	case fileItem(path, info).isStream:
		flaw = "not a regular file"
	default:
		return fileItem(path, info), true, nil
	}
	f.skipped(path, "it is "+flaw)
	return Item{}, false, nil
}

func (e *Engine) skipped(subject, why string) {
	e.Storage.API.Progress.Report(progress.Warning, subject, "skipped, because "+why)
}

// glob takes a path that exists as it is, so that a name such as [id].js needs no escaping.
func (f finder) glob(ctx context.Context, pattern string) ([]Item, error) {
	path := f.Env.Path(pattern)
	info, err := os.Stat(path)
	switch link, _ := os.Readlink(path); {
	case err == nil && link != "" && f.ignoreLinks && info.Mode().IsRegular():
		f.skipped(pattern, "it is a symbolic link")
		return nil, nil
	case err == nil:
		return []Item{fileItem(pattern, info)}, nil
	case !storage.HasWildcard(pattern):
		return nil, unlessAbsent(err)
	}
	pattern = filepath.ToSlash(pattern)
	dir := pattern[:strings.LastIndexByte(pattern[:strings.IndexAny(pattern, "*?[")], '/')+1]
	segments := strings.FieldsFunc(pattern[len(dir):], func(r rune) bool { return r == '/' })
	if segments[len(segments)-1] == "**" {
		segments = append(segments, "*")
	}
	g := globbing{finder: f, deep: strings.Contains(pattern, "**"), onlyFiles: strings.HasSuffix(pattern, "**"), onlyFolders: strings.HasSuffix(pattern, "/")}
	return g.expand(ctx, filepath.Clean(dir), segments)
}

// globbing is the search for one pattern.
type globbing struct {
	finder
	deep, onlyFiles, onlyFolders bool
}

// expand leaves hidden files out, unless the pattern's last part starts with a dot or it has a **.
func (g globbing) expand(ctx context.Context, dir string, segments []string) (items []Item, err error) {
	entries, err := os.ReadDir(g.Env.Path(dir))
	if err != nil || ctx.Err() != nil {
		return nil, cmp.Or(unlessAbsent(err), context.Cause(ctx))
	}
	segment, below := segments[0], segments[1:]
	if segment == "**" {
		if items, err = g.expand(ctx, dir, below); err != nil {
			return nil, err
		}
		below = segments
	}
	pattern, err := storage.Pattern(segment)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		var found []Item
		switch path := join(dir, entry.Name()); {
		case !pattern.MatchString(entry.Name()), segment == "**" && !entry.IsDir():
		case len(below) > 0:
			found, err = g.expand(ctx, path, below)
		case g.deep || entry.Name()[0] != '.' || segment[0] == '.':
			item, wanted, inspectErr := g.inspect(path, entry)
			if err = inspectErr; wanted && (item.IsFolder && !g.onlyFiles || !item.IsFolder && !g.onlyFolders) {
				found = []Item{item}
			}
		}
		if items = append(items, found...); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func unlessAbsent(err error) error {
	if host.IsAbsent(err) {
		return nil
	}
	return err
}
