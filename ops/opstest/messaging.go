package opstest

import (
	"fmt"
	"slices"
	"strings"
)

// A published message is noted as TOPIC/messages/N. Log entries are stored as PARENT/entries/N, the oldest first.
func init() {
	mountAPI("pubsub", "pubsub/v1")
	mountAPI("logging", "logging/v2")
	mountAPI("cloudscheduler", "cloudscheduler/v1")
	mountAPI("appengine", "appengine/v1")
	mountAPI("sourcerepo", "sourcerepo/v1")
	handlers["pubsub.projects.topics.publish"] = publish
	handlers["logging.entries.list"] = listEntries
	handlers["cloudscheduler.projects.locations.jobs.create"] = createJob
}

// standardBytes rewrites a field of bytes in the alphabet that the server answers in.
func standardBytes(object Object, field string) {
	if data := text(object, field); data != "" {
		object[field] = encodeBytes(decodeBytes(data))
	} else {
		delete(object, field)
	}
}

func publish(c *call) (Object, error) {
	if _, err := c.get(c.path); err != nil {
		return nil, err
	}
	var ids []any
	for _, message := range children(c.body, "messages") {
		standardBytes(message, "data")
		if dropEmptyFields(message); message["data"] == nil && message["attributes"] == nil {
			return nil, invalid("A message must have data or an attribute.")
		}
		ids = append(ids, fmt.Sprint(len(c.paths(c.path+"/messages"))+1))
		c.put(fmt.Sprint(c.path, "/messages/", ids[len(ids)-1]), message)
	}
	return Object{"messageIds": ids}, nil
}

// listEntries serves short pages, as the real method may.
func listEntries(c *call) (Object, error) {
	var paths []string
	parents, _ := c.body["resourceNames"].([]any)
	for _, parent := range parents {
		paths = append(paths, c.paths(fmt.Sprint("logging/", parent, "/entries"))...)
	}
	paths, err := c.selected(paths, text(c.body, "filter"), hasPart)
	if err != nil {
		return nil, err
	}
	if strings.HasSuffix(text(c.body, "orderBy"), "desc") {
		slices.Reverse(paths)
	}
	c.query.Set("pageSize", "2")
	c.query.Set("pageToken", text(c.body, "pageToken"))
	return c.page(paths)
}

func createJob(c *call) (Object, error) {
	if len(strings.Fields(text(c.body, "schedule"))) != 5 {
		return nil, invalid("The provided schedule or timezone are invalid.")
	}
	for target, field := range map[string]string{"httpTarget": "body", "pubsubTarget": "data"} {
		standardBytes(child(c.body, target), field)
		dropEmptyFields(child(c.body, target))
	}
	if retries := child(c.body, "retryConfig"); fmt.Sprint(retries["retryCount"]) == "0" {
		delete(retries, "retryCount")
	}
	c.body["state"] = "ENABLED"
	return createStandard(c)
}
