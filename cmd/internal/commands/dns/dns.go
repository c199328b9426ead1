// Package dns declares the commands of `gcops dns` that the catalog lacks.
package dns

import (
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output/transform"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// Group is `gcops dns`.
var Group = &cli.Command{Name: "dns", Summary: "Work with Cloud DNS", Transforms: transform.DNS, Commands: []*cli.Command{
	{Name: "record-sets", Summary: "Work with a zone's records", Commands: []*cli.Command{describe, list}},
}}

var records = shape.Kind{
	Service: &service.Service{Name: "dns", Path: "dns/v1", OverrideHasPath: true, PageSize: "maxResults"},
	Type:    "ResourceRecordSet", Template: "projects/{project}/managedZones/{zone}/rrsets/{name}",
	Parts: []shape.Part{{Variable: "zone", Flags: []*cli.Typed[string]{cli.Name("zone", "ZONE", "The managed zone").Alias("z").Required()}}},
}

const table = "table(name, type, ttl, firstof(rrdatas,routingPolicy).formatrrset():label=DATA)"

var (
	nameFlag     = cli.Name("name", "DOMAIN", "List only this name's records")
	onlyTypeFlag = cli.Name("type", "TYPE", "Of those, list only this type")
	typeFlag     = cli.Name("type", "TYPE", "The record type, such as A").Required()
)

func absolute(domain string) string { return strings.TrimSuffix(domain, ".") + "." }

var describe = &cli.Command{
	Name:     "describe",
	Summary:  "Show the records of one name and type",
	Examples: []string{"gcops dns record-sets describe www.example.com --type=A --zone=shop"},
	Flags:    cli.Flags{typeFlag},
	Format:   table,
	Action: records.DescribeWith(func(c *cli.Call, name resource.Name) (resource.Resource, error) {
		return records.Client(c, name).Get(c, name.Collection().Child(absolute(name.ID()), typeFlag.Get(c)))
	}),
}

var list = &cli.Command{
	Name:     "list",
	Summary:  "List a zone's records",
	Examples: []string{"gcops dns record-sets list --zone=shop"},
	Flags:    cli.Flags{nameFlag, onlyTypeFlag},
	Format:   table,
	Check: func(c *cli.Call) error {
		if onlyTypeFlag.Given(c) && !nameFlag.Given(c) {
			return cli.Usagef("--type needs --name; to list one type of every name, use --filter=type=%s", onlyTypeFlag.Get(c))
		}
		return nil
	},
	Action: records.ListWith(func(c *cli.Call, collection resource.Name) resource.Stream {
		client := records.Client(c, collection)
		request := client.Listing(collection, c.PageSize())
		if name, given := nameFlag.Lookup(c); given {
			request = request.With("name", absolute(name))
		}
		if kind, given := onlyTypeFlag.Lookup(c); given {
			request = request.With("type", kind)
		}
		return client.Items(c, "rrsets", request)
	}),
}
