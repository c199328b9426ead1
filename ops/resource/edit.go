package resource

import (
	"fmt"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// Empty is an object with no fields, from which to build a request's body.
const Empty Resource = "{}"

// With sets the value at a gjson path, making the objects on the way. Every other field stays as the server wrote it.
// A path that ends in .-1 appends to a list. A user's text in a path must go through Key.
func (r Resource) With(path string, value Resource) Resource {
	return edited(sjson.SetRaw(string(r), path, string(value)))
}

// WithText is With for a string.
func (r Resource) WithText(path, text string) Resource { return r.With(path, String(text)) }

// Without removes the value at a path, if there is one.
func (r Resource) Without(path string) Resource { return edited(sjson.Delete(string(r), path)) }

// Part is the value at a path, or "".
func (r Resource) Part(path string) Resource { return Resource(r.Get(path).Raw) }

// edited panics because only a malformed path fails, and paths are the program's own.
func edited(json string, err error) Resource {
	if err != nil {
		panic(fmt.Errorf("editing a resource: %w", err))
	}
	return Resource(json)
}

// Key is a map's key as one part of a path for With and Without. The colon keeps a number from making a list.
func Key(text string) string { return ":" + gjson.Escape(text) }

// String is text as a JSON string.
func String(text string) Resource { return Resource(gjson.AppendJSONString(nil, text)) }

// Scalar is a number or a boolean as JSON.
func Scalar[T ~bool | ~int | ~int64 | ~float64](value T) Resource { return Resource(fmt.Sprint(value)) }

// List is a JSON array of the items.
func List(items ...Resource) Resource {
	list := []byte{'['}
	for i, item := range items {
		if i > 0 {
			list = append(list, ',')
		}
		list = append(list, item...)
	}
	return Resource(append(list, ']'))
}

// Strings is a JSON array of the texts.
func Strings(texts ...string) Resource {
	items := make([]Resource, len(texts))
	for i, text := range texts {
		items[i] = String(text)
	}
	return List(items...)
}

// Holds tells whether the resource has every value of wanted, which is how a lost change is known to have been made.
func (r Resource) Holds(wanted Resource) bool {
	return holds(gjson.Parse(string(r)), gjson.Parse(string(wanted)))
}

func holds(present, wanted gjson.Result) bool {
	switch {
	case wanted.IsObject():
		fields := present.Map()
		for key, value := range wanted.ForEach {
			if !holds(fields[key.Str], value) {
				return false
			}
		}
		return true
	case wanted.IsArray():
		have, want := present.Array(), wanted.Array()
		for i := range min(len(have), len(want)) {
			if !holds(have[i], want[i]) {
				return false
			}
		}
		return len(have) == len(want)
	case !present.Exists(): // Google's APIs leave out what is zero
		return wanted.Type == gjson.Null || wanted.Type == gjson.False || wanted.Raw == "0" || wanted.Raw == `""`
	default:
		return present.String() == wanted.String()
	}
}
