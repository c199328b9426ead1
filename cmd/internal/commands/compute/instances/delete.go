package instances

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// diskClass picks some of an instance's disks.
type diskClass string

const (
	allDisks  diskClass = "all"
	bootDisks diskClass = "boot"
	dataDisks diskClass = "data"
)

func (class diskClass) has(disk resource.Resource) bool {
	return class == allDisks || disk.Get("boot").Bool() == (class == bootDisks)
}

var (
	deleteDisksFlag = cli.Choice("delete-disks", "Delete these disks too, whatever their auto-delete setting", allDisks, bootDisks, dataDisks)
	keepDisksFlag   = cli.Choice("keep-disks", "Keep these disks, whatever their auto-delete setting", allDisks, bootDisks, dataDisks)
)

var deleteInstances = &cli.Command{
	Name:    "delete",
	Summary: "Delete instances",
	Details: "Disks that are set to auto-delete go with their instance.",
	Examples: []string{
		"gcops compute instances delete web-1 web-2 --zone=us-central1-a --quiet",
		"gcops compute instances delete vm-db --zone=asia-east1-a --keep-disks=all --quiet",
	},
	Flags:  cli.Flags{cli.AtMostOne(deleteDisksFlag, keepDisksFlag), abruptFlag},
	Format: "none",
	Action: shape.Instance.Many(func(c *cli.Call, refs []resource.Ref) error {
		var notes []string
		if keepDisksFlag.Get(c) != allDisks {
			notes = append(notes, "Disks that are set to auto-delete go too, unless --keep-disks names them.")
		}
		if err := shape.ConfirmDeletion(c, refs, notes...); err != nil {
			return err
		}
		if class := cmp.Or(deleteDisksFlag.Get(c), keepDisksFlag.Get(c)); class != "" {
			if err := setAutoDelete(c, refs, class, deleteDisksFlag.Given(c)); err != nil {
				return fmt.Errorf("no instance was deleted: %w", err)
			}
		}
		return shape.DeleteAll(c, refs, applying(compute.DeleteInstance))
	}),
}

type attachment struct {
	instance resource.Ref
	disk     resource.Resource
}

// setAutoDelete settles the fate of a class of disks on all instances. It asks before it dooms any.
func setAutoDelete(c *cli.Call, instances []resource.Ref, class diskClass, autoDelete bool) error {
	found, err := cli.Each(instances, func(ref resource.Ref) (differing []attachment, err error) {
		instance, err := c.Compute.Get(c, ref)
		for disk := range instance.Items("disks") {
			if class.has(disk) && disk.Get("autoDelete").Bool() != autoDelete {
				differing = append(differing, attachment{ref, disk})
			}
		}
		return differing, err
	})
	if err != nil {
		return err
	}
	differing := slices.Concat(found...)
	if autoDelete && len(differing) > 0 {
		lines := []string{"These disks are not set to auto-delete, and --delete-disks will delete them:"}
		for _, attached := range differing {
			lines = append(lines, " - "+attached.disk.Text("source"))
		}
		if err := c.Confirm(strings.Join(lines, "\n"), cli.GoAhead); err != nil {
			return err
		}
	}
	_, err = cli.Each(differing, func(attached attachment) (attachment, error) {
		return attached, c.Compute.SetDiskAutoDelete(c, attached.instance, attached.disk.Text("deviceName"), autoDelete)
	})
	return err
}
