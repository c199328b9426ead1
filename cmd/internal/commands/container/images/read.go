package images

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/ops/images"
	"github.com/gcops/gcops/ops/resource"
)

var repositoryFlag = cli.Value("repository", "HOST/PATH", "Where to look (default gcr.io/PROJECT)", parsePath)

func parsePath(text string) (images.Reference, error) {
	reference, err := images.Parse(text)
	if reference.Version() != "" {
		err = fmt.Errorf("%q names a version; leave out its tag or digest", text)
	}
	return reference, cli.Rejected(err)
}

var list = &cli.Command{
	Name:     "list",
	Summary:  "List the images and folders at a path",
	Examples: []string{"gcops container images list --repository=gcr.io/demo"},
	Flags:    cli.Flags{repositoryFlag},
	Format:   "table(name)",
	Action: withoutURIs(cli.List(func(c *cli.Call) resource.Stream {
		at, err := listedPath(c)
		if err != nil {
			return resource.Failed(err)
		}
		listing, err := registry(c).List(c, at)
		if err != nil {
			return resource.Failed(err)
		}
		var rows []resource.Resource
		for _, child := range listing.Children {
			rows = append(rows, named(at.String()+"/"+child))
		}
		return resource.Each(rows...)
	})),
}

func withoutURIs(action cli.Action) cli.Action {
	action.Flags = cli.PageFlags
	return action
}

func listedPath(c *cli.Call) (images.Reference, error) {
	if at, given := repositoryFlag.Lookup(c); given {
		return at, nil
	}
	project, err := c.Project(c)
	if err != nil {
		return images.Reference{}, err
	}
	return parsePath("gcr.io/" + strings.Replace(project, ":", "/", 1))
}

var listTags = &cli.Command{
	Name:     "list-tags",
	Summary:  "List an image's versions and their tags, newest first",
	Examples: []string{"gcops container images list-tags gcr.io/demo/web --filter='-tags:*' --format='get(digest)'"},
	Format:   "table(digest.slice(7:19).join(''), tags.list(), timestamp.date():optional)",
	Action:   listTagsAction(),
}

func listTagsAction() cli.Action {
	action := withoutURIs(cli.List(func(c *cli.Call) resource.Stream {
		image, _ := parsePath(c.Args[0])
		listing, err := registry(c).List(c, image)
		if err != nil {
			return resource.Failed(err)
		}
		slices.SortStableFunc(listing.Versions, func(a, b images.Version) int { return b.Created.Compare(a.Created) })
		rows := make([]resource.Resource, len(listing.Versions))
		zone := c.Clock().Local()
		for i, version := range listing.Versions {
			rows[i] = resource.Empty.WithText("digest", version.Digest).With("tags", resource.Strings(version.Tags...)).
				With("timestamp", spelledOut(version.Created.Round(time.Second).In(zone)))
		}
		return resource.Each(rows...)
	})).With(cli.One("IMAGE"))
	action.Check = func(c *cli.Call) error {
		_, err := parsePath(c.Args[0])
		return err
	}
	action.Display = func(_ *cli.Call, options *output.Options) error {
		options.SortBy = slices.Clone(options.SortBy)
		for i, key := range options.SortBy {
			if name, _ := strings.CutPrefix(key, "~"); strings.EqualFold(name, "timestamp") {
				options.SortBy[i] = strings.TrimSuffix(key, name) + "timestamp.datetime"
			}
		}
		return nil
	}
	return action
}

// spelledOut is a time as gcloud shows Python's.
func spelledOut(t time.Time) resource.Resource {
	return resource.Resource(fmt.Sprintf(`{"datetime":%q,"day":%d,"fold":0,"hour":%d,"microsecond":0,"minute":%d,"month":%d,"second":%d,"year":%d}`,
		t.Format("2006-01-02 15:04:05-07:00"), t.Day(), t.Hour(), t.Minute(), t.Month(), t.Second(), t.Year()))
}

var describe = &cli.Command{
	Name:     "describe",
	Summary:  "Show the digest of an image's version",
	Examples: []string{"gcops container images describe gcr.io/demo/web:v1 --format='value(image_summary.digest)'"},
	Action:   describeAction(),
}

func describeAction() cli.Action {
	action := onVersions(cli.One("IMAGE"), nil, func(c *cli.Call, versions []images.Reference) error {
		found, err := registry(c).Manifest(c, versions[0])
		if err != nil {
			return err
		}
		return c.PrintOne(resource.Empty.With("image_summary", resource.Empty.
			WithText("digest", found.Digest).WithText("fully_qualified_digest", found.String()).
			WithText("registry", found.Host).WithText("repository", found.Path)))
	})
	action.ReadOnly = true
	return action
}
