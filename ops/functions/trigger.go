package functions

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/resource"
)

// The first generation's names for the two commonest events.
const (
	Published = "google.pubsub.topic.publish"
	Finalized = "google.storage.object.finalize"
)

const (
	oldPublished    = "providers/cloud.pubsub/eventTypes/topic.publish"
	oldChanged      = "providers/cloud.storage/eventTypes/object.change"
	secondPublished = "google.cloud.pubsub.topic.v1.messagePublished"
	secondStorage   = "google.cloud.storage.object.v1."
)

// Trigger is the event that runs a function.
type Trigger struct {
	Event    string
	Resource string // a topic, a bucket, or whatever else the event is of

	// Only the second generation has these.
	Filters, Patterns        map[string]string // in place of Resource
	Region, Account, Channel string
}

var (
	httpsTrigger = Field{First: "httpsTrigger"}
	// SecurityLevel says whether the first generation also answers plain HTTP.
	SecurityLevel = Field{First: "httpsTrigger.securityLevel"}
)

// TriggerByHTTP has the function answer requests. One that already does keeps its security level.
func (d *Draft) TriggerByHTTP() {
	if d.Set(eventTrigger, ""); d.Generation == First && d.Get(httpsTrigger) == "" {
		d.Set(httpsTrigger, resource.Empty.WithText("securityLevel", "SECURE_ALWAYS"))
	}
}

// TriggerBy replaces the trigger.
func (d *Draft) TriggerBy(t Trigger) error {
	spell := t.inSecond
	if d.Generation == First {
		if was := d.State.Text("eventTrigger.eventType"); (was == oldPublished || was == oldChanged) && was != t.Event {
			return fmt.Errorf("the function's code expects the older event %s, whose data has another form; name that event, or delete the function first", was)
		}
		d.Set(httpsTrigger, "")
		spell = t.inFirst
	}
	trigger, err := spell(d.Name.In("projects"))
	if err == nil {
		d.Set(eventTrigger, trigger)
	}
	return err
}

func (t Trigger) topic(project string) string {
	if strings.HasPrefix(t.Resource, "projects/") {
		return t.Resource
	}
	return "projects/" + project + "/topics/" + t.Resource
}

func (t Trigger) bucket() string {
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(t.Resource, "gs://"), "projects/_/buckets/"), "/")
}

func (t Trigger) inFirst(project string) (resource.Resource, error) {
	of := t.Resource
	switch {
	case strings.HasPrefix(t.Event, "providers/firebase.auth/"), strings.HasPrefix(t.Event, "google.firebase.remoteconfig."):
		of = "projects/" + strings.TrimPrefix(cmp.Or(t.Resource, project), "projects/")
	case t.Resource == "":
		return "", fmt.Errorf("the event %s needs the resource that it is of", t.Event)
	case t.Event == Published, t.Event == oldPublished:
		of = t.topic(project)
	case strings.HasPrefix(t.Event, "google.storage.object."), t.Event == oldChanged:
		of = "projects/_/buckets/" + t.bucket()
	}
	return resource.Empty.WithText("eventType", t.Event).WithText("resource", of), nil
}

func (t Trigger) inSecond(project string) (resource.Resource, error) {
	trigger := resource.Empty
	t.Event = cmp.Or(map[string]string{
		Published: secondPublished, oldPublished: secondPublished, Finalized: secondStorage + "finalized",
		"google.storage.object.archive": secondStorage + "archived", "google.storage.object.delete": secondStorage + "deleted",
		"google.storage.object.metadataUpdate": secondStorage + "metadataUpdated",
	}[t.Event], t.Event)
	switch {
	case t.Filters != nil:
	case t.Resource != "" && t.Event == secondPublished:
		trigger = trigger.WithText("pubsubTopic", t.topic(project))
	case t.Resource != "" && strings.HasPrefix(t.Event, secondStorage):
		t.Filters = map[string]string{"bucket": t.bucket()}
	default:
		return "", fmt.Errorf("in the second generation, the event %s needs its topic or bucket, or else event filters", t.Event)
	}
	filter := func(attribute, value string) resource.Resource {
		return resource.Empty.WithText("attribute", attribute).WithText("value", value)
	}
	for _, attribute := range slices.Sorted(maps.Keys(t.Filters)) {
		trigger = trigger.With("eventFilters.-1", filter(attribute, t.Filters[attribute]))
	}
	for _, attribute := range slices.Sorted(maps.Keys(t.Patterns)) {
		trigger = trigger.With("eventFilters.-1", filter(attribute, t.Patterns[attribute]).WithText("operator", "match-path-pattern"))
	}
	for field, text := range map[string]string{"eventType": t.Event, "triggerRegion": t.Region, "serviceAccountEmail": t.Account, "channel": t.Channel} {
		if text != "" {
			trigger = trigger.WithText(field, text)
		}
	}
	return trigger, nil
}

// SetRetry says whether an event is delivered again after the function has failed on it.
func (d *Draft) SetRetry(retry bool) error {
	if d.Get(eventTrigger) == "" {
		return errors.New("only a function that an event triggers can be retried")
	}
	field := Field{"eventTrigger.failurePolicy", "eventTrigger.retryPolicy"}
	switch {
	case d.Generation == First && retry:
		d.Set(field, resource.Empty.With("retry", resource.Empty))
	case d.Generation == First:
		d.Set(field, "")
	case retry:
		d.Set(field, resource.String("RETRY_POLICY_RETRY"))
	default:
		d.Set(field, resource.String("RETRY_POLICY_DO_NOT_RETRY"))
	}
	return nil
}
