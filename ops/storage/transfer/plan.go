package transfer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/storage"
)

// Verb is what a step does.
type Verb string

// The verbs.
const (
	Copy   Verb = "copy"
	Move   Verb = "move"
	Delete Verb = "delete"
	Stamp  Verb = "set the time of" // the content is right already
)

// Step is the work on one file, object or bucket.
type Step struct {
	Verb Verb
	Item Item
	To   Place

	root     string // the directory that a download must stay in
	seen     *int64 // the generation at To, where it is known
	modified int64  // the time to give the result, or 0
	version  bool   // the item was named as a version, so deleting it leaves no copy
}

func (s Step) String() string {
	subject := s.Item.Place()
	if s.version {
		subject.URL = s.Item.URL
	}
	if s.Verb == Copy || s.Verb == Move {
		return fmt.Sprintf("%s %s to %s", s.Verb, subject, s.To)
	}
	return fmt.Sprintf("%s %s", s.Verb, subject)
}

// Plan is work that has been checked, and not begun.
type Plan struct {
	Steps     []Step
	Finally   []Step  // deletions that happen only if every step succeeded
	Unmatched []Place // sources that name nothing; they make the run fail once the rest is done
}

// NoMatch is the error for sources that name nothing.
type NoMatch []Place

func (n NoMatch) Error() string {
	names := make([]string, len(n))
	for i, place := range n {
		names[i] = place.String()
	}
	return "nothing matches " + strings.Join(names, ", ")
}

// checkTargets drops steps that repeat another, and refuses two that would write the same place.
func (p *Plan) checkTargets() error {
	sources := make(map[Place]Place, len(p.Steps))
	var clash error
	p.Steps = slices.DeleteFunc(p.Steps, func(step Step) bool {
		if step.Verb != Copy && step.Verb != Move || step.To.Path == Stream {
			return false
		}
		source := Place{step.Item.Path, step.Item.URL}
		other, taken := sources[step.To]
		if sources[step.To] = source; taken && other != source {
			clash = fmt.Errorf("both %s and %s would be written to %s; copy them one at a time", other, source, step.To)
		} else if step.Item.Place() == step.To && (!step.version || step.Verb == Move) {
			clash = fmt.Errorf("%s is both the source and the destination", step.To)
		}
		return taken
	})
	for _, step := range p.Steps {
		if other, overwritten := sources[step.Item.Place()]; overwritten && step.Verb == Move && clash == nil {
			clash = fmt.Errorf("%s is to be moved and also replaced by %s; move to a new folder first", step.Item.Place(), other)
		}
	}
	return clash
}

// survey learns with a short listing what many uploads would replace, which saves each of them a request.
func (e *Engine) survey(ctx context.Context, steps []Step) error {
	const fewest, page = 4, 1000
	if len(steps) < fewest || steps[0].To.IsLocal() {
		return nil
	}
	first, last := steps[0].To.URL, steps[0].To.URL.Name
	for _, step := range steps {
		first.Name, last = min(first.Name, step.To.URL.Name), max(last, step.To.URL.Name)
	}
	folder := first
	for !strings.HasPrefix(last, folder.Name) {
		folder.Name = folder.Name[:strings.LastIndexByte(strings.TrimSuffix(folder.Name, "/"), '/')+1]
	}
	generations := map[string]int64{}
	for object, err := range e.Storage.List(ctx, folder, storage.Listing{Fields: storage.Names, From: first.Name}) {
		if storage.IsNotFound(err) || errors.Is(err, context.Canceled) {
			return err
		} else if err != nil {
			return nil //nolint:nilerr // one may be allowed to write and not to list
		}
		if generations[object.Name] = object.Generation; object.Name >= last || len(generations) > 2*len(steps)+page {
			last = min(last, object.Name)
			break
		}
	}
	for i, step := range steps {
		if name := step.To.URL.Name; name <= last {
			steps[i].seen = new(generations[name])
		}
	}
	return nil
}
