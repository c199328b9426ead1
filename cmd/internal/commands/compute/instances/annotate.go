package instances

import (
	"errors"
	"maps"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/metadata"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

const safeAtOnce = "Other entries stay, even those that someone else writes at the same moment."

var (
	tagsFlag      = cli.Value("tags", "TAG,...", "The tags", fields.AtLeastOne(cli.Text))
	labelsFlag    = cli.Map("labels", "The labels").Merging(cli.Joined).Required()
	labelKeysFlag = cli.Value("labels", "KEY,...", "Keys of the labels", fields.AtLeastOne(cli.Text))
	allFlag       = cli.Bool("all", "Remove all of them")
)

var addTags = &cli.Command{
	Name:     "add-tags",
	Summary:  "Add network tags to an instance",
	Details:  safeAtOnce,
	Examples: []string{"gcops compute instances add-tags web-1 --zone=us-central1-a --tags=https-server,canary"},
	Flags:    cli.Flags{cli.ExactlyOne(tagsFlag)},
	Format:   "none",
	Action: adding(compute.Tags, printAsList, func(c *cli.Call) (compute.Entries, error) {
		tags := compute.Entries{}
		for _, tag := range tagsFlag.Get(c) {
			tags[tag] = nil
		}
		return tags, nil
	}),
}

var removeTags = &cli.Command{
	Name:     "remove-tags",
	Summary:  "Remove network tags from an instance",
	Examples: []string{"gcops compute instances remove-tags web-1 --zone=us-central1-a --tags=http-server"},
	Flags:    cli.Flags{cli.ExactlyOne(tagsFlag, allFlag)},
	Format:   "none",
	Action:   removing(compute.Tags, printAsList, tagsFlag),
}

var addLabels = &cli.Command{
	Name:     "add-labels",
	Summary:  "Add labels to an instance, or change their values",
	Details:  safeAtOnce,
	Examples: []string{"gcops compute instances add-labels web-1 --zone=us-central1-a --labels=env=staging,team=shop"},
	Flags:    cli.Flags{labelsFlag},
	Format:   "none",
	Action: adding(compute.Labels, (*cli.Call).PrintOne, func(c *cli.Call) (compute.Entries, error) {
		return metadata.EntriesOf(labelsFlag.Get(c)), nil
	}),
}

var removeLabels = &cli.Command{
	Name:     "remove-labels",
	Summary:  "Remove labels from an instance",
	Examples: []string{"gcops compute instances remove-labels web-1 --zone=us-central1-a --labels=env"},
	Flags:    cli.Flags{cli.ExactlyOne(labelKeysFlag, allFlag)},
	Format:   "none",
	Action:   removing(compute.Labels, (*cli.Call).PrintOne, labelKeysFlag),
}

var addMetadata = &cli.Command{
	Name:     "add-metadata",
	Summary:  "Add metadata to an instance, or change its values",
	Details:  safeAtOnce + " A file may be UTF-8 or UTF-16, and its line ends are sent as LF.",
	Examples: []string{"gcops compute instances add-metadata web-1 --zone=us-central1-a --metadata=enable-oslogin=TRUE"},
	Flags:    metadata.Flags,
	Check:    metadata.CheckAddition,
	Format:   "none",
	Action:   annotating(compute.Metadata, printAsList, metadata.Addition),
}

var removeMetadata = &cli.Command{
	Name:     "remove-metadata",
	Summary:  "Remove metadata from an instance",
	Examples: []string{"gcops compute instances remove-metadata web-1 --zone=us-central1-a --keys=startup-script"},
	Flags:    metadata.RemovalFlags,
	Check:    metadata.CheckRemoval,
	Format:   "none",
	Action:   annotating(compute.Metadata, printAsList, metadata.Removal),
}

// printer prints the instance. gcloud has a list of one for tags and metadata, and a bare object for labels.
type printer func(*cli.Call, resource.Resource) error

func printAsList(c *cli.Call, instance resource.Resource) error {
	_, err := c.PrintList(resource.Each(instance))
	return err
}

func adding(annotation compute.Annotation, show printer, given func(*cli.Call) (compute.Entries, error)) cli.Action {
	return annotating(annotation, show, func(c *cli.Call) (func(compute.Entries), error) {
		added, err := given(c)
		return func(entries compute.Entries) { maps.Copy(entries, added) }, err
	})
}

func removing(annotation compute.Annotation, show printer, keys *cli.Typed[[]string]) cli.Action {
	return annotating(annotation, show, func(c *cli.Call) (func(compute.Entries), error) {
		if !allFlag.Get(c) && !keys.Given(c) {
			return nil, errors.New("name what to remove, or give --all")
		}
		return func(entries compute.Entries) {
			maps.DeleteFunc(entries, func(key string, _ *string) bool { return allFlag.Get(c) || slices.Contains(keys.Get(c), key) })
		}, nil
	})
}

func annotating(annotation compute.Annotation, show printer, prepare func(*cli.Call) (func(compute.Entries), error)) cli.Action {
	return shape.Instance.Many(func(c *cli.Call, refs []resource.Ref) error {
		edit, err := prepare(c)
		if err != nil {
			return err
		}
		instance, err := c.Compute.Annotate(c, refs[0], annotation, edit)
		switch {
		case err != nil:
			return err
		case instance != "":
			c.Status("Nothing to change in [%s].", c.Compute.Link(refs[0]))
			return show(c, instance)
		}
		if c.Changed("Updated", c.Compute.Link(refs[0])); !c.Prints() {
			return nil
		}
		if instance, err = c.Compute.Get(c, refs[0]); err != nil {
			return err
		}
		return show(c, instance)
	}).With(cli.One("NAME"))
}
