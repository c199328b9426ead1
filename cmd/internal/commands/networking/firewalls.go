package networking

import (
	"net/http"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/service"
)

var (
	organizationFlag = cli.Name("organization", "NUMBER", "Its organization, if it is not a project's")
	asyncFlag        = cli.Bool("async", "Return once the deletion has started (the default; --no-async waits)")

	zone = shape.Part{Variable: "zone", Flags: []*cli.Typed[string]{cli.Name("zone", "ZONE", "Its zone"), cli.Name("location", "ZONE", "The same as --zone")}}

	association = shape.Kind{
		Service: security, Parts: []shape.Part{zone},
		Template: "projects/{project}/locations/{zone}/firewallEndpointAssociations/{association}",
	}
	projectsEndpoint      = shape.Kind{Service: security, Parts: []shape.Part{zone}, Template: "projects/{project}/locations/{zone}/firewallEndpoints/{endpoint}"}
	organizationsEndpoint = shape.Kind{
		Service: security, Parts: []shape.Part{zone, {Variable: "organization", Flags: []*cli.Typed[string]{organizationFlag}}},
		Template: "organizations/{organization}/locations/{zone}/firewallEndpoints/{endpoint}",
	}
)

var associations = &cli.Command{Name: "firewall-endpoint-associations", Summary: "Work with the ties between firewall endpoints and networks", Commands: []*cli.Command{{
	Name:     "delete",
	Summary:  "Delete an association",
	Examples: []string{"gcops network-security firewall-endpoint-associations delete shop --zone=us-central1-a --no-async"},
	Action:   deletion(association.Flags(), func(*cli.Call) shape.Kind { return association }),
}}}

var endpoints = &cli.Command{Name: "firewall-endpoints", Summary: "Work with firewall endpoints", Commands: []*cli.Command{{
	Name:     "delete",
	Summary:  "Delete a firewall endpoint",
	Examples: []string{"gcops network-security firewall-endpoints delete edge --zone=us-central1-a --organization=1000"},
	Action: deletion(organizationsEndpoint.Flags(), func(c *cli.Call) shape.Kind {
		if organizationFlag.Given(c) || strings.Contains(c.Args[0], "organizations/") {
			return organizationsEndpoint
		}
		return projectsEndpoint
	}),
}}}

// deletion asks nothing and by default waits for nothing, as in gcloud.
func deletion(flags cli.Flags, kindOf func(*cli.Call) shape.Kind) cli.Action {
	return cli.Action{Args: cli.One("NAME"), Flags: append(flags, asyncFlag), Run: func(c *cli.Call) error {
		name, err := kindOf(c).Resolve(c, c.Args[0])
		if err != nil {
			return err
		}
		client := c.Client(security)
		request := client.Request(http.MethodDelete, name)
		request.Deduplicated = true
		started, err := client.Start(c, service.Once(request))
		if err != nil {
			return err
		}
		if async, given := asyncFlag.Lookup(c); async || !given {
			return c.PrintOne(started)
		}
		if _, err := client.Waiter().Wait(c, started); err != nil {
			return err
		}
		c.Changed("Deleted", string(name))
		return shape.PrintNothing(c)
	}}
}
