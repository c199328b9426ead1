package storage

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/ops/resource"
)

// Null is the value that clears a setting.
const Null resource.Resource = "null"

// Settings are fields of a bucket or an object, in the order in which they were given. A later one wins.
type Settings []Setting

// Setting is the JSON value at a path of field names.
type Setting struct {
	Path  []string
	Value resource.Resource
}

// With adds the value at a path such as versioning.enabled. Keys that may hold a dot, as those of labels, follow the value.
func (s Settings) With(path string, value resource.Resource, keys ...string) Settings {
	return append(slices.Clip(s), Setting{append(strings.Split(path, "."), keys...), value})
}

// MarshalJSON nests the settings into one object.
func (s Settings) MarshalJSON() ([]byte, error) {
	values, nested := map[string]json.Marshaler{}, map[string]Settings{}
	for _, setting := range s {
		key := setting.Path[0]
		if len(setting.Path) == 1 {
			values[key], nested[key] = setting.Value, nil
			continue
		}
		nested[key] = append(nested[key], Setting{setting.Path[1:], setting.Value})
		values[key] = nested[key]
	}
	return json.Marshal(values)
}

// holdIn tells whether a resource has every plain value of the settings. The server changes the case of some.
func (s Settings) holdIn(r resource.Resource) bool {
	return !slices.ContainsFunc(s, func(setting Setting) bool {
		want, got := gjson.Parse(string(setting.Value)), gjson.Parse(string(r))
		for _, key := range setting.Path {
			got = got.Get(gjson.Escape(key))
		}
		return want.Type != gjson.JSON && !strings.EqualFold(want.String(), cmp.Or(got.String(), "false"))
	})
}
