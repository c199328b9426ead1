package builds

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/output/calendar"
	"github.com/gcops/gcops/cmd/internal/output/filter"
	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/transform"
	"github.com/gcops/gcops/ops/resource"
)

const usualLimit, usualPage = 50, 20

var ongoingFlag = cli.Bool("ongoing", "List only builds that are queued or running")

var list = &cli.Command{
	Name:     "list",
	Summary:  "List builds, newest first",
	Details:  "It stops at 50 unless --limit gives another number, or unlimited.",
	Examples: []string{"gcops builds list --filter=status=FAILURE"},
	Flags:    cli.Flags{ongoingFlag},
	Format:   table,
	Action:   listAction(),
}

func listAction() cli.Action {
	action := kind.ListWith(func(c *cli.Call, builds resource.Name) resource.Stream {
		client := c.Client(kind.Service)
		request := client.Listing(builds, cmp.Or(c.PageSize(), usualLimit))
		terms, _ := serverTerms(c)
		if ongoingFlag.Get(c) {
			terms = append(terms, `(status="WORKING" OR status="QUEUED")`)
		}
		if len(terms) > 0 {
			request = request.With("filter", strings.Join(terms, " AND "))
		}
		return client.Items(c, "builds", request)
	})
	action.Display = func(c *cli.Call, options *output.Options) error {
		if options.PageSize = cmp.Or(options.PageSize, usualPage); !c.LimitGiven() {
			options.Limit = usualLimit
		}
		if _, whole := serverTerms(c); whole {
			options.Filter = "" // the server knows keys that a build lacks, such as trigger_id
		}
		options.Link = func(name resource.Name) string {
			project, _ := c.Project(c) // the list has found it
			return c.Client(kind.Service).Link(resource.Join("projects", project, "builds", name.ID()))
		}
		return nil
	}
	return action
}

// serverTerms are the parts of --filter that the server can take, and whether they are all of it.
func serverTerms(c *cli.Call) (terms []string, whole bool) {
	if c.Filter() == "" {
		return nil, false
	}
	parsed, err := filter.Compile(c.Filter(), &keypath.Scope{Transforms: []keypath.Transforms{transform.General, filter.Transform, transform.Builds}, Clock: c.Clock()})
	if err != nil { // the output reports the mistake
		return nil, false
	}
	parts := []filter.Node{parsed.Syntax()}
	if parts[0].Form == filter.All {
		parts = parts[0].Parts
	}
	for _, part := range parts {
		if term := serverTerm(part, c.Clock()); term != "" {
			terms = append(terms, term)
		}
	}
	return terms, len(terms) == len(parts)
}

// serverTerm is "" unless the server can take all of the expression.
func serverTerm(node filter.Node, clock calendar.Clock) string {
	var terms []string
	for _, part := range node.Parts {
		terms = append(terms, serverTerm(part, clock))
	}
	if node.Form == filter.Comparison {
		for _, operand := range node.Operands {
			terms = append(terms, comparison(snakeCase(node.Key.String()), node.Operator, operand, clock))
		}
	}
	switch {
	case len(terms) == 0 || slices.Contains(terms, ""):
		return ""
	case node.Form == filter.Not:
		return "NOT " + terms[0]
	case len(terms) == 1:
		return terms[0]
	case node.Form == filter.All, node.Operator == "!=":
		return "(" + strings.Join(terms, " AND ") + ")"
	default:
		return "(" + strings.Join(terms, " OR ") + ")"
	}
}

func comparison(key, operator, operand string, clock calendar.Clock) string {
	switch key {
	case "create_time", "start_time", "finish_time":
		moment, ok := clock.ParseLocal(operand)
		if !ok {
			return ""
		}
		operand = moment.UTC().Format("2006-01-02T15:04:05.000Z")
	case "build_id", "images", "project_id", "status", "tags", "trigger_id", "options.requested_verify_option",
		"results.images.digest", "results.images.name", "source_provenance.resolved_repo_source.commit_sha",
		"source.repo_source.branch_name", "source.repo_source.commit_sha", "source.repo_source.repo_name",
		"source.repo_source.tag_name", "source.storage_source.bucket", "source.storage_source.object":
	default:
		return ""
	}
	if strings.Contains(operator, "~") {
		return ""
	}
	return key + strings.Replace(operator, ":", "=", 1) + string(resource.String(operand))
}

func snakeCase(key string) string {
	var snake strings.Builder
	afterLower := false
	for _, letter := range key {
		if afterLower && unicode.IsUpper(letter) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(letter))
		afterLower = unicode.IsLower(letter)
	}
	return snake.String()
}
