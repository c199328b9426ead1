package compute

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	api "google.golang.org/api/compute/v1"

	"github.com/gcops/gcops/ops/resource"
)

// Annotation is one of the sets of entries that an instance carries, each under a fingerprint of its own.
type Annotation struct {
	fingerprintPath, verb string

	read  func(instance resource.Resource) Entries
	write func(entries Entries, fingerprint string) json.Marshaler
}

// Entries are values by key. A tag has no value, and a metadata entry may have none.
type Entries map[string]*string

// Text is an entry's value, or "".
func (e Entries) Text(key string) string {
	if e[key] == nil {
		return ""
	}
	return *e[key]
}

// AsMetadata is the entries as the metadata of a new instance.
func (e Entries) AsMetadata() (resource.Resource, error) { return resource.From(writeMetadata(e, "")) }

// An instance's annotations.
var (
	Tags     = Annotation{"tags.fingerprint", "setTags", readTags, writeTags}
	Labels   = Annotation{"labelFingerprint", "setLabels", readLabels, writeLabels}
	Metadata = Annotation{"metadata.fingerprint", "setMetadata", readMetadata("metadata"), writeMetadata}
)

// ProjectMetadata is the metadata that all of a project's instances share.
var ProjectMetadata = Annotation{"commonInstanceMetadata.fingerprint", "setCommonInstanceMetadata", readMetadata("commonInstanceMetadata"), writeMetadata}

// Annotate lets edit change an instance's entries, and does so again if someone else wrote meanwhile.
// If that changes nothing, it writes nothing and returns the instance as it found it.
func (c *Client) Annotate(ctx context.Context, instance resource.Ref, annotation Annotation, edit func(Entries)) (untouched resource.Resource, err error) {
	err = c.Edit(ctx, instance, annotation.fingerprintPath, func(current resource.Resource, fingerprint string) (*Change, error) {
		before := annotation.read(current)
		after := maps.Clone(before)
		edit(after)
		if maps.EqualFunc(before, after, func(a, b *string) bool { return a == b || a != nil && b != nil && *a == *b }) {
			untouched = current
			return nil, nil
		}
		return &Change{Target: instance, Verb: annotation.verb, Body: annotation.write(after, fingerprint)}, nil
	})
	return untouched, err
}

func readTags(instance resource.Resource) Entries {
	tags := Entries{}
	for _, tag := range instance.Get("tags.items").Array() {
		tags[tag.Str] = nil
	}
	return tags
}

func writeTags(tags Entries, fingerprint string) json.Marshaler {
	return api.Tags{Fingerprint: fingerprint, Items: slices.Sorted(maps.Keys(tags))}
}

func readLabels(instance resource.Resource) Entries {
	labels := Entries{}
	for key, value := range instance.Get("labels").Map() {
		labels[key] = &value.Str
	}
	return labels
}

func writeLabels(labels Entries, fingerprint string) json.Marshaler {
	body := api.InstancesSetLabelsRequest{LabelFingerprint: fingerprint, Labels: map[string]string{}, ForceSendFields: []string{"Labels"}}
	for key, value := range labels {
		if body.Labels[key] = ""; value != nil {
			body.Labels[key] = *value
		}
	}
	return body
}

func readMetadata(field string) func(resource.Resource) Entries {
	return func(owner resource.Resource) Entries {
		metadata := Entries{}
		for item := range owner.Items(field + ".items") {
			key, value := item.Text("key"), item.Get("value")
			if metadata[key] = nil; value.Exists() {
				metadata[key] = &value.Str
			}
		}
		return metadata
	}
}

func writeMetadata(metadata Entries, fingerprint string) json.Marshaler {
	body := api.Metadata{Fingerprint: fingerprint}
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		body.Items = append(body.Items, &api.MetadataItems{Key: key, Value: metadata[key]})
	}
	return body
}
