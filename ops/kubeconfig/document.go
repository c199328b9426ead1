package kubeconfig

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gcops/gcops/ops/host"
)

const (
	skeleton = "apiVersion: v1\nkind: Config\n"
	maxDepth = 100
	// maxNodes bounds memory, also where aliases multiply a small file. A cluster takes about 50.
	maxNodes = 200_000
)

var errTooLarge = fmt.Errorf("it would be %w of %d MiB or %d values", host.ErrTooLarge, MaxSize/host.MiB, maxNodes)

// parse reads a kubeconfig as a tree that keeps its comments and order. No error quotes the file, which may hold keys.
func parse(text string) (*yaml.Node, error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	// Every value follows one of these marks, so counting them bounds the tree before it is built.
	marks := 0
	for _, mark := range []string{",", ":", "- ", "-\n", "?", "[", "{"} {
		marks += strings.Count(text, mark)
	}
	if marks > maxNodes {
		return nil, errTooLarge
	}
	document, err := onlyDocument(text)
	if document == nil && err == nil {
		var comments strings.Builder
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") {
				comments.WriteString(line + "\n")
			}
		}
		document, err = onlyDocument(comments.String() + skeleton)
	}
	if err != nil {
		return nil, err
	}
	if document.Content[0].Kind != yaml.MappingNode {
		return nil, errors.New("it is not a YAML map")
	}
	expander := expander{block: document.Content[0].Style&yaml.FlowStyle != 0}
	return expander.expand(document, 0, false)
}

// onlyDocument is nil for a text that holds nothing.
func onlyDocument(text string) (only *yaml.Node, err error) {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		document := new(yaml.Node)
		switch err := decoder.Decode(document); {
		case errors.Is(err, io.EOF):
			return only, nil
		case err != nil && strings.Contains(err.Error(), "unknown anchor"):
			return nil, errors.New("it is not valid YAML: a value starts with * and names no anchor")
		case err != nil:
			return nil, fmt.Errorf("it is not valid YAML: %s", strings.TrimPrefix(err.Error(), "yaml: "))
		case isNull(document.Content[0]), document.Content[0].Kind == yaml.ScalarNode && document.Content[0].Value == "": // as cmd.exe's echo "" leaves it
		case only != nil:
			return nil, fmt.Errorf("line %d starts a second YAML document, which kubectl would not read", document.Line)
		default:
			only = document
		}
	}
}

// expander spells out a tree's aliases and merge keys, so that changing one entry cannot change another.
type expander struct {
	block        bool // the file is JSON, and becomes YAML
	nodes, bytes int
}

// expand works in place, except on what an alias shares with another part of the tree.
func (e *expander) expand(node *yaml.Node, depth int, shared bool) (*yaml.Node, error) {
	if node.Kind == yaml.AliasNode {
		node, shared = node.Alias, true
	}
	e.nodes++
	e.bytes += len(node.Value) + len(node.HeadComment) + len(node.LineComment) + len(node.FootComment)
	if e.nodes > maxNodes || e.bytes > int(MaxSize) {
		return nil, errTooLarge
	}
	if depth > maxDepth {
		return nil, fmt.Errorf("line %d is nested more than %d deep", node.Line, maxDepth)
	}
	if shared {
		node = new(*node)
		node.Content = slices.Clone(node.Content)
	}
	if node.Anchor = ""; e.block {
		node.Style &^= yaml.FlowStyle
	}
	respell(node)
	for i, child := range node.Content {
		expanded, err := e.expand(child, depth+1, shared)
		if err != nil {
			return nil, err
		}
		node.Content[i] = expanded
	}
	if node.Kind == yaml.MappingNode {
		return node, mergeKeys(node)
	}
	return node, nil
}

// respell avoids the spellings whose value the library changes when it writes them.
func respell(node *yaml.Node) {
	switch {
	case node.Kind != yaml.ScalarNode:
	case node.Value == "" && isNull(node):
		node.Value = "null"
	case node.Style&yaml.FoldedStyle != 0, strings.HasSuffix(node.Value, "\n\n"), strings.TrimLeft(node.Value, " \t\n") != node.Value:
		node.Style = node.Style&yaml.TaggedStyle | yaml.DoubleQuotedStyle
	}
}

// mergeKeys replaces a map's << with the fields that it stands for.
func mergeKeys(node *yaml.Node) error {
	var own, inherited []*yaml.Node
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, sources := pair[0], pair[1:]
		if seen[key.Value] {
			return fmt.Errorf("line %d repeats a key, as when two files are joined", key.Line)
		}
		if seen[key.Value] = true; key.ShortTag() != "!!merge" {
			own = append(own, pair...)
			continue
		}
		if sources[0].Kind == yaml.SequenceNode {
			sources = sources[0].Content
		}
		for _, source := range sources {
			if source.Kind != yaml.MappingNode {
				return fmt.Errorf("line %d: << needs a map", key.Line)
			}
			inherited = append(inherited, source.Content...)
		}
	}
	for pair := range slices.Chunk(inherited, 2) {
		if !seen[pair[0].Value] {
			own, seen[pair[0].Value] = append(own, pair...), true
		}
	}
	node.Content = own
	return nil
}
