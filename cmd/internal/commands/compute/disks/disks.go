// Package disks declares the commands that make and change disks.
package disks

import (
	"errors"
	"path"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/kinds"
	"github.com/gcops/gcops/cmd/internal/commands/compute/machine"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// Commands join those of `gcops compute disks`.
var Commands = []*cli.Command{create, resize, snapshot}

var (
	sizeFlag     = cli.Value("size", "SIZE", "The size, such as 200GB", fields.Gigabytes)
	typeFlag     = machine.DiskType.Flag("type", "Its type, such as pd-balanced (default pd-standard)")
	replicasFlag = cli.Value("replica-zones", "ZONE,ZONE", "The zones of a regional disk", fields.AtLeastOne(cli.NotEmpty))

	diskFields = fields.Fields{
		fields.Description, fields.Labels, fields.Of("sizeGb", sizeFlag, resource.String), machine.DiskType.Field("type", typeFlag),
		fields.Of("provisionedIops", cli.Int("provisioned-iops", 1, "Its operations a second"), fields.Long),
		fields.Of("provisionedThroughput", cli.Int("provisioned-throughput", 1, "Its megabytes a second"), fields.Long),
		fields.Other{Collection: "resourcePolicies", Scope: resource.Regional}.List("resourcePolicies", "resource-policies", "Its snapshot schedules"),
	}
)

var create = &cli.Command{
	Name:     "create",
	Summary:  "Make disks",
	Examples: []string{"gcops compute disks create data --zone=us-central1-a --size=200GB --type=pd-balanced"},
	Flags:    cli.Flags{diskFields.Flags(), machine.SourceFlags, replicasFlag},
	Check:    machine.CheckSource,
	Format:   "table(name, zone.basename(), sizeGb, type.basename(), status)",
	Action:   kinds.Disk.Create(insertion).With(cli.OneOrMore("NAME")),
}

func insertion(c *cli.Call, ref resource.Ref) (compute.Change, error) {
	if regional := ref.Location.Scope == resource.Regional; regional != replicasFlag.Given(c) {
		return compute.Change{}, errors.New("--region and --replica-zones go together")
	}
	body, err := machine.Source(c, ref)
	if err != nil {
		return compute.Change{}, err
	}
	usual := map[string]int{"": 500, "pd-standard": 500, "pd-balanced": 100, "pd-ssd": 100, "pd-extreme": 1000, "hyperdisk-extreme": 1000, "hyperdisk-throughput": 2048}
	if size := usual[typeFlag.Get(c)]; size != 0 && body == resource.Empty {
		body = body.With("sizeGb", fields.Long(size))
	}
	for _, zone := range replicasFlag.Get(c) {
		body = body.WithText("replicaZones.-1", c.Compute.Link(resource.Ref{Project: ref.Project, Collection: "zones", Name: path.Base(zone)}))
	}
	body, err = diskFields.Fill(c, ref, body)
	return compute.Insertion(ref, body), err
}

var resize = &cli.Command{
	Name:     "resize",
	Summary:  "Make disks larger",
	Examples: []string{"gcops compute disks resize spare --zone=us-central1-a --size=200GB --quiet"},
	Flags:    cli.Flags{cli.ExactlyOne(sizeFlag)},
	Action: kinds.Disk.Many(func(c *cli.Call, refs []resource.Ref) error {
		if err := c.Confirm("A disk cannot be made smaller again.", cli.GoAhead); err != nil {
			return err
		}
		return shape.MakeAll(c, "Updated", refs, func(c *cli.Call, ref resource.Ref) (compute.Change, error) {
			return compute.Change{Target: ref, Verb: "resize", Body: resource.Empty.WithText("sizeGb", sizeFlag.Get(c))}, nil
		})
	}),
}
