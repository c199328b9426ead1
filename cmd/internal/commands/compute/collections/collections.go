// Package collections declares list, describe and delete for many Compute collections, from one table.
package collections

import (
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
)

// collection is one row of the table.
type collection struct {
	name     string // of the command group
	plural   string
	kind     shape.ComputeKind
	columns  string
	example  string // one resource, with its location
	readOnly bool
	more     []*cli.Command // those that make and change it

	list, describe func(shape.ComputeKind) cli.Action // for a command with a flag of its own
}

// Groups has one command group for each collection.
func Groups() []*cli.Command {
	groups := make([]*cli.Command, len(table))
	for i, row := range table {
		groups[i] = row.group()
	}
	return groups
}

func (row collection) group() *cli.Command {
	if row.list == nil {
		row.list = shape.ComputeKind.List
	}
	if row.describe == nil {
		row.describe = shape.ComputeKind.Describe
	}
	prefix := "gcops compute " + row.name
	name, _, _ := strings.Cut(row.example, " ")
	group := &cli.Command{Name: row.name, Summary: "Work with " + row.plural, Commands: []*cli.Command{{
		Name:     "list",
		Summary:  "List a project's " + row.plural,
		Examples: []string{prefix + " list", prefix + " list --filter='name~^" + name + "$' --uri"},
		Format:   "table(" + row.columns + ")",
		Action:   row.list(row.kind),
	}, {
		Name:     "describe",
		Summary:  "Show one of a project's " + row.plural,
		Examples: []string{prefix + " describe " + row.example},
		Action:   row.describe(row.kind),
	}}}
	if !row.readOnly {
		group.Commands = append(group.Commands, &cli.Command{
			Name:     "delete",
			Summary:  "Delete " + row.plural,
			Examples: []string{prefix + " delete " + row.example + " --quiet"},
			Format:   "none",
			Action:   row.kind.Delete(),
		})
	}
	group.Commands = append(group.Commands, row.more...)
	return group
}
