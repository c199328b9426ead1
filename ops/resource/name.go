package resource

import (
	"slices"
	"strings"
)

// Name is a resource's relative name, such as projects/demo/secrets/key.
type Name string

// hiddenSlash stands for a slash inside one id. No request takes such an id, so it cannot lead to another resource.
const hiddenSlash = "\x00"

// Join makes a name of collections and ids, each of which stays one segment.
func Join(segments ...string) Name {
	var name strings.Builder
	for i, segment := range segments {
		if i > 0 {
			name.WriteByte('/')
		}
		name.WriteString(strings.ReplaceAll(segment, "/", hiddenSlash))
	}
	return Name(name.String())
}

// Child is the name of something below this resource, as in Child("versions", "1").
func (n Name) Child(segments ...string) Name {
	if n == "" {
		return Join(segments...)
	}
	return n + "/" + Join(segments...)
}

// Segments is the name as a URL path.
func (n Name) Segments() []string {
	segments := strings.Split(string(n), "/")
	for i, segment := range segments {
		segments[i] = strings.ReplaceAll(segment, hiddenSlash, "/")
	}
	return segments
}

// ID is the last segment.
func (n Name) ID() string { return string(n[strings.LastIndex(string(n), "/")+1:]) }

// Collection is the name without its id.
func (n Name) Collection() Name { return n[:max(strings.LastIndex(string(n), "/"), 0)] }

// Parent is the resource that holds this one.
func (n Name) Parent() Name { return n.Collection().Collection() }

// In is the id that follows a collection, as in In("projects"), or "".
func (n Name) In(collection string) string {
	for pair := range slices.Chunk(strings.Split(string(n), "/"), 2) {
		if len(pair) == 2 && pair[0] == collection {
			return pair[1]
		}
	}
	return ""
}
