package machine

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/ops/resource"
)

// DiskType is how a disk's type is found.
var DiskType = fields.Other{Collection: "diskTypes"}

// Disk is how an existing disk is found, in the instance's zone or its region.
func Disk(regional bool) fields.Other {
	if regional {
		return fields.Other{Collection: "disks", Scope: resource.Regional}
	}
	return fields.Other{Collection: "disks", Scope: resource.Zonal}
}

// Mode is the API's word for ro or rw.
func Mode(word string) resource.Resource {
	if word == "ro" {
		return resource.String("READ_ONLY")
	}
	return resource.String("READ_WRITE")
}

var (
	parseMode      = cli.OneOf("ro", "rw")
	parseInterface = cli.OneOf("NVME", "SCSI")

	attachedFlag = fields.Keys{
		"name": Disk(false).Parse, "scope": cli.OneOf("zonal", "regional"),
		"boot": fields.Truth, "auto-delete": fields.Truth, "device-name": cli.NotEmpty, "mode": parseMode, "interface": parseInterface,
	}.Flag("disk", "Attach a disk that exists", "name")
	createdFlag = fields.Keys{
		"name": cli.NotEmpty, "description": cli.Text, "size": fields.Gigabytes, "type": DiskType.Parse,
		"image": ParseImage, "image-family": ParseImage, "image-project": cli.NotEmpty, "source-snapshot": fields.Snapshot.Parse,
		"provisioned-iops": fields.Digits, "provisioned-throughput": fields.Digits,
		"boot": fields.Truth, "auto-delete": fields.Truth, "device-name": cli.NotEmpty, "mode": parseMode, "interface": parseInterface,
	}.Flag("create-disk", "Make a disk and attach it")
	localFlag = fields.Keys{"device-name": cli.NotEmpty, "interface": parseInterface}.Flag("local-ssd", "Attach a local SSD")

	bootTypeFlag = DiskType.Flag("boot-disk-type", "The type of the boot disk, such as pd-balanced")
	boot         = fields.Fields{
		fields.Of("initializeParams.diskSizeGb", cli.Value("boot-disk-size", "SIZE", "The size of the boot disk", fields.Gigabytes), resource.String),
		fields.Of("initializeParams.provisionedIops", cli.Int("boot-disk-provisioned-iops", 1, "Its operations a second"), fields.Long),
		fields.Of("initializeParams.provisionedThroughput", cli.Int("boot-disk-provisioned-throughput", 1, "Its megabytes a second"), fields.Long),
		fields.Text("deviceName", "boot-disk-device-name", "NAME", "The guest's name for it"),
		fields.Word("interface", "boot-disk-interface", "How it is attached", "NVME", "SCSI"),
		fields.Switch("autoDelete", "boot-disk-auto-delete", "Delete it with the instance (default true)"),
	}
	bootFlags = cli.Flags{SourceFlags, bootTypeFlag, boot.Flags()}
	diskFlags = cli.Flags{bootFlags, attachedFlag, createdFlag, localFlag}
)

// NamedDisks are the settings of each --disk and --create-disk.
func NamedDisks(c *cli.Call) []fields.Settings {
	return slices.Concat(attachedFlag.Get(c), createdFlag.Get(c))
}

func bootDisks(c *cli.Call) int {
	return len(slices.DeleteFunc(NamedDisks(c), func(disk fields.Settings) bool { return disk["boot"] != "true" }))
}

// NamesBootSource tells whether a flag says what to boot from.
func NamesBootSource(c *cli.Call) bool { return sourceFlags.Given(c) || bootDisks(c) > 0 }

func checkDisks(c *cli.Call) error {
	for _, disk := range createdFlag.Get(c) {
		if disk.Has("image") && disk.Has("image-family") || disk.Has("source-snapshot") && disk["image"]+disk["image-family"] != "" {
			return errors.New("--create-disk takes only one of image, image-family and source-snapshot")
		}
	}
	switch count := bootDisks(c); {
	case count > 1:
		return errors.New("only one disk can have boot=yes")
	case count == 1 && bootFlags.Given(c):
		return errors.New("a disk has boot=yes, so the flags for an image and the --boot-disk flags would have no effect; leave them out")
	default:
		return CheckSource(c)
	}
}

// CheckInherited refuses the flags that gcloud ignores beside a template, or for which it puts Debian in place of the template's disks.
func CheckInherited(c *cli.Call) error {
	if replaced := bootDisks(c) > 0 || sourceFlags.Given(c) && bootTypeFlag.Given(c); diskFlags.Given(c) && !replaced {
		return errors.New("a flag about disks replaces all of the template's; to do that, give an image with --boot-disk-type, or a disk with boot=yes")
	}
	return nil
}

func disks(c *cli.Call, p Place) (resource.Resource, error) {
	var (
		all      []resource.Resource
		failures []error
	)
	add := func(disk resource.Resource, err error) {
		if failures = append(failures, err); disk.Get("boot").Bool() {
			all = slices.Insert(all, 0, disk)
		} else {
			all = append(all, disk)
		}
	}
	if bootDisks(c) == 0 {
		add(bootDisk(c, p))
	}
	for _, given := range attachedFlag.Get(c) {
		link, err := p.local(c, Disk(given["scope"] == "regional"), given["name"])
		add(attachment(given, false).With("source", link), err)
	}
	for _, given := range createdFlag.Get(c) {
		add(createdDisk(c, p, given))
	}
	for _, given := range localFlag.Get(c) {
		link, err := p.local(c, DiskType, "local-ssd")
		add(attachment(given, true).Without("boot").WithText("type", "SCRATCH").With("initializeParams.diskType", link), err)
	}
	return resource.List(all...), errors.Join(failures...)
}

func attachment(given fields.Settings, autoDelete bool) resource.Resource {
	disk := resource.Empty.WithText("type", "PERSISTENT").With("mode", Mode(given["mode"])).With("boot", resource.Scalar(given["boot"] == "true")).
		With("autoDelete", resource.Resource(cmp.Or(given["auto-delete"], strconv.FormatBool(autoDelete))))
	return given.Onto(disk, map[string]string{"device-name": "deviceName", "interface": "interface"})
}

func bootDisk(c *cli.Call, p Place) (resource.Resource, error) {
	parameters, err := Source(c, p.Ref)
	if parameters == resource.Empty && p.Image != "" {
		parameters = parameters.WithText("sourceImage", c.Compute.Client.Link(p.Image))
	} else if parameters == resource.Empty {
		parameters, err = source(c, p.Ref, Image{Family: "debian-12", Project: "debian-cloud"}, "")
	}
	if err == nil {
		parameters, err = withType(c, p, parameters, bootTypeFlag.Get(c))
	}
	if err != nil {
		return "", err
	}
	return boot.Fill(c, p.Ref, attachment(fields.Settings{"boot": "true"}, true).With("initializeParams", parameters))
}

func createdDisk(c *cli.Call, p Place, given fields.Settings) (resource.Resource, error) {
	// gcloud takes the newest image of a family here, whatever the zone has.
	image := Image{given["image"], given["image-family"], given["image-project"]}
	if image.Family != "" {
		image = Image{Name: string(image.Path(p.Project, false))}
	}
	parameters, err := source(c, p.Ref, image, given["source-snapshot"])
	if err == nil {
		parameters, err = withType(c, p, parameters, given["type"])
	}
	if err != nil {
		return "", err
	}
	parameters = given.Onto(parameters, map[string]string{
		"name": "diskName", "description": "description", "size": "diskSizeGb", "provisioned-iops": "provisionedIops", "provisioned-throughput": "provisionedThroughput",
	})
	return attachment(given, !p.isTemplate()).With("initializeParams", parameters), nil
}

func withType(c *cli.Call, p Place, parameters resource.Resource, name string) (resource.Resource, error) {
	if name == "" {
		return parameters, nil
	}
	link, err := p.local(c, DiskType, name)
	return parameters.With("diskType", link), err
}
