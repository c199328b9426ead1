package instances

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"strconv"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/machine"
	"github.com/gcops/gcops/cmd/internal/commands/compute/metadata"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	updateLabelsFlag = cli.Map("update-labels", "Add these labels, or change their values").Merging(cli.Joined)
	removeLabelsFlag = cli.Strings("remove-labels", "KEY", "Remove these labels").Merging(cli.Joined)
	clearLabelsFlag  = cli.Bool("clear-labels", "Remove all labels first")
	labelFlags       = cli.Flags{updateLabelsFlag, cli.AtMostOne(removeLabelsFlag, clearLabelsFlag)}
	protectionFlag   = cli.Bool("deletion-protection", "Refuse to delete it")
)

// settings are the parts of an instance that each have a method of their own.
var settings = []struct {
	method, verb string
	fields       fields.Fields
}{
	{http.MethodPost, "setMinCpuPlatform", fields.Fields{fields.Text("minCpuPlatform", "min-cpu-platform", "PLATFORM", "The oldest processor that it may get")}},
	{http.MethodPatch, "updateShieldedInstanceConfig", machine.Shield("")},
	{http.MethodPatch, "updateDisplayDevice", fields.Fields{fields.Switch("enableDisplay", "enable-display-device", "Give it a virtual display")}},
}

func updateFlags() cli.Flags {
	flags := cli.Flags{labelFlags, protectionFlag}
	for _, setting := range settings {
		flags = append(flags, setting.fields.Flags())
	}
	return flags
}

var update = &cli.Command{
	Name:     "update",
	Summary:  "Change an instance's labels and options",
	Details:  "Each kind of option is a change of its own. Those that need a stopped instance come first, and a failure stops the rest.",
	Examples: []string{"gcops compute instances update web-1 --zone=us-central1-a --update-labels=env=staging --deletion-protection"},
	Flags:    updateFlags(),
	Check:    fields.NeedSome(updateFlags()),
	Format:   "none",
	Action:   shape.Instance.Many(func(c *cli.Call, refs []resource.Ref) error { return updateInstance(c, refs[0]) }).With(cli.One("NAME")),
}

func updateInstance(c *cli.Call, ref resource.Ref) error {
	for _, setting := range settings {
		body, err := setting.fields.Fill(c, ref, resource.Empty)
		if err == nil && body != resource.Empty {
			err = c.Compute.Apply(c, compute.Change{Target: ref, Method: setting.method, Verb: setting.verb, Body: body})
		}
		if err != nil {
			return err
		}
	}
	if protected, given := protectionFlag.Lookup(c); given {
		query := url.Values{"deletionProtection": {strconv.FormatBool(protected)}}
		if err := c.Compute.Apply(c, compute.Change{Target: ref, Verb: "setDeletionProtection", Query: query}); err != nil {
			return err
		}
	}
	if labelFlags.Given(c) {
		if _, err := c.Compute.Annotate(c, ref, compute.Labels, func(labels compute.Entries) { relabel(c, labels) }); err != nil {
			return err
		}
	}
	return shape.ShowChanged(c, "Updated", ref)
}

func relabel(c *cli.Call, labels compute.Entries) {
	if clearLabelsFlag.Get(c) {
		clear(labels)
	}
	maps.Copy(labels, metadata.EntriesOf(updateLabelsFlag.Get(c)))
	for _, key := range removeLabelsFlag.Get(c) {
		delete(labels, key)
	}
}

var setMachineType = &cli.Command{
	Name:     "set-machine-type",
	Summary:  "Change the machine type of a stopped instance",
	Examples: []string{"gcops compute instances set-machine-type batch-1 --zone=europe-west1-b --machine-type=n2-standard-4"},
	Flags:    machine.TypeFlags,
	Check:    func(c *cli.Call) error { return cmp.Or(fields.NeedSome(machine.TypeFlags)(c), machine.CheckType(c)) },
	Format:   "none",
	Action: shape.Instance.Change(func(c *cli.Call, ref resource.Ref) (compute.Change, error) {
		link, err := machine.Type(c, machine.Place{Ref: ref})
		return compute.Change{Target: ref, Verb: "setMachineType", Body: resource.Empty.With("machineType", link)}, err
	}),
}

var setServiceAccount = &cli.Command{
	Name:     "set-service-account",
	Summary:  "Change the account or the scopes of a stopped instance",
	Examples: []string{"gcops compute instances set-service-account batch-1 --zone=europe-west1-b --scopes=cloud-platform"},
	Flags:    machine.AccountFlags,
	Check: func(c *cli.Call) error {
		return cmp.Or(fields.NeedSome(machine.AccountFlags)(c), machine.CheckAccount(c))
	},
	Format: "none",
	Action: shape.Instance.Change(func(c *cli.Call, ref resource.Ref) (compute.Change, error) {
		instance, err := c.Compute.Get(c, ref)
		return compute.Change{Target: ref, Verb: "setServiceAccount", Body: machine.Account(c, instance.Part("serviceAccounts.0"))}, err
	}),
}
