package run

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/gcops/gcops/ops/resource"
)

const nonceLabel = "client.knative.dev/nonce"

// Draft is a service or a job on its way to being written. It keeps its first error.
type Draft struct {
	resource.Resource
	Name resource.Name
	New  bool

	err error
}

func newDraft(name resource.Name, current resource.Resource) *Draft {
	d := &Draft{Resource: current, Name: name, New: current == ""}
	if d.New {
		collection := name.Collection().ID()
		d.Resource = resource.Empty.WithText("apiVersion", apiVersion(collection)).WithText("kind", map[string]string{"jobs": "Job", "services": "Service"}[collection]).
			WithText("metadata.name", name.ID()).WithText("metadata.namespace", name.In("projects")).With(d.Pod("containers"), "[{}]")
	}
	return d
}

// Fail keeps the draft from being written.
func (d *Draft) Fail(format string, args ...any) { d.err = cmp.Or(d.err, fmt.Errorf(format, args...)) }

// Set puts a value at a path, or with "" removes what is there.
func (d *Draft) Set(path string, value resource.Resource) {
	if value == "" || value == "[]" {
		d.Resource = d.Without(path)
	} else {
		d.Resource = d.With(path, value)
	}
}

// Pod is the path of a field beside the containers.
func (d *Draft) Pod(field string) string {
	if d.Name.Collection().ID() == "jobs" {
		return "spec.template.spec.template.spec." + field
	}
	return "spec.template.spec." + field
}

// Container is the path of a field of the only container, or of the one that takes requests.
func (d *Draft) Container(field string) string {
	containers := slices.Collect(d.Items(d.Pod("containers")))
	i := slices.IndexFunc(containers, func(container resource.Resource) bool {
		return len(containers) == 1 || container.Get("ports.0").Exists()
	})
	if i < 0 {
		d.Fail("%s has several containers and none takes requests, so there is no telling which is meant", d.Name.ID())
	}
	return d.Pod("containers." + strconv.Itoa(max(i, 0)) + "." + field)
}

// Level is the path of the metadata of the resource itself, or of what it makes: revisions or executions.
type Level string

// The levels.
const (
	Own      Level = "metadata"
	Template Level = "spec.template.metadata"
)

// Annotation is an annotation's value, or "".
func (d *Draft) Annotation(level Level, key string) string {
	return d.Get(string(level) + ".annotations").Map()[key].Str
}

// Annotate sets an annotation.
func (d *Draft) Annotate(level Level, key, value string) {
	d.Set(string(level)+".annotations."+resource.Key(key), resource.String(value))
}

// Unannotate removes annotations.
func (d *Draft) Unannotate(level Level, keys ...string) {
	for _, key := range keys {
		d.Set(string(level)+".annotations."+resource.Key(key), "")
	}
}

// EditLabels changes the resource's labels, and gives them to what it makes too.
func (d *Draft) EditLabels(edit func(labels map[string]string)) {
	labels := map[string]string{}
	for key, value := range d.Get("metadata.labels").Map() {
		labels[key] = value.Str
	}
	before := maps.Clone(labels)
	if edit(labels); maps.Equal(labels, before) {
		return
	}
	object := resource.Empty
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		object = object.WithText(resource.Key(key), labels[key])
	}
	d.Set("metadata.labels", object)
	if nonce, has := d.Get(string(Template) + ".labels").Map()[nonceLabel]; has {
		object = object.WithText(resource.Key(nonceLabel), nonce.Str)
	}
	d.Set(string(Template)+".labels", object)
}

// ForceRevision makes the server create a revision even if nothing else differs, and name it itself.
func (d *Draft) ForceRevision() {
	d.Set(string(Template)+".name", "")
	d.Set(string(Template)+".labels."+resource.Key(nonceLabel), resource.String(letters(10)))
}

// NameRevision is ForceRevision for a revision that must be referred to at once. With no suffix it makes one up.
func (d *Draft) NameRevision(suffix string) {
	const longestName = 63
	suffix = cmp.Or(suffix, fmt.Sprintf("%05d-%s", d.Get("metadata.generation").Int()+1, letters(3)))
	prefix := d.Name.ID()[:max(min(len(d.Name.ID()), longestName-len(suffix)-1), 0)]
	d.Set(string(Template)+".labels."+resource.Key(nonceLabel), "")
	d.Set(string(Template)+".name", resource.String(prefix+"-"+suffix))
}

// PinImage swaps a tag for the digest that the latest revision runs, so that a change of settings deploys no other code.
func (c Client) PinImage(ctx context.Context, d *Draft) {
	latest, at := d.Text("status.latestCreatedRevisionName"), d.Container("image")
	if latest == "" || strings.Contains(d.Text(at), "@sha256:") {
		return
	}
	revision, err := c.find(ctx, d.Name.Parent().Child("revisions", latest))
	if err != nil {
		d.Fail("%w", err)
	} else if digest := revision.Text("status.imageDigest"); digest != "" {
		d.Set(at, resource.String(digest))
	}
}

func letters(count int) string {
	text := make([]byte, count)
	for i := range text {
		text[i] = byte('a' + rand.IntN(26))
	}
	return string(text)
}

// editList rewrites a list of objects.
func (d *Draft) editList(path string, edit func([]resource.Resource) []resource.Resource) {
	d.Set(path, resource.List(edit(slices.Collect(d.Items(path)))...))
}

// upsert replaces the item that has the same value of a key, or adds it at the end.
func upsert(items []resource.Resource, key string, item resource.Resource) []resource.Resource {
	if i := slices.IndexFunc(items, func(other resource.Resource) bool { return other.Text(key) == item.Text(key) }); i >= 0 {
		items[i] = item
		return items
	}
	return append(items, item)
}
