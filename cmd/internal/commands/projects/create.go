package projects

import (
	"errors"
	"net/http"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/services"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

var (
	folderFlag       = cli.Name("folder", "NUMBER", "Folder to put it in")
	organizationFlag = cli.Name("organization", "NUMBER", "Organization to put it in")
	cloudAPIsFlag    = cli.Bool("enable-cloud-apis", "Turn on cloudapis.googleapis.com (the default)")

	fields = shape.Fields{
		shape.SetsText("name", cli.Name("name", "NAME", "The name that people see (default the ID)")),
		shape.Sets("labels", shape.Labels("labels", "Labels to give it"), shape.Object),
		shape.Sets("parent", folderFlag, parent("folder")),
		shape.Sets("parent", organizationFlag, parent("organization")),
	}
)

func parent(sort string) func(string) resource.Resource {
	return func(id string) resource.Resource {
		return resource.Empty.WithText("type", sort).WithText("id", resource.Name(id).ID())
	}
}

var create = &cli.Command{
	Name:     "create",
	Summary:  "Make a project",
	Examples: []string{"gcops projects create new-shop --folder=2000 --no-enable-cloud-apis"},
	Flags:    cli.Flags{fields.Flags(), cloudAPIsFlag},
	Format:   "none",
	Check: func(c *cli.Call) error {
		if folderFlag.Given(c) && organizationFlag.Given(c) {
			return cli.Rejected(errors.New("give at most one of --folder, --organization"))
		}
		return nil
	},
	Action: kind.One(func(c *cli.Call, name resource.Name) error {
		client := kind.Client(c, name)
		project := fields.Into(c, resource.Empty.WithText("projectId", name.ID()).WithText("name", name.ID()))
		ended, err := client.Apply(c, client.Create(name, client.Write(http.MethodPost, name.Collection(), project), project))
		if err != nil {
			return err
		}
		c.Changed("Created", string(name))
		if enable, given := cloudAPIsFlag.Lookup(c); enable || !given {
			usage := c.Client(services.API)
			if _, err := usage.Apply(c, service.Repeatable(usage.Post(name.Child("services", "cloudapis.googleapis.com"), "enable", resource.Empty))); err != nil {
				return err
			}
		}
		return c.PrintOne(ended.Part("response"))
	}),
}
