// Package app declares the command of `gcops app` that the catalog lacks.
package app

import (
	"net/http"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// Group is `gcops app`.
var Group = &cli.Command{Name: "app", Summary: "Work with App Engine", Commands: []*cli.Command{
	{Name: "services", Summary: "Work with an application's services", Commands: []*cli.Command{remove}},
}}

var kind = shape.Kind{Service: &service.Service{Name: "appengine", Path: "v1"}, Template: "apps/{project}/services/{service}", Lasting: true}

var versionFlag = cli.Name("version", "VERSION", "Delete only this version of each")

var remove = &cli.Command{
	Name:     "delete",
	Summary:  "Delete services, once all of them are found",
	Examples: []string{"gcops app services delete admin --quiet"},
	Flags:    cli.Flags{versionFlag},
	Format:   "none",
	Action: kind.Many(func(c *cli.Call, names []resource.Name) error {
		if version, given := versionFlag.Lookup(c); given {
			for i := range names {
				names[i] = names[i].Child("versions", version)
			}
		}
		client := c.Client(kind.Service)
		if _, err := cli.Each(names, func(name resource.Name) (resource.Resource, error) { return client.Get(c, name) }); err != nil {
			return err
		}
		if err := kind.ConfirmDeletion(c, names...); err != nil {
			return err
		}
		for _, name := range names {
			if _, err := kind.Make(c, "Deleted", name, client.Delete(name, client.Request(http.MethodDelete, name))); err != nil {
				return err
			}
		}
		return shape.PrintNothing(c)
	}),
}
