package kubeconfig

import (
	"context"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gcops/gcops/ops/progress"
)

var errNoEntry = errors.New("no such entry")

// Forget removes the cluster, user and context of a name. If that context was the current one, none is afterwards.
// A file without them is not touched.
func (f File) Forget(ctx context.Context, name string) error {
	if text, err := readIfThere(f.Path); err != nil || !strings.Contains(text, name) {
		return err
	}
	err := f.edit(ctx, func(before string) ([]byte, string, error) {
		document, err := parse(before)
		if err != nil {
			return nil, "", err
		}
		root := document.Content[0]
		if !dropEntry(root, name) {
			return nil, "", errNoEntry
		}
		if f.DryRun {
			f.Progress.Report(progress.Planned, "WRITE "+f.Path, "without the context "+name)
		}
		chosen := ""
		marked, err := readIfThere(f.Path)
		if current := field(root, "current-context"); current != nil && current.Value == name {
			set(root, "current-context", quoted(""))
		} else if current != nil && strings.Contains(marked, markOf(current.Value)) {
			chosen = current.Value // another tool's choice must not come to look like gcops's
		}
		after, renderErr := render(document)
		return after, chosen, errors.Join(err, renderErr)
	})
	if errors.Is(err, errNoEntry) {
		return nil
	}
	return err
}

func dropEntry(root *yaml.Node, name string) (found bool) {
	for _, key := range []string{"clusters", "contexts", "users"} {
		list := field(root, key)
		if list == nil || list.Kind != yaml.SequenceNode {
			continue
		}
		count := len(list.Content)
		list.Content = slices.DeleteFunc(list.Content, func(item *yaml.Node) bool {
			return item.Kind == yaml.MappingNode && field(item, "name") != nil && field(item, "name").Value == name
		})
		found = found || len(list.Content) < count
	}
	return found
}
