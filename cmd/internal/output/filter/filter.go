// Package filter selects resources with gcloud's --filter language. It never selects more than gcloud does,
// because scripts delete what a filter selects.
package filter

import (
	"slices"

	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

// Filter is a compiled expression. It learns from the rows of one list, so it is not for
// concurrent use.
type Filter struct {
	root    predicate
	syntax  Node
	terms   []*term
	fields  keypath.Fields
	reading reading
	leftOut LeftOut
}

type predicate func(row value.Value) (bool, error)

// Match reports whether the filter selects a row.
func (f *Filter) Match(row value.Value) (bool, error) {
	for _, t := range f.terms {
		t.present = t.present || !t.key.Get(row).IsNull()
	}
	f.reading = reading{}
	selected, err := f.root(row)
	if !selected || !f.reading.doubted || err != nil {
		return selected, err
	}
	// Only a row that gcloud selects gets a second look, so that NOT can never make this select more.
	f.reading.careful = true
	if selected, err = f.root(row); !selected {
		f.leftOut.Add(row)
	}
	return selected, err
}

// WarnOfLeftOut tells of the rows so far that gcloud would have selected.
func (f *Filter) WarnOfLeftOut(warn func(string)) {
	f.leftOut.Warn(warn, "they lack the value that is compared")
}

// Reset forgets the rows seen so far.
func (f *Filter) Reset() {
	f.leftOut = LeftOut{}
	for _, t := range f.terms {
		t.present, t.mode = false, undecided
	}
}

// AbsentKeys lists the keys that no row so far has had, which are often misspelt.
func (f *Filter) AbsentKeys() []string {
	var keys []string
	for _, t := range f.terms {
		if !t.present {
			keys = append(keys, t.key.String())
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Fields is what the filter reads.
func (f *Filter) Fields() keypath.Fields { return f.fields }

// Transform is the family that holds filter(EXPRESSION), which selects the items of a list.
func Transform(call *keypath.Call) keypath.Func {
	if call.Name != "filter" {
		return nil
	}
	args := call.Rest()
	if len(args) != 1 {
		call.Fail("expected one expression")
		args = []string{""}
	}
	f, err := Compile(args[0], &keypath.Scope{Clock: call.Scope.Clock, Patterns: call.Scope.Patterns})
	call.Check(err)
	return func(v value.Value) (value.Value, error) {
		if !v.Truthy() {
			return v, nil
		}
		f.Reset()
		if v.Kind() != value.List {
			if selected, err := f.root(v); !selected {
				return value.Text(""), err
			}
			return v, nil
		}
		var items []value.Value
		for item := range v.Items {
			selected, err := f.root(item)
			if err != nil {
				return v, err
			}
			if selected {
				items = append(items, item)
			}
		}
		return value.ListOf(items), nil
	}
}
