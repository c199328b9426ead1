package instances

import (
	"cmp"
	"net/url"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/machine"
	"github.com/gcops/gcops/cmd/internal/commands/compute/metadata"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	template     = fields.Other{Collection: "instanceTemplates", Scope: resource.Global}
	templateFlag = template.Flag("source-instance-template", "Take whatever no flag says from this template")

	ownFields = fields.Fields{
		fields.Description,
		fields.Text("hostname", "hostname", "NAME", "Its full host name"),
		fields.Switch("deletionProtection", "deletion-protection", "Refuse to delete it"),
		fields.Switch("displayDevice.enableDisplay", "enable-display-device", "Give it a virtual display"),
		fields.Map("params.resourceManagerTags", "resource-manager-tags", "The tags to bind to it"),
	}
	createFlags = cli.Flags{machine.Flags, ownFields.Flags(), templateFlag}
)

var create = &cli.Command{
	Name:    "create",
	Summary: "Make instances and start them",
	Details: "With no flags, an instance is an n1-standard-1 that runs Debian 12, on the network default and with an external address.",
	Examples: []string{
		"gcops compute instances create web-9 --zone=us-central1-a --machine-type=e2-small --image-family=debian-12 --image-project=debian-cloud --no-address",
	},
	Flags:  cli.Flags{createFlags, shape.AsyncFlag},
	Check:  checkCreate,
	Format: table,
	Action: creating(),
}

func creating() cli.Action {
	action := shape.Instance.Naming(func(c *cli.Call, refs []resource.Ref) error {
		entries, err := metadata.Given(c)
		if err != nil {
			return err
		}
		return shape.MakeAll(c, "Created", refs, func(c *cli.Call, ref resource.Ref) (compute.Change, error) {
			return insertion(c, machine.Place{Ref: ref}, entries, func(body resource.Resource) resource.Resource { return body })
		})
	}).With(cli.OneOrMore("NAME"))
	action.Unasked = func(c *cli.Call) string {
		if shape.AsyncFlag.Get(c) {
			return "none"
		}
		return ""
	}
	return action
}

func checkCreate(c *cli.Call) error {
	if templateFlag.Given(c) {
		return cmp.Or(machine.Check(c), machine.CheckInherited(c))
	}
	return machine.Check(c)
}

func insertion(c *cli.Call, place machine.Place, entries compute.Entries, finish func(resource.Resource) resource.Resource) (compute.Change, error) {
	place.Inherits = templateFlag.Given(c)
	body, err := machine.Describe(c, place, entries)
	if err != nil {
		return compute.Change{}, err
	}
	if body, err = ownFields.Fill(c, place.Ref, body.With("deletionProtection", "false")); err != nil {
		return compute.Change{}, err
	}
	change := compute.Insertion(place.Ref, finish(body))
	if place.Inherits {
		source, err := template.Resolve(c, place.Ref, templateFlag.Get(c))
		change.Query = url.Values{"sourceInstanceTemplate": {c.Compute.Link(source)}}
		return change, err
	}
	return change, nil
}
