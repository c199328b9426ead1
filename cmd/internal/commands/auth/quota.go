package auth

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
)

var setQuotaProject = &cli.Command{
	Name:     "set-quota-project",
	Summary:  "Name the project whose quota a person's Application Default Credentials use",
	Details:  "It changes gcloud's application_default_credentials.json, which Terraform and Google's libraries read.",
	Examples: []string{"gcops auth application-default set-quota-project demo"},
	Format:   "none",
	Action: cli.Action{
		Args:  cli.One("PROJECT"),
		Check: func(c *cli.Call) error { return config.Project.Check(c.Args[0]) },
		Run: func(c *cli.Call) error {
			file, err := c.Identity.SetDefaultQuotaProject(c, c.Args[0])
			if err != nil {
				return err
			}
			c.Changed("Set the quota project in", file)
			_, err = c.PrintList(resource.Each())
			return err
		},
	},
}
