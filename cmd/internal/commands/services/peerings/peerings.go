// Package peerings declares `gcops services vpc-peerings`.
package peerings

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/resourcemanager"
	"github.com/gcops/gcops/ops/service"
)

// Group is `gcops services vpc-peerings`.
var Group = &cli.Command{
	Name:    "vpc-peerings",
	Summary: "Connect a network privately to a service",
	Commands: []*cli.Command{
		connect, remove, list, operations, update, getControls,
		setControls("enable", "Send a connection's traffic to Google's APIs through VPC Service Controls"),
		setControls("disable", "Stop sending a connection's traffic through VPC Service Controls"),
	},
}

var api = &service.Service{Name: "servicenetworking", Path: "v1"}

var (
	networkFlag = cli.Name("network", "NETWORK", "The network's name").Required()
	serviceFlag = cli.Name("service", "SERVICE", "The service that is connected (default servicenetworking.googleapis.com)")
	rangesFlag  = cli.Value("ranges", "NAME,...", "All of the reserved ranges that the service may use", cli.ListOf(cli.NotEmpty)).Required()
	forceFlag   = cli.Bool("force", "Allow a range to be taken away")
)

// connection is that between one network and one service.
type connection struct {
	*service.Client
	service, network resource.Name
}

func connectionOf(c *cli.Call, defaultService string) (connection, error) {
	project, err := c.Project(c)
	if err != nil {
		return connection{}, err
	}
	number, err := resourcemanager.ProjectNumber(c, c.Client(resourcemanager.Projects), project)
	return connection{
		Client:  c.Client(api),
		service: resource.Join("services", cmp.Or(serviceFlag.Get(c), defaultService)),
		network: resource.Join("projects", number, "global", "networks", networkFlag.Get(c)),
	}, err
}

const googleServices = "servicenetworking.googleapis.com"

func (n connection) list(ctx context.Context) resource.Stream {
	return n.Items(ctx, "connections", n.Listing(n.service.Child("connections"), 0).With("network", string(n.network)))
}

func (n connection) with(ranges []string) resource.Resource {
	return resource.Empty.WithText("network", string(n.network)).With("reservedPeeringRanges", resource.Strings(ranges...))
}

func (n connection) consumer() resource.Resource {
	return resource.Empty.WithText("consumerNetwork", string(n.network))
}

// landedIf looks for a lost change among the network's connections.
func (n connection) landedIf(change service.Change, made func([]resource.Resource) bool) service.Change {
	change.Landed = func(ctx context.Context) (resource.Resource, error) {
		if present, err := resource.Collect(n.list(ctx)); err != nil || !made(present) {
			return "", err
		}
		return resource.Empty, nil
	}
	return change
}

func checkNetwork(c *cli.Call) error {
	if !resource.IsID(networkFlag.Get(c)) {
		return cli.Rejected(fmt.Errorf("--network takes a name, and %q is a path; name its project with --project", networkFlag.Get(c)))
	}
	return nil
}

func changing(verb string, plan func(*cli.Call, connection) service.Change) cli.Action {
	return cli.Action{Flags: cli.Flags{networkFlag, serviceFlag, shape.AsyncFlag}, Check: checkNetwork, Run: func(c *cli.Call) error {
		n, err := connectionOf(c, googleServices)
		if err != nil {
			return err
		}
		if _, err := (shape.Kind{Service: api, Lasting: true}).Make(c, verb, n.network, plan(c, n)); err != nil {
			return err
		}
		return shape.PrintNothing(c)
	}}
}

var connect = &cli.Command{
	Name:     "connect",
	Summary:  "Connect a network to a service",
	Examples: []string{"gcops services vpc-peerings connect --network=default --ranges=sql"},
	Flags:    cli.Flags{rangesFlag},
	Format:   "none",
	Action: changing("Connected", func(c *cli.Call, n connection) service.Change {
		wanted := n.with(rangesFlag.Get(c))
		return n.landedIf(service.Once(n.Write(http.MethodPost, n.service.Child("connections"), wanted)), func(present []resource.Resource) bool {
			return slices.ContainsFunc(present, func(each resource.Resource) bool { return each.Holds(wanted) })
		})
	}),
}

var update = &cli.Command{
	Name:     "update",
	Summary:  "Replace a connection's ranges",
	Examples: []string{"gcops services vpc-peerings update --network=shop --ranges=sql,redis"},
	Flags:    cli.Flags{rangesFlag, forceFlag},
	Format:   "none",
	Action: changing("Updated", func(c *cli.Call, n connection) service.Change {
		request := n.Write(http.MethodPatch, n.service.Child("connections", "-"), n.with(rangesFlag.Get(c)))
		return service.Repeatable(request.With("force", strconv.FormatBool(forceFlag.Get(c))))
	}),
}

var remove = &cli.Command{
	Name:     "delete",
	Summary:  "Disconnect a network from a service",
	Examples: []string{"gcops services vpc-peerings delete --network=shop"},
	Format:   "none",
	Action: changing("Disconnected", func(_ *cli.Call, n connection) service.Change {
		request := n.Write(http.MethodPost, n.service.Child("connections", "-"), n.consumer())
		return n.landedIf(service.Once(request), func(present []resource.Resource) bool { return len(present) == 0 })
	}),
}

var list = &cli.Command{
	Name:     "list",
	Summary:  "List a network's connections, to every service unless one is named",
	Examples: []string{"gcops services vpc-peerings list --network=shop"},
	Type:     api.Type("Connection"),
	Action: cli.Action{Flags: cli.Flags{networkFlag, serviceFlag}, Check: checkNetwork, ReadOnly: true, Run: func(c *cli.Call) error {
		n, err := connectionOf(c, "-")
		if err == nil {
			_, err = c.PrintList(n.list(c))
		}
		return err
	}},
}

func setControls(verb, summary string) *cli.Command {
	name := verb + "-vpc-service-controls"
	return &cli.Command{
		Name: name, Summary: summary, Format: "none",
		Examples: []string{"gcops services vpc-peerings " + name + " --network=shop"},
		Action: changing("Updated", func(_ *cli.Call, n connection) service.Change {
			request := n.Post(n.service, verb+"VpcServiceControls", n.consumer())
			request.Method = http.MethodPatch
			return service.Repeatable(request)
		}),
	}
}

var getControls = &cli.Command{
	Name:     "get-vpc-service-controls",
	Summary:  "Show whether a connection uses VPC Service Controls",
	Examples: []string{"gcops services vpc-peerings get-vpc-service-controls --network=shop"},
	Flags:    cli.Flags{networkFlag, serviceFlag},
	Check:    checkNetwork,
	Action: cli.Describe(func(c *cli.Call) (resource.Resource, error) {
		n, err := connectionOf(c, googleServices)
		if err != nil {
			return "", err
		}
		return n.Get(c, n.service.Child(n.network.Segments()...).Child("vpcServiceControls"))
	}),
}
