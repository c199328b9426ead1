package pubsub

import (
	"errors"
	"net/http"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
)

var snapshot = shape.Kind{Service: Topic.Service, Type: "Snapshot", Template: "projects/{project}/snapshots/{snapshot}"}

var snapshots = &cli.Command{Name: "snapshots", Summary: "Work with snapshots of subscriptions", Commands: []*cli.Command{{
	Name:     "delete",
	Summary:  "Delete snapshots",
	Examples: []string{"gcops pubsub snapshots delete monday"},
	Format:   "none",
	Action: snapshot.Many(func(c *cli.Call, names []resource.Name) error {
		client := c.Client(snapshot.Service)
		deleted, err := cli.Each(names, func(name resource.Name) (resource.Resource, error) {
			_, err := snapshot.Make(c, "Deleted", name, client.Delete(name, client.Request(http.MethodDelete, name)))
			return resource.Empty.WithText("snapshotId", string(name)).With("topic", "null").With("expireTime", "null"), err
		})
		_, printErr := c.PrintList(resource.Each(deleted...))
		return errors.Join(err, printErr)
	}),
}, {
	Name:     "list",
	Summary:  "List snapshots",
	Examples: []string{"gcops pubsub snapshots list"},
	Format:   "table[box](projectId:label=PROJECT, snapshotId:label=SNAPSHOT, topicId:label=TOPIC, expireTime:label=EXPIRE_TIME)",
	Action: snapshot.ListEdited(func(row resource.Resource) resource.Resource {
		name, topic := resource.Name(row.Text("name")), resource.Name(row.Text("topic"))
		return row.WithText("projectId", name.In("projects")).WithText("snapshotId", name.ID()).WithText("topicId", topic.ID())
	}),
}}}
