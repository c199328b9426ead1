package build

import (
	"cmp"
	"context"
	"fmt"
	"path"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/source"
)

// search looks for a build whose start got no answer. It returns that answer, or "" if the build was not started.
type search = func(context.Context) (resource.Resource, error)

// finder prepares the search. It returns nil where no search could tell the wanted build from an earlier one.
func (c *Client) finder(ctx context.Context, builds resource.Name, wanted resource.Resource) search {
	if staged := wanted.Text("source.storageSource.object"); source.IsNewName(path.Base(staged)) {
		return c.bySource(builds, staged)
	}
	page, err := c.API.Do(ctx, c.Listing(builds, 1))
	if err != nil {
		return nil // the right to start builds does not include the right to list them
	}
	return c.newerThan(builds, page.Text("builds.0.id"), wanted)
}

// bySource relies on a staged archive being one build's alone.
func (c *Client) bySource(builds resource.Name, staged string) search {
	listing := c.Listing(builds, 0).With("filter", "source.storage_source.object="+string(resource.String(staged)))
	return func(ctx context.Context) (resource.Resource, error) {
		for build, err := range c.Items(ctx, "builds", listing) {
			if err != nil || build.Text("source.storageSource.object") == staged {
				return asAnswer(build), err
			}
		}
		return "", nil
	}
}

// newerThan reads the builds that have come since. The server fills in variables, so one that differs from the wanted
// build may still be it. That leaves the start in doubt, and it is not repeated.
func (c *Client) newerThan(builds resource.Name, newestBefore string, wanted resource.Resource) search {
	return func(ctx context.Context) (resource.Resource, error) {
		var doubt error
		for build, err := range c.List(ctx, builds) {
			if err != nil {
				return "", err
			}
			if build.Text("id") == newestBefore {
				break
			}
			if build.Holds(wanted) {
				return asAnswer(build), nil
			}
			if build.Text("buildTriggerId") == "" && build.Get("steps.#").Int() == wanted.Get("steps.#").Int() {
				doubt = fmt.Errorf("the build %s may be this one", build.Text("id"))
			}
		}
		return "", doubt
	}
}

func asAnswer(build resource.Resource) resource.Resource {
	return resource.Empty.With("metadata.build", cmp.Or(build, resource.Empty))
}
