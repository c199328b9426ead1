package transfer

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/storage"
)

// Copying asks for files and objects to be copied or moved.
type Copying struct {
	Sources          []Place
	To               Place
	Move             bool
	Recursive        bool
	IgnoreLinks      bool
	SkipPlaceholders bool // also between buckets, leave out the empty objects that stand for folders
	DotMeansContents bool // DIR/. copies what is in DIR, and not DIR itself
}

// destination is what is at the place that a copy goes to.
type destination struct {
	Place
	exists, isFolder, isStream bool
	seen                       *int64
}

// found is one file or object to copy, with the folder that was named for it, if any.
type found struct {
	Item
	folder  *Item
	version bool
}

// PlanCopy names each copy as cp does: a folder keeps its own name only inside a folder that exists, or beside other sources.
func (e *Engine) PlanCopy(ctx context.Context, copying Copying) (plan Plan, err error) {
	if copying.To.IsLocal() && slices.ContainsFunc(copying.Sources, Place.IsLocal) {
		return Plan{}, errors.New("the source and the destination are both on this machine; one of them must start with gs://")
	}
	to, err := e.destinationAt(ctx, copying.To)
	if err != nil {
		return Plan{}, err
	}
	if copying.Move && to.isStream {
		return Plan{}, fmt.Errorf("nothing can tell whether %s keeps what it is given; copy first, and then remove", to)
	}
	all, named, err := e.findSources(ctx, copying, &plan)
	if err != nil {
		return Plan{}, err
	}
	intoFolder := to.isFolder || to.endsInSlash()
	for _, source := range all {
		step := Step{Verb: Copy, Item: source.Item, To: to.Place, seen: to.seen, version: source.version}
		if copying.Move {
			step.Verb = Move
		}
		if !to.isStream && (intoFolder || len(all) > 1 || source.folder != nil) {
			if to.IsLocal() && !to.isFolder {
				return Plan{}, fmt.Errorf("%s is not a directory; make it first", to)
			}
			if source.isStream {
				return Plan{}, fmt.Errorf("%s has no name of its own; give the whole name of the object, and no other source", source.Path)
			}
			step.root, step.seen = to.Path, nil
			if step.To, err = to.below(source.nameIn(intoFolder || !to.exists && named > 1, copying)); err != nil {
				return Plan{}, err
			}
		}
		plan.Steps = append(plan.Steps, step)
	}
	if err := plan.checkTargets(); err != nil {
		return Plan{}, err
	}
	return plan, e.survey(ctx, plan.Steps)
}

func (f found) nameIn(keepFolder bool, copying Copying) string {
	if f.folder == nil {
		return f.base() + f.Object.Name[len(strings.TrimSuffix(f.Object.Name, "/")):] // a placeholder keeps its slash
	}
	folder := f.folder.base()
	if f.folder.Path != "" && !copying.DotMeansContents {
		folder = filepath.Base(filepath.Clean(f.folder.Path))
	}
	if !keepFolder || folder == "." || folder == ".." || folder == string(filepath.Separator) {
		return f.Name
	}
	return folder + "/" + f.Name
}

// findSources also counts what was named, before folders are opened.
func (e *Engine) findSources(ctx context.Context, copying Copying, plan *Plan) (all []found, named int, err error) {
	find := finder{Engine: e, fields: storage.AllFields, ignoreLinks: copying.IgnoreLinks}
	if copying.To.IsLocal() {
		find.fields = storage.Contents
	}
	for _, source := range copying.Sources {
		matches, err := find.match(ctx, source)
		if err != nil {
			return nil, 0, err
		}
		if copying.Recursive && !source.IsLocal() && source.endsInSlash() { // its folder holds the placeholder too
			matches = slices.DeleteFunc(matches, func(match Item) bool { return !match.IsFolder })
		}
		named += max(len(matches), 1)
		before := len(all)
		for _, match := range matches {
			switch {
			case !match.IsFolder:
				all = append(all, found{Item: match, version: source.URL.Generation != 0})
			case copying.Recursive:
				items, err := find.within(ctx, match.Place(), true)
				if err != nil {
					return nil, 0, err
				}
				for _, item := range items {
					all = append(all, found{Item: item, folder: &match})
				}
			default:
				e.skipped(match.Place().String(), "it is a folder and the copy is not recursive")
			}
		}
		if len(all) == before {
			plan.Unmatched = append(plan.Unmatched, source)
		}
	}
	if copying.To.IsLocal() || copying.SkipPlaceholders {
		all = slices.DeleteFunc(all, found.isPlaceholder)
	}
	return all, named, nil
}

func (e *Engine) destinationAt(ctx context.Context, place Place) (destination, error) {
	to := destination{Place: place, isStream: place.Path == Stream}
	switch {
	case to.isStream:
		return to, nil
	case place.IsLocal():
		info, err := os.Stat(e.Env.Path(place.Path))
		if err == nil {
			to.exists, to.isFolder, to.isStream = true, info.IsDir(), fileItem("", info).isStream
		}
		return to, unlessAbsent(err)
	case place.URL.Generation != 0:
		return to, fmt.Errorf("%s is a version, which cannot be written; leave out the # and its number", place)
	case storage.HasWildcard(place.URL.Bucket) || strings.ContainsAny(place.URL.Name, "*?"):
		return to, fmt.Errorf("the destination %s has a wildcard; write its name out", place)
	case place.endsInSlash():
		return to, nil
	}
	object, isThere, err := e.Storage.Lookup(ctx, place.URL)
	to.exists, to.isFolder, to.seen = isThere, object.IsFolder, &object.Generation
	return to, err
}
