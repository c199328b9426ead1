package gke

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/service"

	api "google.golang.org/api/container/v1"

	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// Labels are a cluster's Google Cloud labels, which are not Kubernetes's.
type Labels map[string]string

// SetLabels replaces all of a cluster's labels, and warns of those that it drops.
func (c *Client) SetLabels(cluster resource.Name, labels Labels) service.Change {
	return c.editLabels(cluster, func(present Labels) (Labels, error) {
		maps.DeleteFunc(present, func(key, _ string) bool { _, kept := labels[key]; return kept })
		if len(present) > 0 {
			c.API.Progress.Report(progress.Warning, string(cluster), "the new labels replace all others, so these go: "+present.keys())
		}
		return labels, nil
	}, func(present Labels) bool { return maps.Equal(present, labels) })
}

// RemoveLabels removes labels, each of which must be there at first, and keeps the others.
func (c *Client) RemoveLabels(cluster resource.Name, keys []string) service.Change {
	checked := false
	return c.editLabels(cluster, func(present Labels) (Labels, error) {
		for _, key := range keys {
			if !checked && !present.has(key) {
				return nil, fmt.Errorf("%s has no label %q; it has [%s]", cluster, key, present.keys())
			}
		}
		checked = true
		maps.DeleteFunc(present, func(key, _ string) bool { return slices.Contains(keys, key) })
		return present, nil
	}, func(present Labels) bool { return !slices.ContainsFunc(keys, present.has) })
}

func (c *Client) editLabels(cluster resource.Name, edit func(Labels) (Labels, error), test func(Labels) bool) service.Change {
	change := c.Edit(cluster, func(current resource.Resource) (rest.Request, error) {
		labels, err := edit(labelsOf(current))
		return c.Post(cluster, "setResourceLabels", api.SetLabelsRequest{
			ResourceLabels: labels, LabelFingerprint: current.Text("labelFingerprint"), ForceSendFields: []string{"ResourceLabels"},
		}), err
	})
	return c.OnCluster(cluster, change, c.Shows(cluster, func(current resource.Resource) bool { return test(labelsOf(current)) }))
}

func labelsOf(cluster resource.Resource) Labels {
	labels := Labels{}
	for key, value := range cluster.Get("resourceLabels").Map() {
		labels[key] = value.Str
	}
	return labels
}

func (l Labels) has(key string) bool { _, ok := l[key]; return ok }

func (l Labels) keys() string { return strings.Join(slices.Sorted(maps.Keys(l)), ", ") }
