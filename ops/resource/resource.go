// Package resource names Google Cloud resources and holds them as the API sent them.
package resource

import (
	"encoding/json"
	"iter"

	"github.com/tidwall/gjson"
)

// Resource is one JSON value, exactly as the server sent it. The generated API structs
// would drop 0, false and fields newer than the library.
type Resource string

// Stream yields resources as they arrive. An error is the last thing that it yields.
type Stream = iter.Seq2[Resource, error]

// From encodes a value that gcops built itself.
func From[T any](value T) (Resource, error) {
	encoded, err := json.Marshal(value)
	return Resource(encoded), err
}

// Decode reads a resource into one of the generated API types.
func Decode[T any](r Resource) (*T, error) {
	value := new(T)
	return value, json.Unmarshal([]byte(r), value)
}

// Get looks up a gjson path without decoding the rest.
func (r Resource) Get(path string) gjson.Result { return gjson.Get(string(r), path) }

// Text is the string at path, or "" where there is none.
func (r Resource) Text(path string) string { return r.Get(path).String() }

// Items yields the elements of the array at path.
func (r Resource) Items(path string) iter.Seq[Resource] {
	return func(yield func(Resource) bool) {
		r.Get(path).ForEach(func(_, item gjson.Result) bool { return yield(Resource(item.Raw)) })
	}
}

// Texts are the strings in the array at path.
func (r Resource) Texts(path string) (texts []string) {
	for _, item := range r.Get(path).Array() {
		texts = append(texts, item.String())
	}
	return texts
}

// MarshalJSON lets a resource stand inside a request body unchanged.
func (r Resource) MarshalJSON() ([]byte, error) { return []byte(r), nil }

// Each streams resources that are already in memory.
func Each(resources ...Resource) Stream {
	return func(yield func(Resource, error) bool) {
		for _, r := range resources {
			if !yield(r, nil) {
				return
			}
		}
	}
}

// Failed is a stream that holds only an error.
func Failed(err error) Stream {
	return func(yield func(Resource, error) bool) { yield("", err) }
}

// Collect reads a whole stream.
func Collect(stream Stream) ([]Resource, error) {
	var all []Resource
	for r, err := range stream {
		if err != nil {
			return all, err
		}
		all = append(all, r)
	}
	return all, nil
}
