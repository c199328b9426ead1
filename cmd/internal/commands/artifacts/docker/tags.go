package docker

import (
	"fmt"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/images"
	"github.com/gcops/gcops/ops/resource"
)

var listTags = &cli.Command{
	Name:     "list",
	Summary:  "List the tags in a repository, or of an image",
	Examples: []string{"gcops artifacts docker tags list us-docker.pkg.dev/demo/apps/web"},
	Format:   "table(tag.basename(), image, version.basename():label=DIGEST)",
	Action: listAt(func(c *cli.Call, at images.Artifact) resource.Stream {
		ofImage := func(image images.Artifact) resource.Stream {
			return rowsOf(clientOf(c).Tags(c, image, c.PageSize()), func(tag resource.Resource) resource.Resource {
				return resource.Empty.WithText("tag", tag.Text("name")).WithText("image", image.String()).WithText("version", tag.Text("version"))
			})
		}
		if at.Package == "" {
			return ofEach(c, at, "", ofImage)
		}
		return ofImage(at)
	}),
}

var addTag = &cli.Command{
	Name:     "add",
	Summary:  "Point a tag at a version of the same image",
	Examples: []string{"gcops artifacts docker tags add us-docker.pkg.dev/demo/apps/web:v1 us-docker.pkg.dev/demo/apps/web:stable"},
	Action: onImages(cli.Args{Usage: "VERSION IMAGE:TAG", Min: 2, Max: 2}, checkNewTag, func(c *cli.Call, named []images.Artifact) error {
		version, _, err := clientOf(c).Resolve(c, named[0])
		if err == nil {
			err = clientOf(c).SetTag(c, version, named[1].Tag)
		}
		if err != nil {
			return err
		}
		c.Changed("Added", named[1].String())
		return shape.PrintNothing(c)
	}),
}

func checkNewTag(named []images.Artifact) error {
	switch {
	case named[0].Version() == "":
		return fmt.Errorf("%s names no version; add its tag or digest", named[0].Reference)
	case named[0].Image() != named[1].Image():
		return fmt.Errorf("%s and %s are different images, and a tag stays within one", named[0].Image(), named[1].Image())
	default:
		return checkTag(named[1:])
	}
}

func checkTag(named []images.Artifact) error {
	if named[0].Tag == "" {
		return fmt.Errorf("%s names no tag; write IMAGE:TAG", named[0].Reference)
	}
	return nil
}

var deleteTag = &cli.Command{
	Name:     "delete",
	Summary:  "Remove a tag, and keep its version",
	Examples: []string{"gcops artifacts docker tags delete us-docker.pkg.dev/demo/apps/web:v1 --quiet"},
	Action: onImages(cli.One("IMAGE:TAG"), checkTag, func(c *cli.Call, named []images.Artifact) error {
		err := c.Confirm("This will delete the tag "+named[0].String()+".", cli.GoAhead)
		if err == nil {
			err = clientOf(c).DeleteTag(c, named[0], named[0].Tag)
		}
		if err != nil {
			return err
		}
		c.Changed("Deleted", named[0].String())
		return shape.PrintNothing(c)
	}),
}
