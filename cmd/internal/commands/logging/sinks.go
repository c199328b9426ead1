package logging

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/logging"
	"github.com/gcops/gcops/ops/resource"
)

var sinks = &cli.Command{Name: "sinks", Summary: "Work with the sinks that route log entries", Commands: []*cli.Command{createSink, listSinks}}

var (
	ownerFlags = cli.AtMostOne(folderFlag, organizationFlag, billingFlag)

	logFilterFlag  = cli.String("log-filter", "QUERY", "Which entries it takes (default all)")
	writerFlag     = cli.Name("custom-writer-identity", "MEMBER", "Service account that writes to a log bucket in another project")
	sinkFilterFlag = cli.Name("sink-filter", "FILTER", "Which sinks the server lists, such as in_scope(\"ALL\")")
	exclusionFlag  = cli.Value("exclusion", "name=N,filter=F[,description=D][,disabled=true]", "Entries that it leaves out; may be repeated", parseExclusion).
			Merging(cli.Joined)

	sinkFields = shape.Fields{
		shape.SetsText("filter", logFilterFlag),
		shape.SetsText("description", cli.String("description", "TEXT", "What it is for")),
		shape.Sets("disabled", cli.Bool("disabled", "Route nothing yet"), resource.Scalar),
		shape.Sets("includeChildren", cli.Bool("include-children", "Also take the entries of all below a folder or organization"), resource.Scalar),
		shape.Sets("interceptChildren", cli.Bool("intercept-children", "Keep those entries from the sinks below"), resource.Scalar),
		shape.Sets("bigqueryOptions.usePartitionedTables", cli.Bool("use-partitioned-tables", "Write to partitioned BigQuery tables"), resource.Scalar),
		shape.Sets("exclusions", exclusionFlag, func(all []resource.Resource) resource.Resource { return resource.List(all...) }),
	}
)

func parseExclusion(text string) ([]resource.Resource, error) {
	pairs, err := cli.ListOf(cli.ParsePair)(text)
	if err != nil {
		return nil, err
	}
	exclusion := resource.Empty
	for _, pair := range pairs {
		switch disabled, err := strconv.ParseBool(pair.Value); {
		case pair.Key == "name" || pair.Key == "filter" || pair.Key == "description":
			exclusion = exclusion.WithText(pair.Key, pair.Value)
		case pair.Key == "disabled" && err == nil:
			exclusion = exclusion.With(pair.Key, resource.Scalar(disabled))
		default:
			return nil, fmt.Errorf("an exclusion takes name, filter, description and disabled=true or false, not %s=%s", pair.Key, pair.Value)
		}
	}
	if exclusion.Text("name") == "" || exclusion.Text("filter") == "" {
		return nil, errors.New("an exclusion needs a name and a filter")
	}
	return []resource.Resource{exclusion}, nil
}

var createSink = &cli.Command{
	Name:     "create",
	Summary:  "Create a sink",
	Examples: []string{"gcops logging sinks create errors storage.googleapis.com/demo-logs --log-filter='severity>=ERROR'"},
	Flags:    cli.Flags{sinkFields.Flags(), writerFlag, ownerFlags},
	Format:   "none",
	Action: cli.Action{Args: cli.Args{Usage: "NAME DESTINATION", Min: 2, Max: 2}, Type: logging.Service.Type("LogSink"), Run: func(c *cli.Call) error {
		id, destination := c.Args[0], c.Args[1]
		if !resource.IsID(id) {
			return fmt.Errorf("%q is no id for a sink; check for an unset variable", id)
		}
		owner, err := ownerOf(c)
		if err == nil && logFilterFlag.Get(c) == "" {
			err = c.Confirm("With no --log-filter, the sink takes every entry.", cli.GoAhead)
		}
		if err != nil {
			return err
		}
		client, name := c.Client(logging.Service), owner.Child("sinks", id)
		sink := sinkFields.Into(c, resource.Empty.WithText("name", id).WithText("destination", destination))
		request := client.Write(http.MethodPost, name.Collection(), sink).With("uniqueWriterIdentity", "true")
		if writer, given := writerFlag.Lookup(c); given {
			request = request.With("customWriterIdentity", writer)
		}
		created, err := client.Send(c, client.Create(name, request, sink))
		if err != nil {
			return err
		}
		c.Changed("Created", string(name))
		if writer := created.Text("writerIdentity"); writer != "" {
			c.Status("Entries arrive once %s may write to %s.", writer, destination)
		}
		return c.PrintOne(created)
	}},
}

var listSinks = &cli.Command{
	Name:     "list",
	Summary:  "List sinks",
	Examples: []string{"gcops logging sinks list"},
	Flags:    cli.Flags{sinkFilterFlag, ownerFlags, cli.RowFlags},
	Format:   "table(name, destination, filter)",
	Action: cli.Action{ReadOnly: true, Type: logging.Service.Type("LogSink"), Run: func(c *cli.Call) error {
		owner, err := ownerOf(c)
		if err != nil {
			return err
		}
		client := c.Client(logging.Service)
		request := client.Listing(owner.Child("sinks"), 0)
		if filter, given := sinkFilterFlag.Lookup(c); given {
			request = request.With("filter", filter)
		}
		_, err = c.PrintList(shape.Edited(client.Items(c, "sinks", request), func(sink resource.Resource) resource.Resource {
			return sink.WithText("filter", cmp.Or(sink.Text("filter"), "(empty filter)"))
		}))
		return err
	}},
}

var logs = &cli.Command{Name: "logs", Summary: "Work with logs", Commands: []*cli.Command{{
	Name:     "list",
	Summary:  "List the names of the logs that have entries",
	Examples: []string{"gcops logging logs list"},
	Flags:    cli.Flags{cli.AtMostOne(cli.Flags{locationFlag, bucketFlag, viewFlag}), cli.RowFlags},
	Format:   "table(.:label=NAME)",
	Action: cli.Action{ReadOnly: true, Run: func(c *cli.Call) error {
		parents, err := parentsOf(c)
		if err != nil {
			return err
		}
		client := c.Client(logging.Service)
		_, err = c.PrintList(client.Items(c, "logNames", client.Listing(resource.Name(parents[0]).Child("logs"), 0)))
		return err
	}},
}}}
