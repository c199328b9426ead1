// Package machine has the flags that describe a new virtual machine, for an instance and for a template alike.
package machine

import (
	"cmp"
	"errors"
	"path"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/metadata"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// Place is the instance or the template that is being described.
type Place struct {
	resource.Ref
	Inherits bool               // a template supplies whatever no flag is about
	Image    resource.Name      // to boot from when no flag names one; Debian when empty
	Region   *cli.Typed[string] // the flag that says where a template's subnets are
}

func (p Place) isTemplate() bool { return p.Collection != compute.Instances }

// local is a link to something in the instance's zone or region. A template is in none, and has the bare name.
func (p Place) local(c *cli.Call, other fields.Other, name string) (resource.Resource, error) {
	if p.isTemplate() {
		return resource.String(path.Base(name)), nil
	}
	return other.Link(c, p.Ref, name)
}

var (
	accelerator    = fields.Other{Collection: "acceleratorTypes", Scope: resource.Zonal}
	resourcePolicy = fields.Other{Collection: "resourcePolicies", Scope: resource.Regional}

	acceleratorFlag = fields.Keys{"type": accelerator.Parse, "count": fields.Digits}.Flag("accelerator", "GPUs to attach", "type")
	policiesFlag    = cli.Value("resource-policies", "NAME,...", "Its resource policies", fields.AtLeastOne(resourcePolicy.Parse))
	affinityFlag    = cli.Choice("reservation-affinity", "Which reservations it may use", "any", "none", "specific")
	reservationFlag = cli.Name("reservation", "NAME", "The reservation, for a specific affinity")
)

// Shield are the options of a Shielded VM, at their paths below prefix.
func Shield(prefix string) fields.Fields {
	return fields.Fields{
		fields.Switch(prefix+"enableSecureBoot", "shielded-secure-boot", "Boot only signed software"),
		fields.Switch(prefix+"enableVtpm", "shielded-vtpm", "Give it a virtual TPM"),
		fields.Switch(prefix+"enableIntegrityMonitoring", "shielded-integrity-monitoring", "Check each boot against a baseline"),
	}
}

var plain = append(fields.Fields{
	fields.Labels,
	fields.List("tags.items", "tags", "TAG", "Its network tags"),
	fields.Switch("canIpForward", "can-ip-forward", "Let it pass on packets for other addresses"),
	fields.Text("minCpuPlatform", "min-cpu-platform", "PLATFORM", "The oldest processor that it may get"),
	fields.Switch("advancedMachineFeatures.enableNestedVirtualization", "enable-nested-virtualization", "Let it run virtual machines"),
	fields.Number("advancedMachineFeatures.threadsPerCore", "threads-per-core", "1 turns simultaneous multithreading off"),
	fields.Number("advancedMachineFeatures.visibleCoreCount", "visible-core-count", "How many cores the guest sees"),
	fields.Of("reservationAffinity.consumeReservationType", affinityFlag, func(word string) resource.Resource {
		return resource.String(map[string]string{"any": "ANY", "none": "NO", "specific": "SPECIFIC"}[word] + "_RESERVATION")
	}),
}, Shield("shieldedInstanceConfig.")...)

var scheduling = fields.Fields{
	fields.Switch("preemptible", "preemptible", "Let Google stop it at any time, for a lower price"),
	fields.Switch("automaticRestart", "restart-on-failure", "Start it again after a failure of its host (default true)"),
	fields.Word("onHostMaintenance", "maintenance-policy", "What maintenance of its host does to it", "MIGRATE", "TERMINATE"),
	fields.Word("provisioningModel", "provisioning-model", "How it is paid for", "STANDARD", "SPOT", "FLEX_START", "RESERVATION_BOUND"),
	fields.Word("instanceTerminationAction", "instance-termination-action", "What preemption or the end of its time does to it", "STOP", "DELETE"),
	fields.Of("maxRunDuration.seconds", cli.Duration("max-run-duration", "How long it may run"), func(span time.Duration) resource.Resource {
		return fields.Long(int(span.Seconds()))
	}),
}

// Flags describe a machine.
var Flags = cli.Flags{
	TypeFlags, diskFlags, networkFlags, AccountFlags, metadata.Flags, plain.Flags(), scheduling.Flags(), acceleratorFlag, policiesFlag, reservationFlag,
}

// Check finds the flags that do not go together.
func Check(c *cli.Call) error {
	if specific := affinityFlag.Get(c) == "specific"; specific != reservationFlag.Given(c) {
		return errors.New("--reservation and --reservation-affinity=specific go together")
	}
	return cmp.Or(CheckType(c), checkDisks(c), checkNetwork(c), CheckAccount(c))
}

// part is one field that takes several flags to build. It is "" where it is left out.
type part struct {
	path  string
	flags cli.Flag
	build func(*cli.Call, Place) (resource.Resource, error)
}

// Describe builds an instance, or a template's properties.
func Describe(c *cli.Call, p Place, entries compute.Entries) (resource.Resource, error) {
	body := resource.Empty
	if !p.Inherits {
		body = body.With("canIpForward", "false")
	}
	for _, part := range []part{
		{"machineType", TypeFlags, Type}, {"disks", diskFlags, disks}, {"networkInterfaces", networkFlags, interfaces},
		{"serviceAccounts", AccountFlags, serviceAccounts}, {"scheduling", scheduling.Flags(), schedule},
		{"guestAccelerators", acceleratorFlag, accelerators}, {"resourcePolicies", policiesFlag, policies},
	} {
		if p.Inherits && !(cli.Flags{part.flags}).Given(c) {
			continue
		}
		value, err := part.build(c, p)
		if err != nil {
			return "", err
		}
		if value != resource.List() || p.Inherits {
			body = body.With(part.path, value)
		}
	}
	if name, given := reservationFlag.Lookup(c); given {
		body = body.WithText("reservationAffinity.key", "compute.googleapis.com/reservation-name").With("reservationAffinity.values", resource.Strings(name))
	}
	if len(entries) > 0 || !p.Inherits {
		encoded, err := entries.AsMetadata()
		if err != nil {
			return "", err
		}
		body = body.With("metadata", encoded)
	}
	return plain.Fill(c, p.Ref, body)
}

func schedule(c *cli.Call, p Place) (resource.Resource, error) {
	body, err := scheduling.Fill(c, p.Ref, resource.Empty.With("automaticRestart", "true"))
	if body.Get("preemptible").Bool() || body.Text("provisioningModel") == "SPOT" {
		body = body.With("preemptible", "true").With("automaticRestart", "false")
	}
	return body, err
}

func accelerators(c *cli.Call, p Place) (resource.Resource, error) {
	return listOf(acceleratorFlag.Get(c), func(given fields.Settings) (resource.Resource, error) {
		link, err := p.local(c, accelerator, given["type"])
		return resource.Empty.With("acceleratorType", link).With("acceleratorCount", resource.Resource(cmp.Or(given["count"], "1"))), err
	})
}

func policies(c *cli.Call, p Place) (resource.Resource, error) {
	return listOf(policiesFlag.Get(c), func(name string) (resource.Resource, error) { return p.local(c, resourcePolicy, name) })
}

func listOf[T any](items []T, build func(T) (resource.Resource, error)) (resource.Resource, error) {
	built := make([]resource.Resource, len(items))
	for i, item := range items {
		var err error
		if built[i], err = build(item); err != nil {
			return "", err
		}
	}
	return resource.List(built...), nil
}
