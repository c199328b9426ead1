package networks

import (
	"cmp"
	"fmt"
	"net/http"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var peerings = &cli.Command{Name: "peerings", Summary: "Work with the peerings between networks", Commands: []*cli.Command{
	createPeering, updatePeering, listPeerings, listRoutes,
	ending("delete", "Remove a peering", "removePeering", "none"),
	ending("request-delete", "Agree to remove a peering that needs both sides' consent", "requestRemovePeering", ""),
	ending("cancel-request-delete", "Withdraw that agreement", "cancelRequestRemovePeering", ""),
}}

var (
	ownerFlag       = fields.Network.Flag("network", "The network that has the peering").Required()
	peerFlag        = fields.Network.Flag("peer-network", "The other network").Required()
	peerProjectFlag = cli.Name("peer-project", "PROJECT", "The project of the other network")
	regionFlag      = cli.Name("region", "REGION", "The region whose routes to list").Required()
	directionFlag   = cli.Choice("direction", "Whether to list the routes from the peer or those to it", "INCOMING", "OUTGOING").Required()

	peeringFields = fields.Fields{
		fields.Switch("exportCustomRoutes", "export-custom-routes", "Send custom routes to the peer"),
		fields.Switch("importCustomRoutes", "import-custom-routes", "Take custom routes from the peer"),
		fields.Switch("exportSubnetRoutesWithPublicIp", "export-subnet-routes-with-public-ip", "Send the routes of subnets with public addresses"),
		fields.Switch("importSubnetRoutesWithPublicIp", "import-subnet-routes-with-public-ip", "Take the routes of subnets with public addresses"),
		fields.Word("stackType", "stack-type", "Its versions of IP", "IPV4_ONLY", "IPV4_IPV6"),
		fields.Word("updateStrategy", "update-strategy", "Whether a change needs both sides", "INDEPENDENT", "CONSENSUS"),
	}
)

// changingPeering is the shape of a command that sends one of a network's methods. Each touches only the named peering.
func changingPeering(verb string, body func(c *cli.Call, network resource.Ref, named resource.Resource) (resource.Resource, error)) cli.Action {
	return cli.Action{Args: cli.One("NAME"), Flags: cli.Flags{ownerFlag}, Run: func(c *cli.Call) error {
		network, err := fields.Network.InProject(c, ownerFlag.Get(c))
		if err != nil {
			return err
		}
		return shape.MakeAll(c, "Updated", []resource.Ref{network}, func(c *cli.Call, network resource.Ref) (compute.Change, error) {
			built, err := body(c, network, resource.Empty.WithText("name", c.Args[0]))
			change := compute.Change{Target: network, Verb: verb, Body: built}
			if verb == "updatePeering" {
				change.Method = http.MethodPatch
			}
			return change, err
		})
	}}
}

func withSettings(c *cli.Call, network resource.Ref, peering resource.Resource) (resource.Resource, error) {
	peering, err := peeringFields.Fill(c, network, peering)
	return resource.Empty.With("networkPeering", peering), err
}

var createPeering = &cli.Command{
	Name:     "create",
	Summary:  "Peer a network with another",
	Details:  "Traffic flows once the other network has a peering back.",
	Examples: []string{"gcops compute networks peerings create to-shop --network=default --peer-network=shop"},
	Flags:    cli.Flags{peerFlag, peerProjectFlag, peeringFields.Flags(), shape.AsyncFlag},
	Action: changingPeering("addPeering", func(c *cli.Call, network resource.Ref, named resource.Resource) (resource.Resource, error) {
		peer, err := fields.Network.Link(c, resource.Ref{Project: cmp.Or(peerProjectFlag.Get(c), network.Project)}, peerFlag.Get(c))
		if err != nil {
			return "", err
		}
		return withSettings(c, network, named.With("network", peer).With("exchangeSubnetRoutes", "true"))
	}),
}

var updatePeering = &cli.Command{
	Name:     "update",
	Summary:  "Change a peering",
	Examples: []string{"gcops compute networks peerings update to-sql --network=shop --export-custom-routes"},
	Flags:    peeringFields.Flags(),
	Check:    fields.NeedSome(peeringFields.Flags()),
	Action:   changingPeering("updatePeering", withSettings),
}

func ending(name, summary, verb, format string) *cli.Command {
	return &cli.Command{
		Name: name, Summary: summary, Format: format,
		Examples: []string{"gcops compute networks peerings " + name + " to-sql --network=shop"},
		Action: changingPeering(verb, func(_ *cli.Call, _ resource.Ref, named resource.Resource) (resource.Resource, error) {
			return named, nil
		}),
	}
}

var listPeerings = &cli.Command{
	Name:     "list",
	Summary:  "List the peerings of a project's networks",
	Details:  "Each row is a network, with its peerings in a list.",
	Examples: []string{"gcops compute networks peerings list --network=shop"},
	Flags:    cli.Flags{onlyFlag},
	Format: `table(peerings:format="table(name, source_network.basename():label=NETWORK, network.map().scope(projects).segment(0):label=PEER_PROJECT,
		network.basename():label=PEER_NETWORK, stackType, peerMtu, importCustomRoutes, exportCustomRoutes, updateStrategy, state, stateDetails)")`,
	Action: cli.List(func(c *cli.Call) resource.Stream {
		project, err := c.Project(c)
		if err != nil {
			return resource.Failed(err)
		}
		all := c.Compute.List(c, compute.Query{Project: project, Collection: "networks", Locations: []resource.Location{{Scope: resource.Global}}, PageSize: c.PageSize()})
		peered := resource.Keep(all, func(network resource.Resource) bool {
			return network.Get("peerings.0").Exists() && isOf(network.Text("selfLink"), onlyFlag.Get(c))
		})
		return resource.Amend(peered, func(network resource.Resource) resource.Resource {
			for i := range network.Get("peerings.#").Int() {
				network = network.With(fmt.Sprintf("peerings.%d.source_network", i), network.Part("selfLink"))
			}
			return network
		})
	}),
}

var listRoutes = &cli.Command{
	Name:     "list-routes",
	Summary:  "List the routes that a peering exchanges",
	Examples: []string{"gcops compute networks peerings list-routes to-sql --network=shop --region=us-central1 --direction=INCOMING"},
	Flags:    cli.Flags{ownerFlag, regionFlag, directionFlag},
	Format:   "table(dest_range, type, next_hop_region, priority, status)",
	Action: cli.List(func(c *cli.Call) resource.Stream {
		network, err := fields.Network.InProject(c, ownerFlag.Get(c))
		if err != nil {
			return resource.Failed(err)
		}
		request := c.Compute.Listing(network.Path("listPeeringRoutes"), min(c.PageSize(), 500)).
			With("peeringName", c.Args[0]).With("region", regionFlag.Get(c)).With("direction", directionFlag.Get(c))
		verdicts := map[bool]string{true: "accepted", false: "rejected by config"}
		if directionFlag.Get(c) == "OUTGOING" {
			verdicts = map[bool]string{true: "accepted by peer", false: "rejected by peer config"}
		}
		return resource.Amend(c.Compute.Items(c, "items", request), func(route resource.Resource) resource.Resource {
			return route.WithText("status", verdicts[route.Get("imported").Bool()])
		})
	}).With(cli.One("NAME")),
}
