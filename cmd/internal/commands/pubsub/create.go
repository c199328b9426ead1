package pubsub

import (
	"errors"
	"net/http"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
)

var (
	labels    = shape.Sets("labels", shape.Labels("labels", "Its labels"), shape.Object)
	retention = shape.Sets("messageRetentionDuration", cli.Duration("message-retention-duration", "How long messages are kept"), shape.Seconds)

	topicFields = shape.Fields{labels, retention, shape.Sets("messageStoragePolicy.allowedPersistenceRegions",
		cli.Strings("message-storage-policy-allowed-regions", "REGION,...", "Where messages may be stored"),
		func(regions []string) resource.Resource { return resource.Strings(regions...) })}

	topicFlag        = cli.Name("topic", "TOPIC", "The topic's id or whole name").Required()
	topicProjectFlag = cli.Name("topic-project", "PROJECT", "The topic's project, if it is another")

	subscriptionFields = shape.Fields{
		labels, retention,
		shape.Sets("ackDeadlineSeconds", cli.Int("ack-deadline", 0, "Seconds that a subscriber has to acknowledge a message"), resource.Scalar),
		shape.SetsText("filter", cli.Name("message-filter", "FILTER", "Which messages it gets")),
		shape.SetsText("pushConfig.pushEndpoint", cli.Name("push-endpoint", "URL", "Where messages are pushed")),
		shape.Sets("enableMessageOrdering", cli.Bool("enable-message-ordering", "Deliver messages with the same key in order"), resource.Scalar),
		shape.Sets("enableExactlyOnceDelivery", cli.Bool("enable-exactly-once-delivery", "Never deliver an acknowledged message again"), resource.Scalar),
		shape.Sets("retainAckedMessages", cli.Bool("retain-acked-messages", "Keep acknowledged messages too"), resource.Scalar),
		shape.Sets("retryPolicy.minimumBackoff", cli.Duration("min-retry-delay", "Shortest wait before a message comes again"), shape.Seconds),
		shape.Sets("retryPolicy.maximumBackoff", cli.Duration("max-retry-delay", "Longest such wait"), shape.Seconds),
	}
)

var createTopic = &cli.Command{
	Name:     "create",
	Summary:  "Create topics",
	Examples: []string{"gcops pubsub topics create refunds --message-retention-duration=1d"},
	Flags:    topicFields.Flags(),
	Format:   "none",
	Action: creation(shape.Kind{Service: Topic.Service, Type: "Topic", Template: Topic.Template}, func(c *cli.Call) (resource.Resource, error) {
		return topicFields.Into(c, resource.Empty), nil
	}),
}

var subscription = shape.Kind{Service: Topic.Service, Type: "Subscription", Template: "projects/{project}/subscriptions/{subscription}"}

var subscriptions = &cli.Command{Name: "subscriptions", Summary: "Work with subscriptions", Commands: []*cli.Command{{
	Name:     "create",
	Summary:  "Create subscriptions",
	Examples: []string{"gcops pubsub subscriptions create packing --topic=orders --ack-deadline=60"},
	Flags:    cli.Flags{topicFlag, topicProjectFlag, subscriptionFields.Flags()},
	Format:   "none",
	Action: creation(subscription, func(c *cli.Call) (resource.Resource, error) {
		kind := Topic
		if project, given := topicProjectFlag.Lookup(c); given {
			kind = kind.With(shape.Part{Variable: "project", Default: project})
		}
		topic, err := kind.Resolve(c, topicFlag.Get(c))
		return subscriptionFields.Into(c, resource.Empty.WithText("topic", string(topic))), err
	}),
}}}

// creation is the shape of a command that creates each named resource alike, and goes on past one that fails.
func creation(kind shape.Kind, body func(*cli.Call) (resource.Resource, error)) cli.Action {
	return kind.Many(func(c *cli.Call, names []resource.Name) error {
		wanted, err := body(c)
		if err != nil {
			return err
		}
		client := c.Client(kind.Service)
		created, err := cli.Each(names, func(name resource.Name) (resource.Resource, error) {
			return kind.Make(c, "Created", name, client.Create(name, client.Write(http.MethodPut, name, wanted), wanted))
		})
		_, printErr := c.PrintList(resource.Each(created...))
		return errors.Join(err, printErr)
	})
}
