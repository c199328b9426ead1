// Package endpointgroups declares the commands that make and change network endpoint groups.
package endpointgroups

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/kinds"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// Commands join those of `gcops compute network-endpoint-groups`.
var Commands = []*cli.Command{create, update}

var (
	typeFlag = cli.Choice("network-endpoint-type", "What its endpoints are (default GCE_VM_IP_PORT)", "GCE_VM_IP_PORT", "GCE_VM_IP", "NON_GCP_PRIVATE_IP_PORT",
		"GCE_VM_IP_PORTMAP", "SERVERLESS", "PRIVATE_SERVICE_CONNECT", "INTERNET_IP_PORT", "INTERNET_FQDN_PORT")

	groupFields = fields.Fields{
		fields.Network.Field("network", fields.Network.Flag("network", "Its network")),
		fields.Subnet.Field("subnetwork", fields.Subnet.Flag("subnet", "Its subnet")),
		fields.Number("defaultPort", "default-port", "The port of an endpoint that names none"),
		fields.Text("cloudRun.service", "cloud-run-service", "NAME", "The Cloud Run service"),
		fields.Text("cloudRun.tag", "cloud-run-tag", "TAG", "The tag of its revision"),
		fields.Text("cloudRun.urlMask", "cloud-run-url-mask", "MASK", "How a URL names the service"),
		fields.Clear("appEngine", "app-engine-app", "The whole App Engine app", resource.Empty),
		fields.Text("appEngine.service", "app-engine-service", "NAME", "The App Engine service"),
		fields.Text("appEngine.version", "app-engine-version", "NAME", "Its version"),
		fields.Text("appEngine.urlMask", "app-engine-url-mask", "MASK", "How a URL names the service and version"),
		fields.Text("cloudFunction.function", "cloud-function-name", "NAME", "The function"),
		fields.Text("cloudFunction.urlMask", "cloud-function-url-mask", "MASK", "How a URL names the function"),
		fields.Text("pscTargetService", "psc-target-service", "SERVICE", "The target of Private Service Connect"),
		fields.Number("pscData.producerPort", "producer-port", "The target's port"),
	}
)

var create = &cli.Command{
	Name:     "create",
	Summary:  "Make a network endpoint group",
	Examples: []string{"gcops compute network-endpoint-groups create shop --region=us-central1 --network-endpoint-type=serverless --cloud-run-service=shop"},
	Flags:    cli.Flags{typeFlag, groupFields.Flags()},
	Format:   "none",
	Action: kinds.EndpointGroup.Naming(func(c *cli.Call, refs []resource.Ref) error {
		ref, endpointType := refs[0], cmp.Or(typeFlag.Get(c), "GCE_VM_IP_PORT")
		if scopes := scopesOf(endpointType); !slices.Contains(scopes, ref.Location.Scope) {
			return fmt.Errorf("a group of the type %s belongs in %v, not in %s", endpointType, scopes, ref.Location)
		}
		body, err := groupFields.Fill(c, ref, resource.Empty.WithText("networkEndpointType", endpointType))
		if err == nil {
			err = c.Compute.Apply(c, compute.Insertion(ref, body))
		}
		if err != nil {
			return err
		}
		return shape.ShowChanged(c, "Created", ref)
	}),
}

func scopesOf(endpointType string) []resource.Scope {
	switch endpointType {
	case "INTERNET_IP_PORT", "INTERNET_FQDN_PORT":
		return []resource.Scope{resource.Global, resource.Regional}
	case "GCE_VM_IP_PORTMAP", "SERVERLESS", "PRIVATE_SERVICE_CONNECT":
		return []resource.Scope{resource.Regional}
	default:
		return []resource.Scope{resource.Zonal}
	}
}

var (
	endpointKeys = fields.Keys{
		"instance": cli.NotEmpty, "ip": cli.NotEmpty, "ipv6": cli.NotEmpty, "fqdn": cli.NotEmpty, "port": fields.Digits, "client-destination-port": fields.Digits,
	}
	added   = fields.Fields{fields.Of("networkEndpoints", endpointKeys.Flag("add-endpoint", "Add an endpoint"), endpoints)}
	removed = fields.Fields{fields.Of("networkEndpoints", endpointKeys.Flag("remove-endpoint", "Remove an endpoint"), endpoints)}
)

func endpoints(all []fields.Settings) resource.Resource {
	list := make([]resource.Resource, len(all))
	for i, given := range all {
		list[i] = given.Onto(resource.Empty, map[string]string{"instance": "instance", "ip": "ipAddress", "ipv6": "ipv6Address", "fqdn": "fqdn"})
		if given.Has("port") {
			list[i] = list[i].With("port", resource.Resource(given["port"]))
		}
		if given.Has("client-destination-port") {
			list[i] = list[i].With("clientDestinationPort", resource.Resource(given["client-destination-port"]))
		}
	}
	return resource.List(list...)
}

var update = &cli.Command{
	Name:     "update",
	Summary:  "Add endpoints to a group, or remove some",
	Examples: []string{"gcops compute network-endpoint-groups update pods --zone=us-central1-a --add-endpoint=instance=app,port=8080"},
	Flags:    cli.Flags{cli.ExactlyOne(added.Flags(), removed.Flags())},
	Format:   "none",
	Action: kinds.EndpointGroup.Many(func(c *cli.Call, refs []resource.Ref) error {
		// Only one of the two is given, and so sent.
		if err := errors.Join(added.Send(c, refs[0], "attachNetworkEndpoints"), removed.Send(c, refs[0], "detachNetworkEndpoints")); err != nil {
			return err
		}
		return shape.ShowChanged(c, "Updated", refs[0])
	}).With(cli.One("NAME")),
}
