package functions

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gcops/gcops/ops/resource"
)

// Field is where each generation keeps a setting. It is "" for one that lacks it.
type Field struct{ First, Second string }

// The fields that this package reads too.
var (
	Runtime      = Field{"runtime", "buildConfig.runtime"}
	KMSKey       = Field{"kmsKeyName", "kmsKeyName"}
	Labels       = Field{"labels", "labels"}
	eventTrigger = Field{"eventTrigger", "eventTrigger"}
)

// In is the field's path in a generation.
func (f Field) In(generation Generation) string {
	if generation == First {
		return f.First
	}
	return f.Second
}

// Draft is a function being edited. Only the fields that were set are written, so all others stay as they are.
type Draft struct {
	Function // as it was read
	edited   resource.Resource
	mask     []string
}

func draftOf(f Function) *Draft { return &Draft{Function: f, edited: cmp.Or(f.State, resource.Empty)} }

// IsNew tells whether the function does not exist yet.
func (d *Draft) IsNew() bool { return d.State == "" }

// Get is a field's value after the edits so far, or "".
func (d *Draft) Get(field Field) resource.Resource { return d.edited.Part(field.In(d.Generation)) }

// Set writes a field, or clears it where the value is "".
func (d *Draft) Set(field Field, value resource.Resource) {
	path := field.In(d.Generation)
	if d.mask = append(d.mask, path); value == "" {
		d.edited = d.edited.Without(path)
	} else {
		d.edited = d.edited.With(path, value)
	}
}

// MapEdit changes a map: it clears, removes and then sets.
type MapEdit[Value comparable] struct {
	Clear  bool
	Remove []string
	Set    map[string]Value
}

func (e MapEdit[Value]) apply(old map[string]Value) map[string]Value {
	edited := map[string]Value{}
	if !e.Clear {
		maps.Copy(edited, old)
	}
	for _, key := range e.Remove {
		delete(edited, key)
	}
	maps.Copy(edited, e.Set)
	return edited
}

// EditMap writes a field that is a map of texts, if the edit changes it.
func (d *Draft) EditMap(field Field, edit MapEdit[string]) {
	old := map[string]string{}
	for key, value := range d.Get(field).Get("@this").ForEach {
		old[key.Str] = value.String()
	}
	if edited := edit.apply(old); !maps.Equal(edited, old) {
		value, _ := resource.From(edited) // texts always encode
		d.Set(field, value)
	}
}

// body holds the fields that were set, and paths names them.
func (d *Draft) body() (body resource.Resource, paths []string) {
	body, paths = resource.Empty.WithText("name", string(d.Name)), slices.Compact(slices.Sorted(slices.Values(d.mask)))
	for _, path := range paths {
		if value := d.edited.Part(path); value != "" {
			body = body.With(path, value)
		}
	}
	return body, paths
}
