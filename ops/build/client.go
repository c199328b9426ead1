// Package build starts Cloud Build's builds, and follows them to their end.
package build

import (
	"context"
	"errors"
	"net/http"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
	"github.com/gcops/gcops/ops/storage"
)

// Service is Cloud Build.
var Service = &service.Service{Name: "cloudbuild", Path: "v1"}

// Template is the form of a build's name.
const Template resource.Template = "projects/{project}/locations/{location}/builds/{build}"

// Global is the location of a build that has no region.
const Global = "global"

// Client is Cloud Build, and the Storage that holds its logs.
type Client struct {
	*service.Client
	Storage *storage.Client
}

// Start adds a build to a collection, projects/P/locations/L/builds, and returns its name and its first state.
// The API takes no request id, so after a lost answer Start looks for the build before it asks again.
func (c *Client) Start(ctx context.Context, builds resource.Name, wanted resource.Resource) (resource.Name, resource.Resource, error) {
	change := service.Once(c.Write(http.MethodPost, builds, wanted))
	change.Landed = c.finder(ctx, builds, wanted)
	answer, err := c.Send(ctx, change)
	if err != nil || answer == rest.Planned {
		return "", answer, err
	}
	started := answer.Part("metadata.build")
	if !resource.IsID(started.Text("id")) {
		return "", "", errors.New("the server's answer names no build, so nothing is known to have started")
	}
	return builds.Child(started.Text("id")), started, nil
}

// Cancel stops a build, and returns it.
func (c *Client) Cancel(ctx context.Context, name resource.Name) (resource.Resource, error) {
	body := resource.Empty.WithText("name", string(name)).WithText("projectId", name.In("projects")).WithText("id", name.ID())
	change := service.Once(c.Post(name, "cancel", body))
	change.Landed = func(ctx context.Context) (resource.Resource, error) {
		build, err := c.Get(ctx, name)
		if StatusOf(build) != Cancelled {
			return "", err
		}
		return build, nil
	}
	return c.Send(ctx, change)
}
