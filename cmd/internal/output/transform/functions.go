package transform

import (
	"path"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

// Functions is the transforms of the Cloud Functions commands, whose rows come from two APIs.
func Functions(c *keypath.Call) keypath.Func {
	describe := map[string]func(value.Value) string{"state": functionState, "trigger": functionTrigger, "generation": functionGeneration}[c.Name]
	if describe == nil {
		return nil
	}
	return described(c, describe)
}

func functionState(function value.Value) string {
	return function.Field("status").Or(function.Field("state")).Or(value.Text("")).Text()
}

func inSecondForm(function value.Value) bool {
	return function.Field("buildConfig").Truthy() || function.Field("serviceConfig").Truthy()
}

func functionGeneration(function value.Value) string {
	if !inSecondForm(function) || function.Field("environment").Text() == "GEN_1" {
		return "1st gen"
	}
	return "2nd gen"
}

func functionTrigger(function value.Value) string {
	const other = "Event Trigger"
	trigger := function.Field("eventTrigger")
	event := trigger.Field("eventType").Text()
	switch {
	case trigger.IsNull():
		return "HTTP Trigger"
	case !inSecondForm(function):
		return other
	case event == "google.cloud.audit.log.v1.written":
		return "Cloud Audit Log"
	case strings.HasPrefix(event, "google.cloud.storage."), strings.HasPrefix(event, "google.storage."):
		for filter := range trigger.Field("eventFilters").Items {
			if filter.Field("attribute").Text() == "bucket" {
				return "bucket: " + filter.Field("value").Text()
			}
		}
	}
	if topic := trigger.Field("pubsubTopic"); topic.Truthy() {
		return "topic: " + path.Base(topic.Text())
	}
	return other
}
