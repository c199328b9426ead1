package storage

import (
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/storage/work"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/storage"
)

var buckets = &cli.Command{
	Name:     "buckets",
	Summary:  "Create, show, change and delete buckets",
	Commands: append(policyCommands(), resultless(createBuckets), resultless(deleteBuckets), describeBucket, listBuckets, resultless(updateBuckets)),
}

func policyCommands() []*cli.Command {
	policy := shape.Policy{Noun: "a bucket", Args: cli.One("URL"), Holder: func(c *cli.Call) (iam.Holder, error) { return work.PolicyOf(c, c.Args[0]) }}
	commands := policy.Commands("storage buckets %s gs://site")
	// Where it only reads a policy, gcloud shows less of it.
	policy.Holder = func(c *cli.Call) (iam.Holder, error) {
		holder, err := work.PolicyOf(c, c.Args[0])
		holder.Read = holder.Read.With("fields", "bindings,etag")
		return holder, err
	}
	get := policy.Get()
	commands[slices.IndexFunc(commands, func(command *cli.Command) bool { return command.Name == get.Name })].Action = get.Action
	return commands
}

var describeBucket = &cli.Command{
	Name:     "describe",
	Summary:  "Show a bucket's settings",
	Examples: []string{"gcops storage buckets describe gs://site --format='value(location)'"},
	Action: cli.Describe(func(c *cli.Call) (resource.Resource, error) {
		name, err := work.BucketName(c.Args[0])
		if err != nil {
			return "", err
		}
		bucket, err := c.Storage.Bucket(c, name, storage.Full)
		return shown(c, storage.Object{URL: storage.URL{Bucket: name}, Raw: bucket}), err
	}).With(cli.One("URL"), rawFlag),
}

var listBuckets = &cli.Command{
	Name:     "list",
	Summary:  "List the project's buckets, or those that the URLs match",
	Examples: []string{"gcops storage buckets list --format='value(name)'"},
	Action: listOf(func(c *cli.Call) resource.Stream {
		patterns := make([]storage.URL, max(len(c.Args), 1))
		for i, arg := range c.Args {
			var err error
			if patterns[i].Bucket, err = work.BucketName(arg); err != nil && arg != storage.Scheme {
				return resource.Failed(err)
			}
		}
		return rows(c, patterns, storage.Search{}, storage.Object.IsBucket)
	}).With(cli.ZeroOrMore("URL"), rawFlag),
}

var createBuckets = &cli.Command{
	Name:     "create",
	Summary:  "Create buckets",
	Examples: []string{"gcops storage buckets create gs://demo-assets --location=europe-west1 --uniform-bucket-level-access"},
	Aliases:  map[string]string{"s": "default-storage-class"},
	Flags:    creationSettings.flags(),
	Action: cli.Action{Args: cli.OneOrMore("URL"), Run: func(c *cli.Call) error {
		body, err := creationSettings.read(c)
		if err != nil {
			return err
		}
		return work.CreateBuckets(c, "Created", body)
	}},
}

var (
	labelsFileFlag   = cli.Name("labels-file", "FILE", "File with all the labels that the bucket should have")
	updateLabelsFlag = cli.Map("update-labels", "Labels to add or change")
	removeLabelsFlag = cli.Strings("remove-labels", "KEY", "Labels to remove")
	clearLabelsFlag  = cli.Bool("clear-labels", "Remove every label")
)

var updateBuckets = &cli.Command{
	Name:     "update",
	Summary:  "Change buckets' settings",
	Examples: []string{"gcops storage buckets update gs://site --versioning --update-labels=env=prod"},
	Aliases:  map[string]string{"clear-pap": "clear-public-access-prevention"},
	Flags:    cli.Flags{updateSettings.flags(), cli.AtMostOne(labelsFileFlag, clearLabelsFlag, cli.Flags{updateLabelsFlag, removeLabelsFlag})},
	Action: cli.Action{Args: cli.OneOrMore("URL"), Run: func(c *cli.Call) error {
		body, err := updateSettings.read(c)
		if err != nil {
			return err
		}
		if body = work.WithLabels(body, updateLabelsFlag.Get(c), removeLabelsFlag.Get(c)); clearLabelsFlag.Get(c) {
			body = body.With("labels", storage.Null)
		}
		update := func(name string) error { return c.Storage.UpdateBucket(c, name, body) }
		if path, given := labelsFileFlag.Lookup(c); given {
			change, err := work.ReplacingLabels(c, path, body)
			if err != nil {
				return err
			}
			update = func(name string) error { return c.Storage.EditBucket(c, name, change) }
		}
		return work.EachBucket(c, c.Args, "Updated", update)
	}},
}

var deleteBuckets = &cli.Command{
	Name:     "delete",
	Summary:  "Delete empty buckets",
	Details:  "`storage rm --recursive` deletes a bucket with all that is in it.",
	Examples: []string{"gcops storage buckets delete gs://empty"},
	Action: cli.Action{Args: cli.OneOrMore("URL"), Run: func(c *cli.Call) error {
		return work.EachBucket(c, c.Args, "Deleted", func(name string) error { return c.Storage.DeleteBucket(c, name) })
	}},
}
