package images

import (
	"fmt"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/images"
	"github.com/gcops/gcops/ops/resource"
)

var addTag = &cli.Command{
	Name:     "add-tag",
	Summary:  "Give an image's version more tags",
	Details:  "A tag may belong to another image on the same host.",
	Examples: []string{"gcops container images add-tag gcr.io/demo/web:v1 gcr.io/demo/web:stable --quiet"},
	Format:   "none",
	Action: onVersions(cli.Args{Usage: "IMAGE TAG...", Min: 2, Max: cli.OneOrMore("").Max}, checkNewTags, func(c *cli.Call, all []images.Reference) error {
		manifest, err := registry(c).Manifest(c, all[0])
		if err != nil {
			return err
		}
		if err := c.Confirm(fmt.Sprintf("This will tag %s as %s.", manifest.Reference, all[1:]), cli.GoAhead); err != nil {
			return err
		}
		if _, err := each(c, "Created", all[1:], func(tag images.Reference) error { return registry(c).Put(c, manifest, tag) }); err != nil {
			return err
		}
		return shape.PrintNothing(c)
	}),
}

func checkNewTags(all []images.Reference) error {
	for _, tag := range all[1:] {
		if tag.Host != all[0].Host {
			return cli.Unsupportedf("gcops does not copy an image from %s to %s; use crane or docker", all[0].Host, tag.Host)
		}
	}
	return checkTags(all[1:])
}

func checkTags(tags []images.Reference) error {
	for _, tag := range tags {
		if tag.Tag == "" {
			return fmt.Errorf("%s names no tag; write IMAGE:TAG", tag)
		}
	}
	return nil
}

// each changes all of them at once, and returns a row for each.
func each(c *cli.Call, verb string, all []images.Reference, change func(images.Reference) error) ([]resource.Resource, error) {
	return cli.Each(all, func(reference images.Reference) (resource.Resource, error) {
		err := change(reference)
		if err == nil {
			c.Changed(verb, reference.String())
		}
		return named(reference.String()), err
	})
}

var untag = &cli.Command{
	Name:     "untag",
	Summary:  "Remove tags, and keep their versions",
	Examples: []string{"gcops container images untag gcr.io/demo/web:v1 --quiet"},
	Format:   "none",
	Action: onVersions(cli.OneOrMore("IMAGE:TAG"), checkTags, func(c *cli.Call, tags []images.Reference) error {
		doomed, err := registry(c).PlanDeletion(c, tags, true)
		if err != nil {
			return err
		}
		return deleteAll(c, images.Deletion{Tags: doomed.Named})
	}),
}

var forceFlag = cli.Bool("force-delete-tags", "Also delete the tags that are not named")

var remove = &cli.Command{
	Name:     "delete",
	Summary:  "Delete versions of images",
	Examples: []string{"gcops container images delete gcr.io/demo/web:v1 --force-delete-tags --quiet"},
	Flags:    cli.Flags{forceFlag},
	Format:   "none",
	Action: onVersions(cli.OneOrMore("IMAGE"), nil, func(c *cli.Call, versions []images.Reference) error {
		doomed, err := registry(c).PlanDeletion(c, versions, forceFlag.Get(c))
		if err != nil {
			return err
		}
		return deleteAll(c, doomed)
	}),
}

func deleteAll(c *cli.Call, doomed images.Deletion) error {
	var names []resource.Name
	for _, reference := range slices.Concat(doomed.Tags, doomed.Indexes, doomed.Versions) {
		names = append(names, resource.Name(reference.String()))
	}
	if err := shape.ConfirmDeletion(c, names); err != nil {
		return err
	}
	var rows []resource.Resource
	for _, stage := range [][]images.Reference{doomed.Tags, doomed.Indexes, doomed.Versions} {
		deleted, err := each(c, "Deleted", stage, func(reference images.Reference) error { return registry(c).Delete(c, reference) })
		if rows = append(rows, deleted...); err != nil {
			return err
		}
	}
	_, err := c.PrintList(resource.Each(rows...))
	return err
}
