// Package endpoints declares `gcops endpoints`.
package endpoints

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// Group is `gcops endpoints`.
var Group = &cli.Command{Name: "endpoints", Summary: "Work with Cloud Endpoints", Commands: []*cli.Command{
	{Name: "services", Summary: "Work with the APIs that you serve", Commands: []*cli.Command{undelete}},
}}

var kind = shape.Kind{Service: &service.Service{Name: "servicemanagement", Path: "v1"}, Type: "Operation", Template: "services/{service}", Lasting: true}

var undelete = &cli.Command{
	Name:     "undelete",
	Summary:  "Bring back a service that was deleted",
	Examples: []string{"gcops endpoints services undelete api.endpoints.demo.cloud.goog"},
	Flags:    cli.Flags{shape.AsyncFlag},
	Action: kind.One(func(c *cli.Call, name resource.Name) error {
		client := kind.Client(c, name)
		return kind.MakeAndPrint(c, "Restored", name, client.Reach(name, client.Post(name, "undelete", nil), resource.Empty))
	}),
}
