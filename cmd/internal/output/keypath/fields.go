package keypath

import (
	"slices"
	"strings"
)

// Fields gathers the top-level fields of a resource that expressions can read.
type Fields struct {
	names      []string
	everything bool
}

// AddEverything records that no field can be left out.
func (f *Fields) AddEverything() { f.everything = true }

// AddNames records fields by their exact names.
func (f *Fields) AddNames(names ...string) { f.names = append(f.names, names...) }

// Add records a key, and the transforms after it, which may be nil.
func (f *Fields) Add(key Key, chain *Chain) {
	for _, call := range chain.steps() {
		if call.readsRow {
			f.AddNames("selfLink", "instance")
		}
	}
	switch {
	case len(key) > 0 && key[0].Kind == NameStep:
		for name := range key[0].Spellings {
			if !strings.Contains(name, "_") { // no API field has one
				f.names = append(f.names, name)
			}
		}
	case len(key) == 0 && len(chain.steps()) > 0 && chain.calls[0].reads != nil:
		f.Merge(*chain.calls[0].reads)
	default:
		f.everything = true
	}
}

// Merge records all that other holds.
func (f *Fields) Merge(other Fields) {
	f.names = append(f.names, other.names...)
	f.everything = f.everything || other.everything
}

// Names lists the fields in order, or is nil when all are needed.
func (f *Fields) Names() []string {
	if f.everything {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(f.names)))
}
