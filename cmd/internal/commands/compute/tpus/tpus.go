// Package tpus declares the commands of `gcops compute tpus` that the catalog cannot supply.
package tpus

import (
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

var node = shape.Kind{
	Service: &service.Service{Name: "tpu", Path: "v2"}, Type: "Node", Template: "projects/{project}/locations/{zone}/nodes/{node}",
	Parts: []shape.Part{{Variable: "zone", Flags: []*cli.Typed[string]{cli.Name("zone", "ZONE", "Zone to list, or - for all")}, Properties: []config.Property{config.Zone}}},
}

// Group is `gcops compute tpus`.
var Group = &cli.Command{Name: "tpus", Summary: "Work with TPUs", Commands: []*cli.Command{{Name: "tpu-vm", Summary: "Work with TPU VMs", Commands: []*cli.Command{{
	Name:     "list",
	Summary:  "List a zone's TPU VMs",
	Examples: []string{"gcops compute tpus tpu-vm list --zone=us-central2-b"},
	Format: `table(name.basename(), name.segment(-3):label=ZONE, acceleratorType.basename():label=ACCELERATOR_TYPE, acceleratorConfig.type.basename():label=TYPE,
		acceleratorConfig.topology.basename():label=TOPOLOGY, networkConfig.network.basename():label=NETWORK, cidrBlock:label=RANGE, state:label=STATUS)`,
	Action: node.ListWith(machines),
}}}}}

// machines leaves out the nodes of the older architecture, which share the collection.
func machines(c *cli.Call, collection resource.Name) resource.Stream {
	return func(yield func(resource.Resource, error) bool) {
		client := node.Client(c, collection)
		for row, err := range client.Items(c, "nodes", client.Listing(collection, c.PageSize())) {
			version := row.Text("apiVersion")
			if !strings.HasPrefix(version, "V1") && version != "API_VERSION_UNSPECIFIED" && !yield(row, err) {
				return
			}
		}
	}
}
