package projects

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/output/filter"
	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/transform"
	"github.com/gcops/gcops/ops/resource"
)

var list = &cli.Command{
	Name:     "list",
	Summary:  "List the active projects that you can see",
	Examples: []string{"gcops projects list --filter=labels.env=prod"},
	Format:   "table(projectId:sort=1, name, projectNumber, tags.environment:label=ENVIRONMENT)",
	Action:   listing(),
}

const pageSize = 500

// listing divides the filter with the server as gcloud does, because the two read a colon differently.
func listing() cli.Action {
	return kind.ListWith(func(c *cli.Call, collection resource.Name) resource.Stream {
		const active = "lifecycleState:ACTIVE"
		sent, _ := divide(c)
		if sent == "" {
			sent = active
		} else if !strings.Contains(sent, "lifecycleState") {
			sent = active + " AND (" + sent + ")"
		}
		client := kind.Client(c, collection)
		return client.Items(c, "projects", client.Listing(collection, cmp.Or(c.PageSize(), pageSize)).With("filter", sent))
	}).Displaying(func(c *cli.Call, options *output.Options) error {
		if _, whole := divide(c); whole {
			options.Filter = ""
		}
		return nil
	})
}

// divide gives what the server can take of the filter, and tells whether that is all of it.
func divide(c *cli.Call) (sent string, whole bool) {
	parsed, err := filter.Compile(c.Filter(), &keypath.Scope{Transforms: []keypath.Transforms{transform.General, filter.Transform}, Clock: c.Clock()})
	if err != nil {
		return "", false // the output's own compiler reports it
	}
	return forServer(parsed.Syntax())
}

func forServer(node filter.Node) (sent string, whole bool) {
	if node.Form == filter.Comparison {
		sent = comparison(node)
		return sent, sent != ""
	}
	var parts []string
	whole = true
	for _, part := range node.Parts {
		text, complete := forServer(part)
		if whole = whole && complete; text != "" {
			parts = append(parts, "("+text+")")
		}
	}
	switch {
	case node.Form == filter.All:
		return strings.Join(parts, " AND "), whole
	case node.Form == filter.Any && whole:
		return strings.Join(parts, " OR "), true
	case node.Form == filter.Not && whole:
		return "NOT " + parts[0], true
	}
	return "", false
}

func comparison(node filter.Node) string {
	key := serverKey(node.Key.String())
	var terms []string
	for _, operand := range node.Operands {
		if strings.Trim(strings.ToLower(operand), "abcdefghijklmnopqrstuvwxyz0123456789_.@-") != "" {
			operand = strconv.Quote(operand)
		}
		switch {
		case key == "":
		case node.Operator == ":", node.Operator == "=":
			terms = append(terms, key+node.Operator+operand)
		case node.Operator == "!=":
			terms = append(terms, "NOT ("+key+"="+operand+")")
		}
	}
	return strings.Join(terms, " OR ")
}

// serverKey is "" for a key that the server does not know.
func serverKey(key string) string {
	if strings.HasPrefix(key, "labels.") {
		return key
	}
	plain := strings.NewReplacer("projectname", "name", "projectid", "id").Replace(strings.ReplaceAll(strings.ToLower(key), "_", ""))
	for _, known := range []string{"createTime", "lifecycleState", "projectNumber", "id", "name", "parent.id", "parent.type"} {
		if strings.EqualFold(plain, known) {
			return known
		}
	}
	return ""
}
