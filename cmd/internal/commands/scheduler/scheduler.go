// Package scheduler declares `gcops scheduler`.
package scheduler

import (
	"net/http"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Group is `gcops scheduler`.
var Group = &cli.Command{Name: "scheduler", Summary: "Work with Cloud Scheduler", Commands: []*cli.Command{
	{Name: "jobs", Summary: "Work with scheduled jobs", Commands: []*cli.Command{
		{Name: "create", Summary: "Make a job", Commands: []*cli.Command{createHTTP, createPubSub}},
		{
			Name:     "delete",
			Summary:  "Delete a job",
			Examples: []string{"gcops scheduler jobs delete nightly --location=us-central1 --quiet"},
			Action:   job.Delete(),
		},
	}},
}}

var (
	api       = &service.Service{Name: "cloudscheduler", Path: "v1"}
	appEngine = &service.Service{Name: "appengine", Path: "v1"}

	job = shape.Kind{
		Service: api, Type: "Job", Template: "projects/{project}/locations/{location}/jobs/{job}", Unattended: cli.Refuse,
		Parts: []shape.Part{{
			Variable: "location", Lookup: appLocation,
			Flags: []*cli.Typed[string]{cli.Name("location", "REGION", "The job's region (default that of the project's App Engine app)")},
		}},
	}
)

// appLocation is "" for a project with no App Engine app. In one that has, it is the first location that is listed.
func appLocation(c *cli.Call) (string, error) {
	project, err := c.Project(c)
	if err == nil {
		_, err = c.Client(appEngine).Get(c, resource.Join("apps", project))
	}
	if rest.IsStatus(err, http.StatusNotFound) || rest.IsStatus(err, http.StatusForbidden) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	for location, err := range c.Client(api).List(c, resource.Join("projects", project, "locations")) {
		return location.Text("locationId"), err
	}
	return "", nil
}
