package images

import (
	"cmp"
	"errors"
	"net/url"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/machine"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	sourceDisk = fields.Other{Collection: "disks", Scope: resource.Zonal, Zone: cli.Name("source-disk-zone", "ZONE", "Zone of that disk")}

	diskFlag         = sourceDisk.Flag("source-disk", "Copy this disk")
	diskProjectFlag  = cli.Name("source-disk-project", "PROJECT", "Project of that disk")
	imageFlag        = cli.Value("source-image", "IMAGE", "Copy this image", machine.ParseImage)
	familyFlag       = cli.Value("source-image-family", "FAMILY", "Copy the newest image of this family", machine.ParseImage)
	imageProjectFlag = cli.Name("source-image-project", "PROJECT", "Project of that image or family")
	snapshotFlag     = fields.Snapshot.Flag("source-snapshot", "Copy this snapshot")
	archiveFlag      = cli.Name("source-uri", "URL", "Unpack this archive in Cloud Storage")
	forceFlag        = cli.Bool("force", "Copy a disk that a running instance uses")

	imageFields = fields.Fields{
		fields.Description, fields.Labels, fields.StorageLocation,
		fields.Text("family", "family", "FAMILY", "The family that it joins"),
		fields.List("licenses", "licenses", "URL", "Its licences"),
		fields.Word("architecture", "architecture", "The processors that it runs on", "ARM64", "X86_64"),
		fields.Of("guestOsFeatures", cli.Strings("guest-os-features", "FEATURE", "What its system supports, such as GVNIC"), func(features []string) resource.Resource {
			return fields.Objects("type")(strings.Fields(strings.ToUpper(strings.Join(features, " "))))
		}),
	}
)

var create = &cli.Command{
	Name:     "create",
	Summary:  "Make an image",
	Examples: []string{"gcops compute images create app-v3 --family=app --source-disk=spare --source-disk-zone=us-central1-a"},
	Flags: cli.Flags{
		cli.ExactlyOne(diskFlag, imageFlag, familyFlag, snapshotFlag, archiveFlag), sourceDisk.Places(), diskProjectFlag, imageProjectFlag,
		imageFields.Flags(), forceFlag,
	},
	Check: func(c *cli.Call) error {
		switch {
		case cli.Flags{sourceDisk.Zone, diskProjectFlag}.Given(c) && !diskFlag.Given(c):
			return errors.New("--source-disk-zone and --source-disk-project need --source-disk")
		case imageProjectFlag.Given(c) && !cli.Flags{imageFlag, familyFlag}.Given(c):
			return errors.New("--source-image-project needs --source-image or --source-image-family")
		default:
			return nil
		}
	},
	Format: table,
	Action: kind.Create(func(c *cli.Call, ref resource.Ref) (compute.Change, error) {
		field, link, err := source(c, ref)
		if err != nil {
			return compute.Change{}, err
		}
		body, err := imageFields.Fill(c, ref, resource.Empty.WithText("sourceType", "RAW").With(field, link))
		change := compute.Insertion(ref, body)
		change.Query = fields.Switches(c, "forceCreate", forceFlag)
		return change, err
	}),
}

func source(c *cli.Call, ref resource.Ref) (field string, link resource.Resource, err error) {
	switch {
	case diskFlag.Given(c):
		ref.Project = cmp.Or(diskProjectFlag.Get(c), ref.Project)
		link, err = sourceDisk.Link(c, ref, diskFlag.Get(c))
		return "sourceDisk", link, err
	case snapshotFlag.Given(c):
		link, err = fields.Snapshot.Link(c, ref, snapshotFlag.Get(c))
		return "sourceSnapshot", link, err
	case archiveFlag.Given(c):
		return "rawDisk.source", resource.String(archiveURL(c)), nil
	default:
		image := machine.Image{Name: imageFlag.Get(c), Family: familyFlag.Get(c), Project: imageProjectFlag.Get(c)}
		found, err := c.Compute.Client.Get(c, image.Path(ref.Project, false))
		return "sourceImage", found.Part("selfLink"), err
	}
}

func archiveURL(c *cli.Call) string {
	place, isShort := strings.CutPrefix(archiveFlag.Get(c), "gs://")
	if !isShort {
		return place
	}
	bucket, object, _ := strings.Cut(place, "/")
	return c.Storage.Endpoint + "b/" + bucket + "/o/" + url.PathEscape(object)
}
