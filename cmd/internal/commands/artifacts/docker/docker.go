// Package docker declares `gcops artifacts docker`.
package docker

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/images"
	"github.com/gcops/gcops/ops/resource"
)

const (
	locationProperty   config.Property = "artifacts/location"
	repositoryProperty config.Property = "artifacts/repository"
)

// Properties are those that the commands read.
var Properties = []config.Property{locationProperty, repositoryProperty}

// Group is `gcops artifacts docker`.
var Group = &cli.Command{
	Name:    "docker",
	Summary: "Work with the images in Docker repositories",
	Commands: []*cli.Command{
		{Name: "images", Summary: "Work with images and their versions", Commands: []*cli.Command{deleteImage, describeImage, listImages}},
		{Name: "tags", Summary: "Work with images' tags", Commands: []*cli.Command{addTag, deleteTag, listTags}},
	},
	Advice: func(err error) string {
		if _, tagged := errors.AsType[*images.TaggedError](err); tagged {
			return "Give --delete-tags to delete them too."
		}
		return ""
	},
}

func clientOf(c *cli.Call) images.Artifacts {
	return images.Artifacts{Client: c.Client(images.ArtifactService)}
}

// onImages is the shape of a command whose arguments are images of one repository, which check sees first.
func onImages(args cli.Args, check func([]images.Artifact) error, run func(*cli.Call, []images.Artifact) error) cli.Action {
	return cli.Action{
		Args: args,
		Check: func(c *cli.Call) error {
			named, err := parseImages(c.Args)
			if err != nil || check == nil {
				return err
			}
			return check(named)
		},
		Run: func(c *cli.Call) error {
			named, _ := parseImages(c.Args)
			if err := clientOf(c).CheckRepository(c, named[0]); err != nil {
				return err
			}
			return run(c, named)
		},
	}
}

func parseImages(texts []string) (named []images.Artifact, _ error) {
	for _, text := range texts {
		if reference, err := images.Parse(text); err == nil && strings.HasSuffix(reference.Host, "gcr.io") {
			return nil, cli.WithExitCode(1, cli.Unsupportedf("%s is in gcr.io; use `gcops container images`, or its address in pkg.dev", text))
		}
		image, err := images.ParseArtifact(text)
		if err != nil {
			return nil, err
		}
		if image.Package == "" {
			return nil, fmt.Errorf("%s names a repository, and no image in it; check for an unset variable", text)
		}
		named = append(named, image)
	}
	return named, nil
}

// listAt is the shape of a command that lists what a repository or an image holds.
func listAt(rows func(*cli.Call, images.Artifact) resource.Stream) cli.Action {
	action := cli.List(func(c *cli.Call) resource.Stream {
		at, err := listedPath(c)
		if err == nil {
			err = clientOf(c).CheckRepository(c, at)
		}
		if err != nil {
			return resource.Failed(err)
		}
		return rows(c, at)
	})
	action.Args, action.Flags = cli.Args{Usage: "[REPOSITORY_OR_IMAGE]", Max: 1}, cli.PageFlags
	action.Check = func(c *cli.Call) (err error) {
		if len(c.Args) > 0 {
			_, err = listedPath(c)
		}
		return err
	}
	return action
}

func listedPath(c *cli.Call) (images.Artifact, error) {
	if len(c.Args) > 0 {
		at, err := images.ParseArtifact(c.Args[0])
		if at.Version() != "" {
			err = fmt.Errorf("%s names a version; leave out its tag or digest", c.Args[0])
		}
		return at, err
	}
	location, repository := c.Config.Get(locationProperty), c.Config.Get(repositoryProperty)
	if location == "" || repository == "" {
		return images.Artifact{}, fmt.Errorf("name a repository, as in us-docker.pkg.dev/PROJECT/REPOSITORY, or set the properties %s and %s", locationProperty, repositoryProperty)
	}
	project, err := c.Project(c)
	if err != nil {
		return images.Artifact{}, err
	}
	return images.ParseArtifact(fmt.Sprintf("%s-docker.pkg.dev/%s/%s", location, strings.Replace(project, ":", "/", 1), repository))
}

// rowsOf makes a row of each item.
func rowsOf(items resource.Stream, row func(resource.Resource) resource.Resource) resource.Stream {
	return func(yield func(resource.Resource, error) bool) {
		for item, err := range items {
			if err == nil {
				item = row(item)
			}
			if !yield(item, err) {
				return
			}
		}
	}
}

// ofEach reads the rows of all the repository's images whose path starts with the prefix, side by side.
func ofEach(c *cli.Call, repository images.Artifact, prefix string, rows func(images.Artifact) resource.Stream) resource.Stream {
	found, err := clientOf(c).Images(c, repository, prefix)
	if err != nil {
		return resource.Failed(err)
	}
	lists, err := cli.Each(found, func(image images.Artifact) ([]resource.Resource, error) { return resource.Collect(rows(image)) })
	if err != nil {
		return resource.Failed(err)
	}
	return resource.Each(slices.Concat(lists...)...)
}
