package storage

import (
	"fmt"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/storage/work"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/storage"
)

var objects = &cli.Command{Name: "objects", Summary: "Show what is known of objects", Commands: []*cli.Command{
	{
		Name:     "describe",
		Summary:  "Show an object's attributes",
		Examples: []string{"gcops storage objects describe gs://site/index.html --format='value(md5_hash)'"},
		Action: cli.Describe(func(c *cli.Call) (resource.Resource, error) {
			url, err := work.InBucket(c.Args[0])
			if err != nil {
				return "", err
			}
			if url.IsBucket() {
				return "", fmt.Errorf("%s is a bucket; `storage buckets describe` shows that", url)
			}
			object, err := c.Storage.Object(c, url, storage.Full)
			return shown(c, object), err
		}).With(cli.One("URL"), rawFlag),
	},
	{
		Name:     "list",
		Summary:  "List objects with their attributes, in every version",
		Examples: []string{"gcops storage objects list 'gs://site/**' --format='table(name,size)'"},
		Action: listOf(func(c *cli.Call) resource.Stream {
			patterns := make([]storage.URL, len(c.Args))
			for i, arg := range c.Args {
				url, err := work.InBucket(arg)
				if err != nil {
					return resource.Failed(err)
				}
				if url.IsBucket() {
					url.Name = "*"
				}
				patterns[i] = url
			}
			return rows(c, patterns, storage.Search{Versions: true}, func(match storage.Object) bool { return !match.IsFolder })
		}).With(cli.OneOrMore("URL"), rawFlag),
	},
}}
