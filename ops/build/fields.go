package build

import (
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/resource"
)

// fieldsJSON is the part of the discovery document that says what a user may write. `make schemas` writes it.
//
//go:embed fields.json
var fieldsJSON []byte

// field is a type in a discovery document.
type field struct {
	Type       string            `json:"type,omitempty"`
	Format     string            `json:"format,omitempty"`
	Ref        string            `json:"$ref,omitempty"`
	Enum       []string          `json:"enum,omitempty"`
	Items      *field            `json:"items,omitempty"`
	Properties map[string]*field `json:"properties,omitempty"`
	Values     *field            `json:"additionalProperties,omitempty"`
	ReadOnly   bool              `json:"readOnly,omitempty"`
}

// fields are the types by name.
type fields map[string]*field

func loadFields() (all fields) {
	_ = json.Unmarshal(fieldsJSON, &all) // a test reads it
	return all
}

const nullTag = "!!null"

// convert makes JSON of a YAML node. It returns "" for a value that says nothing.
func (all fields) convert(node *yaml.Node, wanted *field, at string) (resource.Resource, error) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if wanted.Ref != "" {
		wanted = all[wanted.Ref]
	}
	switch {
	case node.ShortTag() == nullTag:
		return "", nil
	case wanted.Type == "object":
		return all.object(node, wanted, at)
	case wanted.Type == "array" && node.Kind == yaml.SequenceNode:
		return all.list(node.Content, wanted.Items, at)
	case wanted.Type == "array": // gcloud takes one item for a list of it
		return all.list([]*yaml.Node{node}, wanted.Items, at)
	case node.Kind != yaml.ScalarNode:
		return "", fmt.Errorf("line %d: %s takes one plain value; put text that has a colon or a bracket in quotes", node.Line, at)
	default:
		return scalar(node, wanted, at)
	}
}

func (all fields) object(node *yaml.Node, wanted *field, at string) (resource.Resource, error) {
	var children map[string]yaml.Node
	if node.Kind != yaml.MappingNode {
		return "", fmt.Errorf("line %d: %s must be a map of fields", node.Line, at)
	}
	if err := node.Decode(&children); err != nil { // which also applies merge keys
		return "", err
	}
	object, size := map[string]resource.Resource{}, 0
	for _, key := range slices.Sorted(maps.Keys(children)) {
		child, kind := children[key], wanted.Values
		if kind == nil {
			key = camelCase(key)
			kind = wanted.Properties[key]
		}
		if kind == nil {
			return "", fmt.Errorf("line %d: %s has no field %q", child.Line, at, key)
		}
		if object[key] != "" {
			return "", fmt.Errorf("line %d: %s has %q in two spellings", child.Line, at, key)
		}
		value, err := all.convert(&child, kind, key)
		if size += len(value); err != nil || size > int(MaxConfig) {
			return "", orTooLarge(err)
		}
		if value != "" {
			object[key] = value
		} else if wanted.Values != nil { // a substitution with no value is still declared
			object[key] = "null"
		}
	}
	return resource.From(object)
}

func (all fields) list(nodes []*yaml.Node, kind *field, at string) (resource.Resource, error) {
	var items []resource.Resource
	size := 0
	for _, node := range nodes {
		item, err := all.convert(node, kind, "an item of "+at)
		if size += len(item); err != nil || size > int(MaxConfig) {
			return "", orTooLarge(err)
		}
		if item == "" {
			return "", fmt.Errorf("line %d: an item of %s is empty; write '' for empty text", node.Line, at)
		}
		items = append(items, item)
	}
	if items == nil {
		return "", nil
	}
	return resource.List(items...), nil
}

func orTooLarge(err error) error {
	if err != nil {
		return err
	}
	return fmt.Errorf("with its aliases expanded it is %w of %s", host.ErrTooLarge, MaxConfig)
}

// scalar keeps text as it was written, so that 1.10 and 2025-01-02 reach the build unchanged.
func scalar(node *yaml.Node, wanted *field, at string) (resource.Resource, error) {
	mistake := func(want string) (resource.Resource, error) {
		return "", fmt.Errorf("line %d: %s must be %s", node.Line, at, want)
	}
	number, notWhole := strconv.ParseInt(node.Value, 10, 64)
	switch {
	case wanted.Type == "boolean":
		var truth bool
		if node.Decode(&truth) != nil {
			return mistake("true or false")
		}
		return resource.Scalar(truth), nil
	case notWhole != nil && (wanted.Type == "integer" || wanted.Format == "int64"):
		return mistake("a whole number")
	case wanted.Type == "integer":
		return resource.Scalar(number), nil
	case wanted.Enum != nil && !slices.Contains(wanted.Enum, node.Value):
		return mistake("one of " + strings.Join(wanted.Enum, ", "))
	case wanted.Format == "byte" && !isBase64(node.Value):
		return mistake("in base64")
	case wanted.Format == "google-duration" && !isSeconds(node.Value):
		return mistake("a number of seconds, such as 600s")
	default:
		return resource.String(node.Value), nil
	}
}

func isSeconds(text string) bool {
	number, ok := strings.CutSuffix(text, "s")
	_, err := strconv.ParseFloat(number, 64)
	return ok && err == nil
}

// isBase64 takes either alphabet, with or without padding or line breaks, as the API does.
func isBase64(text string) bool {
	_, err := base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/", "=", "", " ", "").Replace(text))
	return err == nil
}

func camelCase(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words {
		if i > 0 && word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}
