// Package firestore declares the command of `gcops firestore` that the catalog lacks.
package firestore

import (
	"net/http"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// Group is `gcops firestore`.
var Group = &cli.Command{Name: "firestore", Summary: "Work with Firestore", Commands: []*cli.Command{
	{Name: "databases", Summary: "Work with Firestore databases", Commands: []*cli.Command{update}},
}}

var database = shape.Kind{
	Service: &service.Service{Name: "firestore", Path: "v1"}, Template: "projects/{project}/databases/{database}", Lasting: true,
	Parts: []shape.Part{{
		Variable: "database", Default: "(default)",
		Flags: []*cli.Typed[string]{cli.Name("database", "DATABASE", "The database, if not the one named (default)")},
	}},
}

var fields = shape.Fields{
	shape.Sets("deleteProtectionState", cli.Bool("delete-protection", "Refuse to delete it"), state("DELETE_PROTECTION")),
	shape.Sets("pointInTimeRecoveryEnablement", cli.Bool("enable-pitr", "Keep its past for point-in-time recovery"), state("POINT_IN_TIME_RECOVERY")),
	shape.Sets("type", cli.Choice("type", "Its mode", "firestore-native", "datastore-mode"), shape.Constant),
	shape.Sets("concurrencyMode", cli.Choice("concurrency-mode", "How transactions meet", "optimistic", "pessimistic"), shape.Constant),
}

func state(prefix string) func(bool) resource.Resource {
	return func(on bool) resource.Resource {
		if on {
			return resource.String(prefix + "_ENABLED")
		}
		return resource.String(prefix + "_DISABLED")
	}
}

var update = &cli.Command{
	Name:     "update",
	Summary:  "Change a database's settings",
	Examples: []string{"gcops firestore databases update --delete-protection"},
	Flags:    cli.Flags{database.Flags(), cli.AtLeastOne(fields.Flags()...), shape.AsyncFlag},
	Action: cli.Action{Run: func(c *cli.Call) error {
		name, err := database.Whole(c, database.Template)
		if err != nil {
			return err
		}
		request := database.Client(c, name).Write(http.MethodPatch, name, fields.Into(c, resource.Empty.WithText("name", string(name))))
		return database.MakeAndPrint(c, "Updated", name, service.Repeatable(request.With("updateMask", strings.Join(fields.Paths(c), ","))))
	}},
}
