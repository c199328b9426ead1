package shape

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

var (
	zonesFlag      = cli.Value("zones", "ZONE,...", "List only these zones", locations(resource.Zonal))
	regionsFlag    = cli.Value("regions", "REGION,...", "List only these regions", locations(resource.Regional))
	globalOnlyFlag = cli.Bool("global", "List only global resources")
	regexpFlag     = cli.String("regexp", "PATTERN", "List only names that match as a whole").Alias("r")
)

func locations(scope resource.Scope) func(string) ([]resource.Location, error) {
	return func(text string) ([]resource.Location, error) {
		names, err := cli.ListOf(cli.NotEmpty)(text)
		if err == nil && len(names) == 0 {
			err = cli.Usagef("name at least one; check for an unset variable")
		}
		return allLocated(scope, names), err
	}
}

// allLocated has each location once, in the order given.
func allLocated(scope resource.Scope, names []string) (places []resource.Location) {
	for _, name := range names {
		if place := located(scope, name); !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return places
}

// List is the shape of a command that lists a project's resources of this kind.
func (k ComputeKind) List() cli.Action {
	return k.ListWith(func(c *cli.Call, query compute.Query) resource.Stream { return c.Compute.List(c, query) })
}

// ListWith is List for a command that runs the query itself, to drop rows or add to them before they are filtered.
// The query's Fields are only those that the output reads, and its Filter suits no other collection.
func (k ComputeKind) ListWith(rows func(*cli.Call, compute.Query) resource.Stream) cli.Action {
	action := cli.List(func(c *cli.Call) resource.Stream {
		chosen, err := k.selection(c)
		if err != nil {
			return resource.Failed(err)
		}
		query, err := k.query(c, chosen)
		switch {
		case err != nil:
			return resource.Failed(err)
		case query.Filter != "":
			return exactly(c, chosen.equalities, explainingFilter(query.Filter, rows(c, query)))
		}
		return rows(c, query)
	})
	action.Display = func(c *cli.Call, options *output.Options) error {
		chosen, err := k.selection(c)
		options.Filter, options.Verbatim = chosen.clientFilter, true
		if k.Collection == compute.Managers {
			options.TypedFields = []string{"autoscaler"}
		}
		return err
	}
	return action.With(cli.ZeroOrMore("NAME"), k.perScope(zonesFlag, regionsFlag, globalOnlyFlag), regexpFlag)
}

func (k ComputeKind) query(c *cli.Call, chosen selection) (compute.Query, error) {
	fields := c.Fields()
	if fields != nil && chosen.equalities != nil {
		fields = append(fields, chosen.fields.Names()...)
	}
	project, err := c.Project(c)
	return compute.Query{
		Project: project, Collection: k.Collection, Locations: chosen.locations, Filter: chosen.serverFilter,
		PageSize: c.PageSize(), Fields: fields,
	}, err
}

// explainingFilter says what a server that refuses a list was asked, which is not what the user wrote.
func explainingFilter(sent string, rows resource.Stream) resource.Stream {
	return func(yield func(resource.Resource, error) bool) {
		for row, err := range rows {
			if rest.IsStatus(err, http.StatusBadRequest) {
				err = fmt.Errorf("%w\nAs in gcloud, this list hands --filter to the server, as: %s\n"+
					"Use the API's own field names, or write KEY:(VALUE) to have a term checked here", err, sent)
			}
			if !yield(row, err) {
				return
			}
		}
	}
}
