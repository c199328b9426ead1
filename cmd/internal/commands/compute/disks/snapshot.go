package disks

import (
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/kinds"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	namesFlag = cli.Value("snapshot-names", "NAME,...", "A name for each disk's snapshot (default random)", fields.AtLeastOne(cli.NotEmpty))
	flushFlag = cli.Bool("guest-flush", "Have the guest settle its writes first")

	snapshotFields = fields.Fields{
		fields.Description, fields.Labels, fields.StorageLocation,
		fields.Text("chainName", "chain-name", "NAME", "The chain of snapshots that it joins"),
	}
)

var snapshot = &cli.Command{
	Name:     "snapshot",
	Summary:  "Take a snapshot of each disk",
	Examples: []string{"gcops compute disks snapshot spare --zone=us-central1-a --snapshot-names=before-upgrade"},
	Flags:    cli.Flags{namesFlag, snapshotFields.Flags(), flushFlag, shape.AsyncFlag},
	Check: func(c *cli.Call) error {
		if names, given := namesFlag.Lookup(c); given && (len(names) != len(c.Args) || len(slices.Compact(slices.Sorted(slices.Values(names)))) != len(names)) {
			return errors.New("--snapshot-names needs a name of its own for each disk")
		}
		return nil
	},
	Format: "none",
	Action: kinds.Disk.Many(takeSnapshots),
}

func takeSnapshots(c *cli.Call, disks []resource.Ref) error {
	if len(disks) != len(c.Args) {
		return errors.New("a disk is named twice")
	}
	snapshots := make([]resource.Ref, len(disks))
	for i, disk := range disks {
		snapshots[i] = resource.Ref{Project: disk.Project, Location: resource.Location{Scope: resource.Global}, Collection: "snapshots", Name: "snapshot-" + uuid.NewString()}
		if names, given := namesFlag.Lookup(c); given {
			snapshots[i].Name = names[i]
		}
	}
	return shape.MakeAll(c, "Created", snapshots, func(c *cli.Call, ref resource.Ref) (compute.Change, error) {
		body, err := snapshotFields.Fill(c, ref, resource.Empty.WithText("name", ref.Name))
		return compute.Change{Target: disks[slices.Index(snapshots, ref)], Verb: "createSnapshot", Body: body, Query: fields.Switches(c, "guestFlush", flushFlag)}, err
	})
}
