// Package spanner declares `gcops spanner`.
package spanner

import (
	"cmp"
	"errors"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/spanner"
)

const instanceProperty config.Property = "spanner/instance"

// Group is `gcops spanner`.
var Group = &cli.Command{Name: "spanner", Summary: "Work with Spanner", Properties: []config.Property{instanceProperty}, Commands: []*cli.Command{
	backups, instances,
	{Name: "databases", Summary: "Work with Spanner databases", Commands: []*cli.Command{
		{Name: "ddl", Summary: "Work with a database's schema", Commands: []*cli.Command{describeSchema, updateSchema}},
		deleteDatabase, executeSQL,
	}},
}}

var database = shape.Kind{
	Service: spanner.Service, Type: "ResultSet", Template: "projects/{project}/instances/{instance}/databases/{database}", Lasting: true,
	Parts: []shape.Part{{
		Variable: "instance", Flags: []*cli.Typed[string]{cli.Name("instance", "INSTANCE", "The database's instance")},
		Properties: []config.Property{instanceProperty},
	}},
}

// mostSchema is the most that one request can hold.
const mostSchema = 10 * host.MiB

var (
	ddlFlag = cli.Value("ddl", "STATEMENTS", "Statements, with semicolons between them", func(text string) ([]string, error) {
		statements, err := spanner.Split(text)
		return statements, cli.Rejected(err)
	}).Merging(cli.Joined)
	ddlFileFlag     = cli.Name("ddl-file", "FILE", "File of such statements")
	descriptorsFlag = cli.Name("proto-descriptors-file", "FILE", "File of the protocol buffer types that they use")
)

var updateSchema = &cli.Command{
	Name:     "update",
	Summary:  "Change a database's schema",
	Examples: []string{"gcops spanner databases ddl update orders --instance=main --ddl='ALTER TABLE Orders ADD COLUMN Size INT64'"},
	Flags:    cli.Flags{cli.AtMostOne(ddlFlag, ddlFileFlag), descriptorsFlag, shape.AsyncFlag},
	Format:   "none",
	Action: database.One(func(c *cli.Call, name resource.Name) error {
		statements, err := statementsOf(c)
		if err != nil {
			return err
		}
		if len(statements) == 0 {
			return errors.New("there are no statements; give them in --ddl or --ddl-file")
		}
		var descriptors string
		if path, given := descriptorsFlag.Lookup(c); given {
			if descriptors, err = c.ReadBytes(path, mostSchema); err != nil {
				return err
			}
		}
		change := spanner.Database{Client: database.Client(c, name), Name: name}.UpdateSchema(statements, []byte(descriptors))
		answer, err := database.Make(c, "Updated", name, change)
		if err != nil {
			return err
		}
		if shape.AsyncFlag.Get(c) {
			return shape.PrintNothing(c)
		}
		return c.PrintOne(cmp.Or(answer.Part("response"), resource.Empty))
	}),
}

func statementsOf(c *cli.Call) ([]string, error) {
	path, given := ddlFileFlag.Lookup(c)
	if !given {
		return ddlFlag.Get(c), nil
	}
	script, err := c.ReadText(path, mostSchema)
	if err != nil {
		return nil, err
	}
	return spanner.Split(script)
}
