// Package images declares `gcops container images`, which speaks the registry protocol.
package images

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/images"
	"github.com/gcops/gcops/ops/resource"
)

// Group is `gcops container images`.
var Group = &cli.Command{
	Name:     "images",
	Summary:  "Work with images in gcr.io and Artifact Registry",
	Commands: []*cli.Command{addTag, remove, describe, list, listTags, untag},
	Advice: func(err error) string {
		if _, tagged := errors.AsType[*images.TaggedError](err); tagged {
			return "Name them too, or give --force-delete-tags."
		}
		return ""
	},
}

func registry(c *cli.Call) images.Registry { return images.Registry{API: c.API} }

// onVersions is the shape of a command whose arguments are versions of images. check sees them with no tag assumed.
func onVersions(args cli.Args, check func([]images.Reference) error, run func(*cli.Call, []images.Reference) error) cli.Action {
	return cli.Action{
		Args: args,
		Check: func(c *cli.Call) error {
			named, err := parseVersions(c.Args)
			if err != nil || check == nil {
				return err
			}
			return check(named)
		},
		Run: func(c *cli.Call) error {
			named, _ := parseVersions(c.Args)
			for i := range named {
				named[i] = named[i].OrLatest()
			}
			return run(c, named)
		},
	}
}

func parseVersions(texts []string) (named []images.Reference, _ error) {
	for _, text := range texts {
		reference, err := images.Parse(text)
		if err != nil {
			return nil, err
		}
		if !strings.Contains(reference.Path, "/") {
			return nil, fmt.Errorf("%s names a project, and no image in it", text)
		}
		named = append(named, reference)
	}
	return named, nil
}

func named(name string) resource.Resource { return resource.Empty.WithText("name", name) }
