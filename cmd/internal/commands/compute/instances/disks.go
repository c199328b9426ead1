package instances

import (
	"fmt"
	"net/url"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/machine"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	diskFlag       = machine.Disk(false).Flag("disk", "The disk")
	diskScopeFlag  = cli.Choice("disk-scope", "Whether the disk is in the instance's zone or its region (default zonal)", "zonal", "regional")
	deviceNameFlag = cli.Name("device-name", "NAME", "The guest's name for the disk")
	forceFlag      = cli.Bool("force-attach", "Take a regional disk from the instance that has it")

	attachFields = fields.Fields{
		fields.Of("deviceName", deviceNameFlag, resource.String),
		fields.Of("mode", cli.Choice("mode", "Whether it is read-only (default rw)", "ro", "rw"), machine.Mode),
		fields.Switch("boot", "boot", "Boot from it"),
		fields.Word("interface", "interface", "How it is attached", "NVME", "SCSI"),
	}
)

func namedDisk(c *cli.Call, instance resource.Ref) (resource.Ref, error) {
	return machine.Disk(diskScopeFlag.Get(c) == "regional").Resolve(c, instance, diskFlag.Get(c))
}

var attachDisk = &cli.Command{
	Name:     "attach-disk",
	Summary:  "Attach a disk to an instance",
	Examples: []string{"gcops compute instances attach-disk web-1 --zone=us-central1-a --disk=spare --device-name=data"},
	Flags:    cli.Flags{cli.ExactlyOne(diskFlag), diskScopeFlag, attachFields.Flags(), forceFlag},
	Format:   "none",
	Action: shape.Instance.Change(func(c *cli.Call, ref resource.Ref) (compute.Change, error) {
		disk, err := namedDisk(c, ref)
		if err != nil {
			return compute.Change{}, err
		}
		body := resource.Empty.WithText("source", c.Compute.Link(disk)).WithText("type", "PERSISTENT").With("mode", machine.Mode("rw"))
		body, err = attachFields.Fill(c, ref, body)
		return compute.Change{Target: ref, Verb: "attachDisk", Body: body, Query: fields.Switches(c, "forceAttach", forceFlag)}, err
	}),
}

var detachDisk = &cli.Command{
	Name:     "detach-disk",
	Summary:  "Detach a disk from an instance",
	Details:  "Unmount it in the guest first.",
	Examples: []string{"gcops compute instances detach-disk app --zone=us-central1-a --disk=logs"},
	Flags:    cli.Flags{cli.ExactlyOne(diskFlag, deviceNameFlag), diskScopeFlag},
	Format:   "none",
	Action: shape.Instance.Change(func(c *cli.Call, ref resource.Ref) (compute.Change, error) {
		device, err := deviceOf(c, ref)
		return compute.Change{Target: ref, Verb: "detachDisk", Query: url.Values{"deviceName": {device}}}, err
	}),
}

func deviceOf(c *cli.Call, ref resource.Ref) (string, error) {
	if device, given := deviceNameFlag.Lookup(c); given {
		return device, nil
	}
	wanted, err := namedDisk(c, ref)
	if err != nil {
		return "", err
	}
	instance, err := c.Compute.Get(c, ref)
	if err != nil {
		return "", err
	}
	for disk := range instance.Items("disks") {
		if source, _ := resource.ParseURL(disk.Text("source")); source == wanted {
			return disk.Text("deviceName"), nil
		}
	}
	return "", fmt.Errorf("%s is not attached to %s", wanted, ref.Name)
}
