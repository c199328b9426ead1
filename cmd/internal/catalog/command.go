package catalog

import (
	"strings"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/gke"
	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/service"
)

// learned is a row with the flags that were made for it.
type learned struct {
	*row.Row
	flags map[string]*cli.Typed[value]
}

// Build turns a row into a command.
func Build(r *row.Row) *cli.Command {
	l := &learned{Row: r, flags: map[string]*cli.Typed[value]{}}
	var command *cli.Command
	switch {
	case r.Action.IsPolicy():
		command = l.policy()
	case r.Action == row.Lists && len(r.List.Scopes) > 0:
		command = &cli.Command{Action: l.computeList()}
	case r.Action == row.Lists:
		command = &cli.Command{Action: l.list()}
	default:
		command = &cli.Command{Action: l.request()}
	}
	words := strings.Fields(r.Command)
	command.Name, command.Learned, command.Format, command.Flatten = words[len(words)-1], true, r.Format, r.Flatten
	if len(r.List.Scopes) == 0 { // otherwise the shape has brought them
		command.Flags, command.Check = append(command.Flags, l.declareFlags()...), l.check
	}
	command.Action.Flags, command.Hides = command.Action.Flags.Without(r.Refused...), r.Refused
	command.Action.Unasked = func(c *cli.Call) string { return l.manner(c).unasked }
	command.Summary, command.Details = l.summary(), l.details()
	return command
}

// service describes the row's API. Compute and GKE have descriptions of their own.
func (l *learned) service() service.Service {
	for _, known := range []*service.Service{compute.Service, gke.Service} {
		if known.Name == l.API.Name && known.Path == l.API.Path {
			return *known
		}
	}
	return service.Service{
		Name: l.API.Name, Host: l.API.Host, Path: l.API.Path, PageSize: l.List.PageSize,
		OverrideHasPath: strings.Contains(l.API.Path, "/") && l.API.Name != "sql",
		Operations:      map[string]*operation.Dialect{"compute": operation.Compute, "gke": operation.GKE, "sql": operation.SQL}[l.API.Operations],
	}
}
