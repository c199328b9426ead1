// Package templates declares `gcops compute instance-templates`.
package templates

import (
	"cmp"
	"errors"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/machine"
	"github.com/gcops/gcops/cmd/internal/commands/compute/metadata"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// Group is `gcops compute instance-templates`.
var Group = &cli.Command{Name: "instance-templates", Summary: "Work with instance templates", Commands: []*cli.Command{create}}

var (
	placeFlag  = cli.Name("instance-template-region", "REGION", "Keep the template in this region (default global)")
	regionFlag = cli.Name("region", "REGION", "Region of the subnet")
	template   = fields.Other{Collection: "instanceTemplates", Scope: resource.Global, Region: placeFlag}
	tags       = fields.Fields{fields.Map("resourceManagerTags", "resource-manager-tags", "The tags to bind to each instance")}

	original     = fields.Other{Collection: compute.Instances, Scope: resource.Zonal, Zone: cli.Name("source-instance-zone", "ZONE", "Zone of that instance")}
	originalFlag = original.Flag("source-instance", "Copy this instance, in place of the flags that describe one")
	copiedFlag   = fields.Keys{
		"device-name": cli.NotEmpty, "auto-delete": fields.Truth, "custom-image": cli.NotEmpty,
		"instantiate-from": cli.OneOf("ATTACH_READ_ONLY", "BLANK", "CUSTOM_IMAGE", "DO_NOT_INCLUDE", "SOURCE_IMAGE", "SOURCE_IMAGE_FAMILY"),
	}.Flag("configure-disk", "What becomes of one of that instance's disks", "device-name")

	own = fields.Fields{
		fields.Description, original.Field("sourceInstance", originalFlag), fields.Of("sourceInstanceParams.diskConfigs", copiedFlag, diskConfigs),
		fields.Of("region", placeFlag, resource.String),
	}
	describing = cli.Flags{machine.Flags, tags.Flags(), regionFlag}
)

var create = &cli.Command{
	Name:     "create",
	Summary:  "Make an instance template",
	Examples: []string{"gcops compute instance-templates create web-v9 --machine-type=e2-small --region=us-central1 --subnet=nodes --no-address"},
	Flags:    cli.Flags{describing, own.Flags()},
	Format:   "table(name, properties.machineType.machine_type(), properties.scheduling.preemptible.yesno(yes=true, no=''), creationTimestamp)",
	Action:   cli.Action{Args: cli.One("NAME"), Check: check, Run: run},
}

func check(c *cli.Call) error {
	switch {
	case copiedFlag.Given(c) && !originalFlag.Given(c):
		return errors.New("--configure-disk has no effect without --source-instance; leave it out, or use --create-disk")
	case originalFlag.Given(c) && describing.Given(c):
		return errors.New("--source-instance copies all of an instance; leave out the flags that describe one")
	}
	_, err := template.Parse(c.Args[0])
	return cmp.Or(err, machine.Check(c))
}

func run(c *cli.Call) error {
	ref, err := template.InProject(c, c.Args[0])
	if err != nil {
		return err
	}
	return shape.MakeAll(c, "Created", []resource.Ref{ref}, func(c *cli.Call, ref resource.Ref) (compute.Change, error) {
		body, err := own.Fill(c, ref, resource.Empty)
		if err == nil && !originalFlag.Given(c) {
			body, err = withProperties(c, ref, body)
		}
		return compute.Insertion(ref, body), err
	})
}

func withProperties(c *cli.Call, ref resource.Ref, body resource.Resource) (resource.Resource, error) {
	entries, err := metadata.Given(c)
	if err != nil {
		return "", err
	}
	properties, err := machine.Describe(c, machine.Place{Ref: ref, Region: regionFlag}, entries)
	if err != nil {
		return "", err
	}
	properties, err = tags.Fill(c, ref, properties)
	return body.With("properties", properties), err
}

func diskConfigs(disks []fields.Settings) resource.Resource {
	configs := make([]resource.Resource, len(disks))
	for i, given := range disks {
		configs[i] = given.Onto(resource.Empty, map[string]string{"device-name": "deviceName", "instantiate-from": "instantiateFrom", "custom-image": "customImage"})
		if given.Has("auto-delete") {
			configs[i] = configs[i].With("autoDelete", resource.Resource(given["auto-delete"]))
		}
	}
	return resource.List(configs...)
}
