package shape

import (
	"fmt"
	"maps"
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
	expression, grouped, err := wholeFilter(c)
	if err != nil {
		return selection{}, err
	}
	// With no aliases: the labels of a table mean nothing to the server.
	scope := &keypath.Scope{Transforms: []keypath.Transforms{transform.General, filter.Transform, transform.Compute}, Clock: c.Clock()}
	parsed, err := filter.Compile(expression, scope)
	if err != nil {
		return selection{}, fmt.Errorf("--filter: %w", err)
	}
	chosen := selection{locations: k.askedLocations(c), clientFilter: grouped}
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
// The server gets a term for each name, as from gcloud. In grouped they are one term, which is far quicker to apply.
func wholeFilter(c *cli.Call) (expression, grouped string, err error) {
	quote := func(text string) string { return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"` }
	var terms, singly, together []string
	operands := map[string][]string{}
	if pattern := regexpFlag.Get(c); pattern != "" {
		// In gcloud, a backslash in this flag stands for itself.
		terms = append(terms, "name ~ "+quote("^"+strings.ReplaceAll(pattern, `\`, `\\`)+"$"))
	}
	for _, name := range c.Args {
		name, err := cli.NotEmpty(name)
		if err != nil {
			return "", "", err
		}
		key := "name"
		if strings.HasPrefix(name, "https://") {
			key = "selfLink"
		}
		singly, operands[key] = append(singly, key+"=("+quote(name)+")"), append(operands[key], quote(name))
	}
	for _, key := range slices.Sorted(maps.Keys(operands)) {
		together = append(together, key+"=("+strings.Join(operands[key], ",")+")")
	}
	if len(terms)+len(singly) == 0 {
		return c.Filter(), c.Filter(), nil
	}
	all := func(names []string) string {
		parts := slices.DeleteFunc(slices.Concat([]string{c.Filter()}, terms, []string{strings.Join(names, " OR ")}), func(part string) bool { return part == "" })
		return "(" + strings.Join(parts, ") AND (") + ")"
	}
	return all(singly), all(together), nil
}
