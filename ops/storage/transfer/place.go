// Package transfer copies, moves, deletes and synchronizes many files and objects. It first makes a whole plan,
// changing nothing, and then carries the plan's steps out in parallel.
package transfer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/storage"
)

// Engine is what transfers use of the outside.
type Engine struct {
	Storage *storage.Client
	Env     host.Env
	Project func(context.Context) (string, error) // whose buckets a wildcard matches
	Stdin   io.Reader
	Stdout  io.Writer
}

// Place is a path on this machine, or else a URL.
type Place struct {
	Path string
	URL  storage.URL
}

// Stream is the path that stands for stdin or stdout.
const Stream = "-"

// ParsePlace reads a path, a gs:// URL or a file:// URL.
func ParsePlace(text string) (Place, error) {
	switch scheme, path, isURL := strings.Cut(text, "://"); {
	case strings.TrimSpace(text) == "" || scheme == "file" && path == "":
		return Place{}, errors.New("a path is empty; check for an unset variable")
	case !isURL:
		return Place{Path: text}, nil
	case scheme == "file":
		return Place{Path: path}, nil
	}
	url, err := storage.ParseURL(text)
	if err == nil && url.Bucket == "" {
		err = fmt.Errorf("%s names no bucket; check for an unset variable", text)
	}
	return Place{URL: url}, err
}

// IsLocal tells whether the place is on this machine.
func (p Place) IsLocal() bool { return p.Path != "" }

func (p Place) String() string {
	if p.IsLocal() {
		return p.Path
	}
	return p.URL.String()
}

// endsInSlash tells whether the place can only be a folder.
func (p Place) endsInSlash() bool {
	if p.IsLocal() {
		return strings.HasSuffix(filepath.ToSlash(p.Path), "/")
	}
	return p.URL.Name == "" || strings.HasSuffix(p.URL.Name, "/")
}

// below is the place of a name in this folder. An object's name cannot lead out of a directory.
func (p Place) below(name string) (Place, error) {
	if !p.IsLocal() {
		url := p.URL.Folder()
		url.Name += name
		return Place{URL: url}, url.CheckName()
	}
	segments := strings.FieldsFunc(name, func(r rune) bool { return r == '/' })
	local, err := filepath.Localize(strings.Join(segments, "/"))
	if err != nil || local == "." {
		return Place{}, fmt.Errorf("%q cannot be the name of a file in %s; rename that object, or leave it out", name, p)
	}
	return Place{Path: join(p.Path, local)}, nil
}

// join keeps a name that starts with ~ from meaning the home directory.
func join(dir, name string) string {
	path := filepath.Join(dir, name)
	if strings.HasPrefix(path, "~") && !strings.HasPrefix(dir, "~") || path == Stream {
		return "." + string(filepath.Separator) + path
	}
	return path
}

// Item is a file, an object or a folder that exists.
type Item struct {
	Path           string
	storage.Object        // of a file, only Size and IsFolder
	Name           string // below the folder in which it was found, with slashes
	Modified       int64  // of a file, in seconds
	isStream       bool   // a pipe or a device, which can be read only once
}

func fileItem(path string, info fs.FileInfo) Item {
	return Item{
		Path: path, Object: storage.Object{Size: info.Size(), IsFolder: info.IsDir()},
		Modified: info.ModTime().Unix(), isStream: !info.IsDir() && !info.Mode().IsRegular(),
	}
}

// Place is where the item is, whichever version.
func (i Item) Place() Place { return Place{Path: i.Path, URL: i.Live()} }

// isPlaceholder tells whether the item is one of the empty objects that stand for a folder in Google's console.
func (i Item) isPlaceholder() bool { return i.Size == 0 && strings.HasSuffix(i.Object.Name, "/") }

// base is the last part of the item's name.
func (i Item) base() string {
	switch name := strings.TrimSuffix(i.Object.Name, "/"); {
	case i.Path != "":
		return filepath.Base(i.Path)
	case name == "":
		return i.Bucket
	default:
		return name[strings.LastIndexByte(name, '/')+1:]
	}
}
