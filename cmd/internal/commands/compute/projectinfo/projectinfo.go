// Package projectinfo declares `gcops compute project-info`.
package projectinfo

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/metadata"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// Group is `gcops compute project-info`.
var Group = &cli.Command{
	Name:     "project-info",
	Summary:  "Work with what a project's instances share",
	Commands: []*cli.Command{describe, addMetadata, removeMetadata, update},
}

var describe = &cli.Command{
	Name:     "describe",
	Summary:  "Show a project's metadata, quotas and defaults",
	Examples: []string{"gcops compute project-info describe --format='value(defaultServiceAccount)'"},
	Action: cli.Describe(func(c *cli.Call) (resource.Resource, error) {
		project, err := c.Project(c)
		if err != nil {
			return "", err
		}
		return c.Compute.Get(c, resource.Ref{Project: project})
	}),
}

var addMetadata = &cli.Command{
	Name:     "add-metadata",
	Summary:  "Add metadata to a project, or change its values",
	Details:  "Other entries stay, even those that someone else writes at the same moment.",
	Examples: []string{"gcops compute project-info add-metadata --metadata=enable-oslogin=TRUE"},
	Flags:    metadata.Flags,
	Check:    metadata.CheckAddition,
	Format:   "none",
	Action:   annotating(metadata.Addition),
}

var removeMetadata = &cli.Command{
	Name:     "remove-metadata",
	Summary:  "Remove metadata from a project",
	Examples: []string{"gcops compute project-info remove-metadata --keys=owner"},
	Flags:    metadata.RemovalFlags,
	Check:    metadata.CheckRemoval,
	Format:   "none",
	Action:   annotating(metadata.Removal),
}

var (
	networkTier = fields.Fields{fields.Word("networkTier", "default-network-tier", "The tier of new addresses", "PREMIUM", "STANDARD")}
	armorTier   = fields.Fields{fields.Word("cloudArmorTier", "cloud-armor-tier", "The tier of Cloud Armor", "CA_STANDARD", "CA_ENTERPRISE_PAYGO", "CA_ENTERPRISE_ANNUAL")}
)

var update = &cli.Command{
	Name:     "update",
	Summary:  "Change a project's tiers",
	Examples: []string{"gcops compute project-info update --default-network-tier=STANDARD"},
	Flags:    cli.Flags{networkTier.Flags(), armorTier.Flags()},
	Check:    fields.NeedSome(networkTier.Flags(), armorTier.Flags()),
	Format:   "none",
	Action: changing(func(c *cli.Call, project resource.Ref) error {
		if err := networkTier.Send(c, project, "setDefaultNetworkTier"); err != nil {
			return err
		}
		return armorTier.Send(c, project, "setCloudArmorTier")
	}),
}

func annotating(prepare func(*cli.Call) (func(compute.Entries), error)) cli.Action {
	return changing(func(c *cli.Call, project resource.Ref) error {
		edit, err := prepare(c)
		if err == nil {
			_, err = c.Compute.Annotate(c, project, compute.ProjectMetadata, edit)
		}
		return err
	})
}

func changing(change func(*cli.Call, resource.Ref) error) cli.Action {
	return cli.Action{Run: func(c *cli.Call) error {
		project, err := c.Project(c)
		if err != nil {
			return err
		}
		return shape.UpdateAll(c, []resource.Ref{{Project: project}}, change)
	}}
}
