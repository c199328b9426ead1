package kubeconfig

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

func mapping(key string, value *yaml.Node) *yaml.Node {
	node := &yaml.Node{Kind: yaml.MappingNode}
	set(node, key, value)
	return node
}

// quoted is a string that stays one. kubectl reads YAML 1.1, in which bare words such as "no" and 1:30 are not.
func quoted(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	if len(text) <= len("off") || strings.ContainsAny(text[:1], "+-.0123456789") || strings.ContainsAny(text, "\r\n") {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

// index is the position of a key in a map's content, or -1.
func index(parent *yaml.Node, key string) int {
	for i := 0; i < len(parent.Content); i += 2 {
		if parent.Content[i].Value == key {
			return i
		}
	}
	return -1
}

func field(parent *yaml.Node, key string) *yaml.Node {
	if i := index(parent, key); i >= 0 {
		return parent.Content[i+1]
	}
	return nil
}

func set(parent *yaml.Node, key string, value *yaml.Node) {
	if old := field(parent, key); old == nil {
		parent.Content = append(parent.Content, quoted(key), value)
	} else {
		comment := old.LineComment
		if *old = *value; value.Kind == yaml.ScalarNode {
			old.LineComment = comment
		}
	}
}

func remove(parent *yaml.Node, key string) {
	if i := index(parent, key); i >= 0 {
		parent.Content = slices.Delete(parent.Content, i, i+2)
	}
}

// collection is the list or map at a key, added where it is missing or null.
func collection(parent *yaml.Node, key string, kind yaml.Kind) (*yaml.Node, error) {
	if node := field(parent, key); node == nil || isNull(node) {
		set(parent, key, &yaml.Node{Kind: kind})
	}
	node := field(parent, key)
	if node.Kind != kind {
		return nil, fmt.Errorf("line %d: %s does not have the shape that it has in a kubeconfig", node.Line, key)
	}
	if len(node.Content) == 0 {
		node.Style = 0 // or what goes into [] would all be on one line
	}
	if name := parent.Content[index(parent, key)]; node.LineComment != "" {
		name.LineComment, node.LineComment = node.LineComment, "" // the library would give it to the next key
	}
	return node, nil
}
