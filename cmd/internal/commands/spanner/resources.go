package spanner

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
)

var (
	instance = shape.Kind{Service: database.Service, Type: "Instance", Template: "projects/{project}/instances/{instance}"}
	backup   = shape.Kind{Service: database.Service, Template: instance.Template + "/backups/{backup}", Parts: database.Parts}
)

var instances = &cli.Command{Name: "instances", Summary: "Work with Spanner instances", Commands: []*cli.Command{{
	Name:     "list",
	Summary:  "List instances",
	Examples: []string{"gcops spanner instances list"},
	Format:   "table(name.basename(), displayName, config.basename(), nodeCount, processing_units, state, instance_type)",
	Action:   instance.List(),
}}}

var backups = &cli.Command{Name: "backups", Summary: "Work with backups", Commands: []*cli.Command{{
	Name:     "delete",
	Summary:  "Delete a backup",
	Examples: []string{"gcops spanner backups delete monday --instance=main --quiet"},
	Format:   "none",
	Action:   deletion(backup),
}}}

var deleteDatabase = &cli.Command{
	Name:     "delete",
	Summary:  "Delete a database",
	Examples: []string{"gcops spanner databases delete orders --instance=main --quiet"},
	Format:   "none",
	Action:   deletion(database),
}

// deletion looks first, as gcloud does, so that a mistyped name is an error whatever the deletion would answer.
func deletion(kind shape.Kind) cli.Action {
	kind.Lasting, kind.Unattended = false, cli.Refuse
	action := kind.Delete()
	remove := action.Run
	action.Run = func(c *cli.Call) error {
		name, err := kind.Resolve(c, c.Args[0])
		if err == nil {
			_, err = kind.Client(c, name).Get(c, name)
		}
		if err != nil {
			return err
		}
		return remove(c)
	}
	return action
}

var describeSchema = &cli.Command{
	Name:     "describe",
	Summary:  "Show a database's schema",
	Examples: []string{"gcops spanner databases ddl describe orders --instance=main"},
	Format:   "value(format(\"{0};\n\"))",
	Action: readOnly(database.One(func(c *cli.Call, name resource.Name) error {
		client := database.Client(c, name)
		_, err := c.PrintList(client.Items(c, "statements", client.Listing(name.Child("ddl"), 0)))
		return err
	})),
}

func readOnly(action cli.Action) cli.Action {
	action.ReadOnly = true
	return action
}
