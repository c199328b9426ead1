package functions

import (
	"cmp"
	"errors"
	"maps"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/functions"
	"github.com/gcops/gcops/ops/resource"
)

var (
	httpFlag           = cli.Bool("trigger-http", "Run for each request to the function's URL")
	topicFlag          = cli.Name("trigger-topic", "TOPIC", "Run for each message to this Pub/Sub topic")
	bucketFlag         = cli.Value("trigger-bucket", "BUCKET", "Run for each object that is written to this bucket", parseBucket)
	eventTypeFlag      = cli.Name("trigger-event", "TYPE", "Run for each event of this type")
	resourceFlag       = cli.Name("trigger-resource", "RESOURCE", "What --trigger-event watches")
	filtersFlag        = pairsFlag("trigger-event-filters", "Run for each Eventarc event that has these attributes, of which type is one")
	patternsFlag       = pairsFlag("trigger-event-filters-path-pattern", "Path patterns that the event's attributes must also fit")
	channelFlag        = cli.Name("trigger-channel", "CHANNEL", "Eventarc channel of a third party's events")
	triggerRegionFlag  = cli.Name("trigger-location", "LOCATION", "Where the events arise, if not in the function's region")
	triggerAccountFlag = cli.Name("trigger-service-account", "EMAIL", "Account that triggers the function, in place of --service-account")
	retryFlag          = cli.Bool("retry", "Deliver an event again when the function fails on it")

	eventFlags         = cli.Flags{topicFlag, bucketFlag, eventTypeFlag, filtersFlag}
	secondTriggerFlags = cli.Flags{filtersFlag, triggerRegionFlag, triggerAccountFlag}
	triggerFlags       = cli.Flags{
		cli.AtMostOne(httpFlag, topicFlag, bucketFlag, cli.Flags{eventTypeFlag, resourceFlag}, cli.Flags{filtersFlag, patternsFlag, channelFlag}),
		triggerRegionFlag, triggerAccountFlag, retryFlag,
	}
)

func checkTrigger(c *cli.Call) error {
	switch {
	case resourceFlag.Given(c) && !eventTypeFlag.Given(c):
		return errors.New("--trigger-resource needs --trigger-event")
	case cli.Flags{filtersFlag, patternsFlag, channelFlag}.Given(c) && filtersFlag.Get(c)["type"] == "":
		return errors.New("--trigger-event-filters must give the event's type, as in type=google.cloud.storage.object.v1.finalized")
	case retryFlag.Given(c) && httpFlag.Get(c):
		return errors.New("--retry is for events, and not for --trigger-http")
	case channelFlag.Given(c) && !resource.IsURL(channelFlag.Get(c)) && !triggerRegionFlag.Given(c):
		return errors.New("--trigger-channel needs --trigger-location, or the channel's whole name")
	default:
		return nil
	}
}

func editTrigger(c *cli.Call, draft *functions.Draft) error {
	switch {
	case eventFlags.Given(c):
		if err := draft.TriggerBy(triggerOf(c, draft.Name.In("projects"))); err != nil {
			return err
		}
	case httpFlag.Get(c):
		draft.TriggerByHTTP()
	case draft.Get(functions.Field{First: "eventTrigger", Second: "eventTrigger"}) != "":
		for field, flag := range map[string]*cli.Typed[string]{"triggerRegion": triggerRegionFlag, "serviceAccountEmail": triggerAccountFlag} {
			if flag.Given(c) {
				draft.Set(functions.Field{Second: "eventTrigger." + field}, resource.String(flag.Get(c)))
			}
		}
	}
	if retry, given := retryFlag.Lookup(c); given {
		return draft.SetRetry(retry)
	}
	return nil
}

func triggerOf(c *cli.Call, project string) functions.Trigger {
	trigger := functions.Trigger{
		Event: eventTypeFlag.Get(c), Resource: cmp.Or(topicFlag.Get(c), bucketFlag.Get(c), resourceFlag.Get(c)),
		Filters: maps.Clone(filtersFlag.Get(c)), Patterns: patternsFlag.Get(c), Channel: channelFlag.Get(c),
		Region: triggerRegionFlag.Get(c), Account: cmp.Or(triggerAccountFlag.Get(c), accountFlag.Get(c)),
	}
	switch {
	case topicFlag.Given(c):
		trigger.Event = functions.Published
	case bucketFlag.Given(c):
		trigger.Event = functions.Finalized
	case filtersFlag.Given(c):
		trigger.Event = trigger.Filters["type"]
		delete(trigger.Filters, "type")
	}
	if trigger.Channel != "" && !resource.IsURL(trigger.Channel) {
		trigger.Channel = string(resource.Join("projects", project, "locations", trigger.Region, "channels", trigger.Channel))
	}
	return trigger
}
