package opstest

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
)

// Object is a JSON object of any schema.
type Object = map[string]any

func decode(text string) (Object, error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	object := Object{}
	return object, decoder.Decode(&object)
}

// encode writes keys in a fixed order that is not alphabetical, as Google's is not,
// so that a client which must sort them cannot pass without doing so.
func encode(value any) string {
	var out bytes.Buffer
	encodeTo(&out, value)
	return out.String()
}

func encodeTo(out *bytes.Buffer, value any) {
	switch value := value.(type) {
	case Object:
		keys := slices.SortedFunc(maps.Keys(value), func(a, b string) int {
			return cmp.Compare(crc32.ChecksumIEEE([]byte(a)), crc32.ChecksumIEEE([]byte(b)))
		})
		out.WriteByte('{')
		for i, key := range keys {
			if i > 0 {
				out.WriteByte(',')
			}
			encodeTo(out, key)
			out.WriteByte(':')
			encodeTo(out, value[key])
		}
		out.WriteByte('}')
	case []any:
		out.WriteByte('[')
		for i, item := range value {
			if i > 0 {
				out.WriteByte(',')
			}
			encodeTo(out, item)
		}
		out.WriteByte(']')
	case json.RawMessage:
		out.Write(value)
	default:
		leaf, err := json.Marshal(value)
		if err != nil {
			panic(err)
		}
		out.Write(leaf)
	}
}

// text is the string at a key, or "".
func text(object Object, key string) string {
	value, _ := object[key].(string)
	return value
}

// child is the object at a key, or nil.
func child(object Object, key string) Object {
	value, _ := object[key].(Object)
	return value
}

// children are the objects in the list at a key.
func children(object Object, key string) (objects []Object) {
	items, _ := object[key].([]any)
	for _, item := range items {
		if item, ok := item.(Object); ok {
			objects = append(objects, item)
		}
	}
	return objects
}

// setList stores a list, or drops the key of an empty one, as Google's APIs do.
func setList[T any](object Object, key string, items []T) {
	delete(object, key)
	for _, item := range items {
		list, _ := object[key].([]any)
		object[key] = append(list, item)
	}
}

// fingerprint depends on content alone, so that two clients which make the same change leave the same state.
func fingerprint(value any) string {
	sum := sha256.Sum256([]byte(encode(value)))
	return base64.URLEncoding.EncodeToString(sum[:8])
}
