// Package pubsub declares `gcops pubsub`.
package pubsub

import (
	"errors"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// Group is `gcops pubsub`.
var Group = &cli.Command{Name: "pubsub", Summary: "Work with Pub/Sub", Commands: []*cli.Command{
	snapshots, subscriptions,
	{Name: "topics", Summary: "Work with topics", Commands: []*cli.Command{createTopic, publish}},
}}

// Topic is how a topic is named.
var Topic = shape.Kind{Service: &service.Service{Name: "pubsub", Path: "v1"}, Type: "PublishResponse", Template: "projects/{project}/topics/{topic}"}

var (
	dataFlag       = cli.String("message", "TEXT", "The message's data")
	attributesFlag = cli.Map("attribute", "The message's attributes")

	message = shape.Fields{
		shape.Sets("data", dataFlag, shape.Bytes), shape.Sets("attributes", attributesFlag, shape.Object),
		shape.SetsText("orderingKey", cli.String("ordering-key", "KEY", "Messages with the same key arrive in order")),
	}
)

var publish = &cli.Command{
	Name:     "publish",
	Summary:  "Publish one message",
	Details:  "After a lost answer the message is not sent again. The command fails, and says that it may have been published.",
	Examples: []string{"gcops pubsub topics publish orders --message=hello"},
	Flags:    message.Flags(),
	Check: func(c *cli.Call) error {
		if dataFlag.Get(c) == "" && len(attributesFlag.Get(c)) == 0 {
			return cli.Rejected(errors.New("a message needs --message or --attribute; check for an unset variable"))
		}
		return nil
	},
	Action: Topic.One(func(c *cli.Call, name resource.Name) error {
		body := resource.Empty.With("messages", resource.List(message.Into(c, resource.Empty)))
		return Topic.MakeAndPrint(c, "Published to", name, service.Once(Topic.Client(c, name).Post(name, "publish", body)))
	}),
}
