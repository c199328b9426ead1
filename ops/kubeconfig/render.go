package kubeconfig

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/gcops/gcops/ops/host"
)

// maxPiece is the most values in one entry, or outside the three lists.
const maxPiece = 20_000

var lists = []string{"clusters", "contexts", "users"}

// render writes the entries one at a time, because the library holds on to a kilobyte for each value that it has written.
// It uses the document up.
func render(document *yaml.Node) ([]byte, error) {
	entries := map[string][]*yaml.Node{} // by the word that stands in for them
	for _, key := range lists {
		if list := field(document.Content[0], key); list != nil && len(list.Content) > 0 {
			word := "x" + rand.Text()
			entries[word], list.Content, list.Style = list.Content, []*yaml.Node{quoted(word)}, 0
		}
	}
	frame, err := renderPiece(document)
	if err != nil {
		return nil, err
	}
	var text []byte
	for line := range bytes.Lines(frame) {
		word := string(bytes.Trim(line, "- \n"))
		items, standsIn := entries[word]
		if delete(entries, word); !standsIn {
			text = append(text, line...)
		}
		for item := range slices.Chunk(items, 1) {
			piece, err := renderPiece(&yaml.Node{Kind: yaml.SequenceNode, Content: item})
			if err != nil {
				return nil, err
			}
			text = append(text, piece...)
		}
	}
	if len(entries) > 0 {
		return nil, errors.New("its lists are laid out in a way that cannot be written back")
	}
	if len(text) > int(MaxSize) {
		return nil, errTooLarge
	}
	return text, nil
}

// renderPiece indents as kubectl and gcloud do.
func renderPiece(piece *yaml.Node) ([]byte, error) {
	if count(piece) > maxPiece {
		return nil, fmt.Errorf("one part of it is %w of %d values", host.ErrTooLarge, maxPiece)
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	err := errors.Join(encoder.Encode(piece), encoder.Close())
	return text.Bytes(), err
}

func count(node *yaml.Node) int {
	total := 1
	for _, child := range node.Content {
		total += count(child)
	}
	return total
}
