// Package services declares `gcops services`.
package services

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/services/peerings"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// Group is `gcops services`.
var Group = &cli.Command{
	Name:     "services",
	Summary:  "Turn a project's APIs on and off",
	Commands: []*cli.Command{disable, enable, identity, list, quota, peerings.Group},
}

// API is Service Usage.
var API = &service.Service{Name: "serviceusage", Path: "v1"}

var kind = shape.Kind{
	Service: API, Type: "GoogleApiServiceusageV1Service",
	Template: "projects/{project}/services/{service}", Lasting: true,
}

// mostInABatch is the API's limit.
const mostInABatch = 20

var enable = &cli.Command{
	Name:     "enable",
	Summary:  "Turn APIs on",
	Examples: []string{"gcops services enable redis.googleapis.com dns.googleapis.com"},
	Flags:    cli.Flags{shape.AsyncFlag},
	Format:   "none",
	Action: kind.Many(func(c *cli.Call, names []resource.Name) error {
		collection := names[0].Collection()
		if slices.ContainsFunc(names, func(name resource.Name) bool { return name.Collection() != collection }) {
			return errors.New("these services are in several projects; enable one project's at a time")
		}
		client := c.Client(kind.Service)
		for batch := range slices.Chunk(names, mostInABatch) {
			target, request := batch[0], client.Post(batch[0], "enable", resource.Empty)
			if len(batch) > 1 {
				body := resource.Empty
				for _, name := range batch {
					body = body.WithText("serviceIds.-1", name.ID())
				}
				target, request = collection, client.Post(collection, "batchEnable", body)
			}
			if _, err := kind.Make(c, "Enabled", target, service.Repeatable(request)); err != nil {
				return err
			}
		}
		return shape.PrintNothing(c)
	}),
}

var forceFlag = cli.Bool("force", "Also turn off the APIs that depend on it, and do not ask whether it is in use")

var disable = &cli.Command{
	Name:     "disable",
	Summary:  "Turn APIs off, in the order given",
	Examples: []string{"gcops services disable compute.googleapis.com --force"},
	Flags:    cli.Flags{forceFlag, shape.AsyncFlag},
	Format:   "none",
	Action: kind.Many(func(c *cli.Call, names []resource.Name) error {
		if slices.ContainsFunc(names, func(name resource.Name) bool { return name.ID() == "anthos.googleapis.com" }) {
			if err := c.Confirm("Turning off anthos.googleapis.com stops every running Anthos cluster, so it needs a yes on stdin.", cli.Decline); err != nil {
				return err
			}
		}
		body := resource.Empty.WithText("checkIfServiceHasUsage", "CHECK")
		if forceFlag.Get(c) {
			body = resource.Empty.WithText("checkIfServiceHasUsage", "SKIP").With("disableDependentServices", "true")
		}
		client := c.Client(kind.Service)
		for _, name := range names {
			change := client.Reach(name, client.Post(name, "disable", body), `{"state":"DISABLED"}`)
			if _, err := kind.Make(c, "Disabled", name, change); err != nil {
				return err
			}
		}
		return shape.PrintNothing(c)
	}),
}

var (
	enabledFlag   = cli.Bool("enabled", "List those that are on (the default)")
	availableFlag = cli.Bool("available", "List all that the project may use")
)

const largestPage = 200

var list = &cli.Command{
	Name:     "list",
	Summary:  "List a project's APIs",
	Examples: []string{"gcops services list --format='value(config.name)'"},
	Flags:    cli.Flags{cli.AtMostOne(enabledFlag, availableFlag)},
	Format:   "table(config.name:label=NAME:sort=1, config.title)",
	Action: kind.ListWith(func(c *cli.Call, collection resource.Name) resource.Stream {
		client := c.Client(kind.Service)
		request := client.Listing(collection, cmp.Or(c.PageSize(), largestPage))
		if !availableFlag.Get(c) {
			request = request.With("filter", "state:ENABLED")
		}
		return client.Items(c, "services", request)
	}),
}
