package shape

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output/filter"
	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/transform"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// selection is how a list's flags divide between the server and the client. The two filter languages select
// different rows, and scripts delete what is selected, so the division is gcloud's:
//
//	a global collection, operations, --global  the server filters; the client too, unless the server got every term
//	--zones, --regions                         both filter
//	anything else                              the client filters, and zone=Z or region=R picks the locations
type selection struct {
	locations                  []resource.Location // all when empty
	serverFilter, clientFilter string
	equalities                 []filter.Node  // to be checked here, where the client filters nothing else
	fields                     keypath.Fields // that the filter reads
}

func (k ComputeKind) selection(c *cli.Call) (selection, error) {
	expression, err := wholeFilter(c)
	if err != nil {
		return selection{}, err
	}
	// With no aliases: the labels of a table mean nothing to the server.
	scope := &keypath.Scope{Transforms: []keypath.Transforms{transform.General, filter.Transform, transform.Compute}, Clock: c.Clock()}
	parsed, err := filter.Compile(expression, scope)
	if err != nil {
		return selection{}, fmt.Errorf("--filter: %w", err)
	}
	chosen := selection{locations: k.askedLocations(c), clientFilter: expression}
	server, whole := rewriter{k.Schema, scope.Clock}.rewrite(parsed.Syntax())
	mentioned := k.mentionedScope(expression)
	switch {
	case k.Collection == compute.Operations, k.hasOneLocation(), globalOnlyFlag.Get(c) && mentioned == resource.Unscoped:
		if chosen.serverFilter = server.String(); whole {
			chosen.clientFilter, chosen.equalities, chosen.fields = "", server.equalities(), parsed.Fields()
		}
	case zonesFlag.Given(c), regionsFlag.Given(c) && mentioned != resource.Zonal:
		chosen.serverFilter = server.String()
	case chosen.locations == nil && slices.Contains(k.Scopes, mentioned):
		chosen.locations = allLocated(mentioned, requiredLocations(parsed.Syntax(), singular(mentioned)))
	}
	if k.Collection != compute.Operations {
		chosen.locations = slices.SortedFunc(slices.Values(chosen.locations), func(a, b resource.Location) int {
			return strings.Compare(a.Name, b.Name)
		})
	}
	return chosen, nil
}

func (k ComputeKind) hasOneLocation() bool {
	return len(k.Scopes) == 1 && (k.Scopes[0] == resource.Global || k.Scopes[0] == resource.Unscoped)
}

func (k ComputeKind) askedLocations(c *cli.Call) []resource.Location {
	switch {
	case k.hasOneLocation():
		return []resource.Location{{Scope: k.Scopes[0]}}
	case globalOnlyFlag.Get(c):
		return []resource.Location{{Scope: resource.Global}}
	}
	return slices.Concat(zonesFlag.Get(c), regionsFlag.Get(c))
}

// mentionedScope goes by the letters "zone" or "region" anywhere in the text, as gcloud does. They make gcloud
// forget --regions and --global. Here those flags still hold, and only the server's filter is left out.
func (k ComputeKind) mentionedScope(expression string) resource.Scope {
	switch {
	case strings.Contains(expression, "zone") && !slices.Equal(k.Scopes, []resource.Scope{resource.Regional}):
		return resource.Zonal
	case strings.Contains(expression, "region"):
		return resource.Regional
	}
	return resource.Unscoped
}

// requiredLocations are the operands of a term KEY=... that every selected row must satisfy.
func requiredLocations(node filter.Node, key string) []string {
	if node.Form == filter.Comparison && node.Operator == "=" && node.Key.String() == key && !slices.Contains(node.Operands, "") {
		return node.Operands
	}
	for _, part := range node.Parts {
		if names := requiredLocations(part, key); names != nil && node.Form == filter.All {
			return names
		}
	}
	return nil
}

// wholeFilter joins --filter, --regexp, and the names and URLs among the arguments.
func wholeFilter(c *cli.Call) (string, error) {
	quote := func(text string) string { return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"` }
	var terms, wanted []string
	if pattern := regexpFlag.Get(c); pattern != "" {
		// In gcloud, a backslash in this flag stands for itself.
		terms = append(terms, "name ~ "+quote("^"+strings.ReplaceAll(pattern, `\`, `\\`)+"$"))
	}
	for _, name := range c.Args {
		name, err := cli.NotEmpty(name)
		if err != nil {
			return "", err
		}
		key := "name"
		if strings.HasPrefix(name, "https://") {
			key = "selfLink"
		}
		wanted = append(wanted, key+"=("+quote(name)+")")
	}
	if len(wanted) > 0 {
		terms = append(terms, strings.Join(wanted, " OR "))
	}
	if len(terms) == 0 {
		return c.Filter(), nil
	}
	if c.Filter() != "" {
		terms = slices.Insert(terms, 0, c.Filter())
	}
	return "(" + strings.Join(terms, ") AND (") + ")", nil
}
