// Package source chooses the files of a directory that are to be built, packs them, and uploads them in one stream.
package source

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/gcops/gcops/ops/host"
)

// Tree is the chosen files of a directory.
type Tree struct {
	Dir     string
	Entries []Entry // by name, each directory before what it holds
}

// Entry is a file, a directory or a link.
type Entry struct {
	Name string      // from the tree's directory, with slashes
	Type fs.FileMode // of the entry itself, not of what it links to
}

// Choose walks a directory. It enters no link and no ignored directory, and leaves out sockets and broken links.
func Choose(ctx context.Context, dir string, ignoring Ignoring) (*Tree, error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, fmt.Errorf("the source cannot be read: %w", err)
	} else if !info.IsDir() {
		return nil, fmt.Errorf("the source %s is not a directory", dir)
	}
	rules, err := ignoring.rulesOf(dir)
	if err != nil {
		return nil, err
	}
	tree := &Tree{Dir: dir}
	return tree, tree.add(ctx, "", rules)
}

func (t *Tree) add(ctx context.Context, dir string, rules rules) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	children, err := os.ReadDir(t.path(dir))
	if err != nil {
		return fmt.Errorf("%w; make it readable, or list it in %s", err, ignoreFile)
	}
	for _, child := range children {
		entry, countsAsDir := Entry{path.Join(dir, child.Name()), child.Type()}, child.IsDir()
		if entry.isLink() {
			target, err := os.Stat(t.path(entry.Name))
			if host.IsAbsent(err) {
				continue
			}
			countsAsDir = err == nil && target.IsDir()
		}
		if entry.Type&fs.ModeSocket != 0 || rules.ignore(entry.Name, countsAsDir) {
			continue
		}
		if t.Entries = append(t.Entries, entry); child.IsDir() {
			if err := t.add(ctx, entry.Name, rules); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Tree) path(name string) string { return filepath.Join(t.Dir, filepath.FromSlash(name)) }

func (e Entry) isLink() bool { return e.Type&fs.ModeSymlink != 0 }

// Has tells whether an entry of that name was chosen.
func (t *Tree) Has(name string) bool {
	return slices.ContainsFunc(t.Entries, func(entry Entry) bool { return entry.Name == name })
}
