package managed

import (
	"cmp"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
)

// template takes a global template's name, or any template's URL.
var template = shape.ComputeKind{Collection: compute.Templates, Scopes: []resource.Scope{resource.Global, resource.Regional}}

var templateFlag = cli.Name("template", "TEMPLATE", "Name of a global instance template, or the URL of any").Required()

var setInstanceTemplate = &cli.Command{
	Name:     "set-instance-template",
	Summary:  "Set the template from which a managed group creates instances",
	Details:  "It ends any canary. Running instances change only if the group's update policy is proactive.",
	Examples: []string{"gcops compute instance-groups managed set-instance-template shop --zone=us-west4-a --template=shop-v2"},
	Flags:    cli.Flags{templateFlag},
	Action: shape.Manager.Update(func(c *cli.Call, manager resource.Ref) error {
		ref, err := resolveTemplate(c, manager, templateFlag.Get(c))
		if err != nil {
			return err
		}
		return c.Compute.SetInstanceTemplate(c, manager, ref)
	}).With(cli.One("NAME")),
}

// resolveTemplate looks for a plain name in the configured project, as gcloud does, or else in the group's.
// The group's --zone and --region say nothing about a template.
func resolveTemplate(c *cli.Call, manager resource.Ref, name string) (resource.Ref, error) {
	if resource.IsURL(name) {
		return template.Resolve(c, name)
	}
	project := cmp.Or(c.Config.Get(config.Project), manager.Project)
	return resource.Ref{Project: project, Location: resource.Location{Scope: resource.Global}, Collection: compute.Templates, Name: name}, nil
}
