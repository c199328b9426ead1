package kubeconfig

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gcops/gcops/ops/host"
)

// markPrefix starts the comment by which gcops knows that it, and no other tool, chose the current context.
const markPrefix = "# Digest of the context that gcops chose last: "

func markOf(context string) string { return markPrefix + digest(context) + "\n" }

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:6])
}

// unmarked is a kubeconfig's text without that comment.
func unmarked(text string) string {
	before, rest, _ := strings.Cut(text, "\n"+markPrefix)
	if _, after, found := strings.Cut(rest, "\n"); found {
		return before + "\n" + after
	}
	return text
}

// privatePath is the file that holds one script's entries and current context. It goes first in kubectl's KUBECONFIG,
// where it beats whatever parallel scripts write into the shared file.
func (f File) privatePath() string { return filepath.Join(f.PrivateDir, "kubeconfig-"+digest(f.Path)) }

// keepPrivately copies one entry of the shared file's text.
func (f File) keepPrivately(shared, name string) error {
	private, err := readIfThere(f.privatePath())
	if err != nil {
		return err
	}
	text, _, err := carry(private, shared, func(item string) bool { return item == name })
	if err != nil {
		return err
	}
	return host.WritePrivate(f.privatePath(), text)
}

// Private is the path of the script's own kubeconfig, or "" if it has none. A context that another tool has chosen since,
// such as kind or kubectx, is taken for the script's own next step, and ends the private one.
func (f File) Private() (string, error) {
	if f.PrivateDir == "" {
		return "", nil
	}
	private, err := readIfThere(f.privatePath())
	if private == "" || err != nil {
		return "", err
	}
	shared, err := readIfThere(f.Path)
	if err != nil {
		return "", err
	}
	if current := currentContext(shared); current == currentContext(private) || strings.Contains(shared, markOf(current)) {
		return f.privatePath(), nil
	}
	return "", os.RemoveAll(f.privatePath())
}

// Publish copies the private kubeconfig into the shared one, so that what `kubectl config` wrote outlasts the script.
func (f File) Publish(ctx context.Context) error {
	return f.edit(ctx, func(shared string) ([]byte, string, error) {
		private, err := readIfThere(f.privatePath())
		if err != nil {
			return nil, "", err
		}
		return carry(shared, private, func(string) bool { return true })
	})
}

// carry puts the wanted items and the current context of one kubeconfig into another.
func carry(into, from string, wanted func(name string) bool) (text []byte, current string, err error) {
	target, err := parse(into)
	if err != nil {
		return nil, "", err
	}
	source, err := parse(from)
	if err != nil {
		return nil, "", err
	}
	for _, key := range lists {
		list, err := collection(target.Content[0], key, yaml.SequenceNode)
		if err != nil {
			return nil, "", err
		}
		for _, item := range cmp.Or(field(source.Content[0], key), new(yaml.Node)).Content {
			if name := textOf(item, "name"); wanted(name) {
				list.Content = append(slices.DeleteFunc(list.Content, func(old *yaml.Node) bool { return textOf(old, "name") == name }), item)
			}
		}
	}
	current = textOf(source.Content[0], "current-context")
	set(target.Content[0], "current-context", quoted(current))
	text, err = render(target)
	return text, current, err
}

func currentContext(text string) string {
	document, err := parse(text)
	if err != nil {
		return "" // kubectl will say what is wrong
	}
	return textOf(document.Content[0], "current-context")
}

func textOf(parent *yaml.Node, key string) string {
	if node := field(parent, key); node != nil && !isNull(node) {
		return node.Value
	}
	return ""
}
