// Package namedports declares the named-port commands, which stand in three command groups.
package namedports

import (
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	portsFlag    = cli.Value("named-ports", "NAME:PORT,...", "The ports", portList(compute.ParseNamedPort)).Required()
	unwantedFlag = cli.Value("named-ports", "NAME[:PORT],...", "The ports; a name alone stands for all of that name",
		portList(compute.ParsePortPattern)).Required()
)

func portList(parse func(string) (compute.NamedPort, error)) func(string) ([]compute.NamedPort, error) {
	return cli.ListOf(func(text string) (compute.NamedPort, error) {
		port, err := parse(text)
		return port, cli.Rejected(err)
	})
}

// Commands are the named-port commands for the group at that path under `gcops compute`.
func Commands(path string) []*cli.Command { return CommandsFor(shape.Group, path) }

// CommandsFor is Commands where only one kind of group can be named.
func CommandsFor(kind shape.ComputeKind, path string) []*cli.Command {
	prefix := "gcops compute " + path
	return []*cli.Command{{
		Name:     "get-named-ports",
		Summary:  "List a group's named ports",
		Examples: []string{prefix + " get-named-ports web --zone=us-central1-a"},
		Format:   "table(name, port)",
		Action:   cli.List(func(c *cli.Call) resource.Stream { return list(c, kind) }).With(cli.OneOrMore("NAME"), kind.Flags()),
	}, {
		Name:     "set-named-ports",
		Summary:  "Replace all named ports of one or more groups",
		Details:  "Ports that you leave out are removed, and --named-ports= removes them all.",
		Examples: []string{prefix + " set-named-ports web --zone=us-central1-a --named-ports=http:8080,https:8443"},
		Flags:    cli.Flags{portsFlag},
		Format:   "none",
		Action: update(kind, func(c *cli.Call, group resource.Ref) error {
			return c.Compute.SetNamedPorts(c, group, portsFlag.Get(c))
		}),
	}, {
		Name:    "add-named-ports",
		Summary: "Add named ports to one or more groups, and keep the others",
		Details: "It is safe to repeat, and beside other writers. A name that a group has with another port then has both.",
		Examples: []string{
			prefix + " add-named-ports web --zone=us-central1-a --named-ports=metrics:9090",
			prefix + " add-named-ports --cluster=prod --location=us-central1 --named-ports=http:30000",
		},
		Flags:  cli.Flags{portsFlag},
		Format: "none",
		Action: update(kind, func(c *cli.Call, group resource.Ref) error {
			return c.Compute.AddNamedPorts(c, group, portsFlag.Get(c))
		}),
	}, {
		Name:    "remove-named-ports",
		Summary: "Remove named ports from one or more groups, and keep the others",
		Details: "A port that is not there is no error, so it is safe to repeat.",
		Examples: []string{
			prefix + " remove-named-ports web --zone=us-central1-a --named-ports=http,https:443",
			prefix + " remove-named-ports --cluster=prod --location=us-central1 --node-pool=apps --named-ports=port30080",
		},
		Flags:  cli.Flags{unwantedFlag},
		Format: "none",
		Action: update(kind, func(c *cli.Call, group resource.Ref) error {
			return c.Compute.RemoveNamedPorts(c, group, unwantedFlag.Get(c))
		}),
	}}
}

func list(c *cli.Call, kind shape.ComputeKind) resource.Stream {
	groups, err := kind.Refs(c)
	if err != nil {
		return resource.Failed(err)
	}
	ports, err := cli.Each(groups, func(ref resource.Ref) ([]resource.Resource, error) {
		group, err := c.Compute.Get(c, ref)
		return slices.Collect(group.Items("namedPorts")), err
	})
	if err != nil {
		return resource.Failed(err)
	}
	return resource.Each(slices.Concat(ports...)...)
}
