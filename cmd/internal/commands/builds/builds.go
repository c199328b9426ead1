// Package builds declares `gcops builds`.
package builds

import (
	"errors"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output/transform"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/build"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/source"
)

const (
	regionProperty      config.Property = "builds/region"
	timeoutProperty     config.Property = "builds/timeout"
	checkTagProperty    config.Property = "builds/check_tag"
	kanikoProperty      config.Property = "builds/use_kaniko"
	kanikoCacheProperty config.Property = "builds/kaniko_cache_ttl"
	kanikoImageProperty config.Property = "builds/kaniko_image"
)

// Group is `gcops builds`.
var Group = &cli.Command{
	Name:    "builds",
	Summary: "Work with Cloud Build",
	Commands: []*cli.Command{
		cancel, describe, list, log, submit,
		{Name: "triggers", Summary: "Work with build triggers", Commands: []*cli.Command{runTrigger}},
	},
	Properties: []config.Property{
		regionProperty, timeoutProperty, checkTagProperty, kanikoProperty, kanikoCacheProperty, kanikoImageProperty, shape.IgnoreProperty,
	},
	Transforms: transform.Builds,
	Advice:     advise,
}

var (
	regionFlag = cli.String("region", "REGION", "Region of Cloud Build (default global)")
	location   = shape.Part{Variable: "location", Flags: []*cli.Typed[string]{regionFlag}, Properties: []config.Property{regionProperty}, Default: build.Global}
	kind       = shape.Kind{Service: build.Service, Type: "Build", Template: build.Template, Parts: []shape.Part{location}}
)

const table = `table(id, createTime.date('%Y-%m-%dT%H:%M:%S%Oz', undefined='-'),
	duration(start=startTime, end=finishTime, precision=0, calendar=false, undefined="  -").slice(2:).join(""):label=DURATION,
	build_source(undefined="-"):label=SOURCE, build_images(undefined="-"):label=IMAGES, status)`

func clientOf(c *cli.Call) *build.Client {
	return &build.Client{Client: c.Client(build.Service), Storage: c.Storage}
}

var describe = &cli.Command{
	Name:     "describe",
	Summary:  "Show a build",
	Examples: []string{"gcops builds describe 0f6c2a1e-0000-4000-8000-00000000000a"},
	Action:   kind.Describe(),
}

var cancel = &cli.Command{
	Name:     "cancel",
	Summary:  "Stop builds that are waiting or running",
	Examples: []string{"gcops builds cancel 0f6c2a1e-0000-4000-8000-00000000000c"},
	Action: kind.Many(func(c *cli.Call, names []resource.Name) error {
		cancelled, err := cli.Each(names, func(name resource.Name) (resource.Resource, error) {
			stopped, err := clientOf(c).Cancel(c, name)
			if err == nil {
				c.Changed("Cancelled", string(name))
			}
			return stopped, err
		})
		if err == nil {
			_, err = c.PrintList(resource.Each(cancelled...))
		}
		return err
	}),
}

func advise(err error) string {
	if unfinished, ok := errors.AsType[*operation.Unfinished](err); ok {
		return "Follow it with `gcops builds log --stream " + string(unfinished.Name) + "`."
	}
	if failure, ok := errors.AsType[*build.Failure](err); ok && build.StatusOf(failure.Build) == build.TimedOut {
		return "Allow it more time with --timeout."
	}
	if errors.Is(err, source.ErrForeignBucket) {
		return "Name a bucket of your own with --gcs-source-staging-dir."
	}
	return ""
}
