// Package resourcemanager declares `gcops resource-manager` and `gcops organizations`.
package resourcemanager

import (
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resourcemanager"
)

var (
	folder       = shape.Kind{Service: resourcemanager.Folders, Template: "folders/{folder}"}
	organization = shape.Kind{Service: resourcemanager.Projects, Template: "organizations/{organization}"}
)

// Group is `gcops resource-manager`.
var Group = &cli.Command{Name: "resource-manager", Summary: "Work with folders and tags", Commands: []*cli.Command{
	{
		Name: "folders", Summary: "Work with folders",
		Commands: folder.Policy("a folder", iam.Posted).WithMask().Commands("resource-manager folders %s 2000"),
	},
	{Name: "tags", Summary: "Work with tags", Commands: []*cli.Command{bindings}},
}}

// Organizations is `gcops organizations`.
var Organizations = &cli.Command{
	Name:    "organizations",
	Summary: "Work with organizations",
	Commands: shape.Policy{Noun: "an organization", Args: cli.One("NUMBER_OR_DOMAIN"), Masked: true, Holder: func(c *cli.Call) (iam.Holder, error) {
		client := c.Client(resourcemanager.Projects)
		name, err := organization.Resolve(c, c.Args[0])
		if err == nil && strings.Contains(name.ID(), ".") {
			name, err = resourcemanager.OrganizationOf(c, client, name.ID())
		}
		return iam.Of(client, name, iam.Posted), err
	}}.Commands("organizations %s 1000"),
}
