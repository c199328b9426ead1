// Package instances declares `gcops compute instances`.
package instances

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
)

// Group is `gcops compute instances`.
var Group = &cli.Command{
	Name:    "instances",
	Summary: "Work with virtual machines",
	Commands: []*cli.Command{
		list, describe, start, stop, reset, suspend, resume, deleteInstances,
		addTags, removeTags, addLabels, removeLabels, addMetadata, removeMetadata,
		create, createWithContainer, update, attachDisk, detachDisk, setMachineType, setServiceAccount, serialOutput,
	},
}

const table = `table(name, zone.basename(), machineType.machine_type().basename(), scheduling.preemptible.yesno(yes=true, no=''),
	networkInterfaces.internal_ip():label=INTERNAL_IP, external_ip():label=EXTERNAL_IP, status)`

var list = &cli.Command{
	Name:    "list",
	Summary: "List a project's instances",
	Examples: []string{
		"gcops compute instances list",
		"gcops compute instances list --filter=labels.role=web --format='value(name,zone)'",
	},
	Format: table,
	Action: shape.Instance.List(),
}

var describe = &cli.Command{
	Name:    "describe",
	Summary: "Show an instance",
	Details: "With no zone given or configured, a command run at a terminal looks for the instance in every zone.",
	Examples: []string{
		"gcops compute instances describe web-1 --zone=us-central1-a",
		"gcops compute instances describe web-1 --zone=us-central1-a --format='value(status)'",
	},
	Action: shape.Instance.Describe(),
}
