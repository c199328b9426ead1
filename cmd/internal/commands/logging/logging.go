// Package logging declares `gcops logging`.
package logging

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/logging"
	"github.com/gcops/gcops/ops/resource"
)

// Group is `gcops logging`.
var Group = &cli.Command{Name: "logging", Summary: "Work with Cloud Logging", Commands: []*cli.Command{logs, read, sinks}}

var (
	freshnessFlag = cli.Duration("freshness", "How far back to read (default 1d, or no limit with --order=asc or a timestamp in the query)")
	orderFlag     = cli.Choice("order", "Newest first (desc, the default) or oldest first", "desc", "asc")
	namesFlag     = cli.Value("resource-names", "NAME,...", "Projects, folders, organizations or views to read", cli.ListOf(parseParent))

	folderFlag       = cli.Name("folder", "NUMBER", "Use a folder's own logs")
	organizationFlag = cli.Name("organization", "NUMBER", "Use an organization's own logs")
	billingFlag      = cli.Name("billing-account", "ACCOUNT", "Use a billing account's logs")

	locationFlag = cli.Name("location", "LOCATION", "The log bucket's location").Required()
	bucketFlag   = cli.Name("bucket", "BUCKET", "Log bucket to read").Required()
	viewFlag     = cli.Name("view", "VIEW", "That bucket's view").Required()
)

func parseParent(text string) (string, error) {
	collection, _, _ := strings.Cut(text, "/")
	if !slices.Contains([]string{"projects", "folders", "organizations", "billingAccounts"}, collection) {
		return "", cli.Rejected(fmt.Errorf("%q is not a name such as projects/demo or folders/2000", text))
	}
	return text, nil
}

var read = &cli.Command{
	Name:     "read",
	Summary:  "Print the log entries that match a query",
	Examples: []string{"gcops logging read 'severity>=ERROR' --freshness=1h --limit=10"},
	Flags: cli.Flags{
		freshnessFlag, orderFlag, cli.RowFlags, cli.AtMostOne(namesFlag, cli.Flags{locationFlag, bucketFlag, viewFlag}),
		ownerFlags,
	},
	Check: func(c *cli.Call) error {
		if namesFlag.Given(c) && (cli.Flags{folderFlag, organizationFlag, billingFlag}).Given(c) {
			return cli.Usagef("name every place to read in --resource-names")
		}
		return nil
	},
	Action: cli.Action{Args: cli.Args{Usage: "[QUERY]", Max: 1}, ReadOnly: true, Run: func(c *cli.Call) error {
		parents, err := parentsOf(c)
		if err != nil {
			return err
		}
		const largestPage = 1000
		body := resource.Empty.With("resourceNames", resource.Strings(parents...)).WithText("filter", queryOf(c)).
			WithText("orderBy", "timestamp "+cmp.Or(orderFlag.Get(c), "desc")).With("pageSize", resource.Scalar(min(cmp.Or(c.Limit(), largestPage), largestPage)))
		_, err = c.PrintList(logging.Entries(c, c.Client(logging.Service), body))
		return err
	}},
}

func parentsOf(c *cli.Call) ([]string, error) {
	if names := namesFlag.Get(c); len(names) > 0 {
		return names, nil
	}
	parent, err := ownerOf(c)
	if viewFlag.Given(c) {
		parent = parent.Child("locations", locationFlag.Get(c), "buckets", bucketFlag.Get(c), "views", viewFlag.Get(c))
	}
	return []string{string(parent)}, err
}

// ownerOf is the folder, organization or billing account that a flag names, or else the project.
func ownerOf(c *cli.Call) (resource.Name, error) {
	for collection, flag := range map[string]*cli.Typed[string]{"folders": folderFlag, "organizations": organizationFlag, "billingAccounts": billingFlag} {
		if id, given := flag.Lookup(c); given {
			return resource.Join(collection, strings.TrimPrefix(id, collection+"/")), nil
		}
	}
	project, err := c.Project(c)
	return resource.Join("projects", project), err
}

// queryOf applies a --freshness that was asked for even where gcloud would pass over it.
func queryOf(c *cli.Call) string {
	query := strings.TrimSpace(strings.Join(c.Args, ""))
	freshness, given := freshnessFlag.Lookup(c)
	if !given && (orderFlag.Get(c) == "asc" || strings.Contains(query, "timestamp")) {
		return query
	}
	since := `timestamp>="` + time.Now().Add(-cmp.Or(freshness, 24*time.Hour)).UTC().Format(time.RFC3339Nano) + `"`
	if query == "" {
		return since
	}
	return since + " AND " + query
}
