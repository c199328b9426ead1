package sql

import (
	"net/http"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

var (
	database       = inInstance("databases", "Database")
	databaseFields = shape.Fields{
		shape.SetsText("charset", cli.Name("charset", "CHARSET", "Its character set")),
		shape.SetsText("collation", cli.Name("collation", "COLLATION", "How its text is ordered")),
	}
)

// identified starts the body of something in an instance.
func identified(name resource.Name) resource.Resource {
	return resource.Empty.WithText("name", name.ID()).WithText("instance", name.In("instances")).WithText("project", name.In("projects"))
}

// deleting is the shape of a command that deletes something in an instance.
func deleting(kind shape.Kind) cli.Action {
	return kind.One(func(c *cli.Call, name resource.Name) error {
		if err := shape.ConfirmDeletion(c, []resource.Name{name}); err != nil {
			return err
		}
		on := instanceOf(c, name)
		return change(c, "Deleted", name, on.InTurn(on.Delete(name, on.Request(http.MethodDelete, name))), nil)
	}).With(cli.One("NAME"), shape.AsyncFlag)
}

var databases = &cli.Command{Name: "databases", Summary: "Work with an instance's databases", Commands: []*cli.Command{
	{
		Name:     "create",
		Summary:  "Make a database",
		Examples: []string{"gcops sql databases create stock --instance=shop"},
		Flags:    cli.Flags{databaseFields.Flags(), shape.AsyncFlag},
		Action: database.One(func(c *cli.Call, name resource.Name) error {
			on, wanted := instanceOf(c, name), databaseFields.Into(c, identified(name))
			request := on.Write(http.MethodPost, name.Collection(), wanted.WithText("kind", "sql#database"))
			return change(c, "Created", name, on.InTurn(on.Create(name, request, identified(name))), func() (resource.Resource, error) { return wanted, nil })
		}),
	},
	{
		Name:     "delete",
		Summary:  "Delete a database with its data",
		Examples: []string{"gcops sql databases delete orders --instance=shop --quiet"},
		Format:   "none",
		Action:   deleting(database),
	},
	{
		Name:     "describe",
		Summary:  "Show a database",
		Examples: []string{"gcops sql databases describe orders --instance=shop"},
		Action:   database.Describe(),
	},
	{
		Name:     "list",
		Summary:  "List an instance's databases",
		Examples: []string{"gcops sql databases list --instance=shop"},
		Format:   "table(name, charset, collation)",
		Action:   database.ListWith(unpaged),
	},
	{
		Name:     "patch",
		Summary:  "Change a database's character set or collation",
		Examples: []string{"gcops sql databases patch orders --instance=shop --collation=C"},
		Flags:    cli.Flags{cli.AtLeastOne(databaseFields.Flags()...)},
		Format:   `table(new:format="default")`,
		Action: database.One(func(c *cli.Call, name resource.Name) error {
			on := instanceOf(c, name)
			old, err := on.Get(c, name)
			if err != nil {
				return err
			}
			planned := on.InTurn(service.Repeatable(on.Write(http.MethodPatch, name, databaseFields.Into(c, identified(name)))))
			return change(c, "Updated", name, planned, oldAndNew(c, name, &old))
		}),
	},
}}

// unpaged lists a collection whose method takes no page size.
func unpaged(c *cli.Call, collection resource.Name) resource.Stream {
	client := instance.Client(c, collection)
	return client.Items(c, "items", client.Listing(collection, 0))
}

// oldAndNew is the result of a patch.
func oldAndNew(c *cli.Call, name resource.Name, old *resource.Resource) func() (resource.Resource, error) {
	return func() (resource.Resource, error) {
		current, err := instanceOf(c, name).Get(c, name)
		if err != nil {
			return "", err
		}
		return resource.Empty.With("new", current).With("old", *old), nil
	}
}
