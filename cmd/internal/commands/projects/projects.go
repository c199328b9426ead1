// Package projects declares `gcops projects`.
package projects

import (
	"net/http"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/resourcemanager"
	"github.com/gcops/gcops/ops/rest"
)

// Group is `gcops projects`.
var Group = &cli.Command{
	Name:     "projects",
	Summary:  "Work with projects and their IAM policies",
	Commands: append(kind.Policy("a project", iam.Posted).WithMask().Commands("projects %s demo"), create, remove, describe, list, undelete, update),
}

var kind = shape.Kind{
	Service: resourcemanager.Projects, Type: "Project", Template: "projects/{project}",
	NameOf: func(project resource.Resource) resource.Name {
		return resource.Join("projects", project.Text("projectId"))
	},
}

var describe = &cli.Command{
	Name:     "describe",
	Summary:  "Show a project",
	Examples: []string{"gcops projects describe demo --format='value(projectNumber)'"},
	Action:   kind.Describe(),
}

var remove = &cli.Command{
	Name:     "delete",
	Summary:  "Shut a project down. It can be brought back for 30 days",
	Examples: []string{"gcops projects delete archive --quiet"},
	Format:   "none",
	Action: kind.One(func(c *cli.Call, name resource.Name) error {
		if err := shape.ConfirmDeletion(c, []resource.Name{name}); err != nil {
			return err
		}
		if err := moveTo(c, "DELETE_REQUESTED", "Deleted", name, kind.Client(c, name).Request(http.MethodDelete, name)); err != nil {
			return err
		}
		return c.PrintOne(resource.List(idOf(name)))
	}),
}

var undelete = &cli.Command{
	Name:     "undelete",
	Summary:  "Bring back a project that was shut down",
	Examples: []string{"gcops projects undelete retired"},
	Format:   "none",
	Action: kind.One(func(c *cli.Call, name resource.Name) error {
		if err := moveTo(c, "ACTIVE", "Restored", name, kind.Client(c, name).Post(name, "undelete", resource.Empty)); err != nil {
			return err
		}
		return c.PrintOne(idOf(name))
	}),
}

func moveTo(c *cli.Call, state, verb string, name resource.Name, request rest.Request) error {
	_, err := kind.Make(c, verb, name, kind.Client(c, name).Reach(name, request, resource.Empty.WithText("lifecycleState", state)))
	return err
}

func idOf(name resource.Name) resource.Resource {
	return resource.Empty.WithText("projectId", name.ID())
}

var renameFlag = cli.Name("name", "NAME", "The name that people see").Required()

var update = &cli.Command{
	Name:     "update",
	Summary:  "Rename a project",
	Examples: []string{"gcops projects update archive --name='The archive'"},
	Flags:    cli.Flags{renameFlag},
	Format:   "none",
	Action: kind.One(func(c *cli.Call, name resource.Name) error {
		client := kind.Client(c, name)
		return kind.MakeAndPrint(c, "Updated", name, client.Edit(name, func(project resource.Resource) (rest.Request, error) {
			return client.Write(http.MethodPut, name, project.WithText("name", renameFlag.Get(c))), nil
		}))
	}),
}
