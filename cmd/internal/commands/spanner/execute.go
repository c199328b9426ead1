package spanner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/spanner"
)

var (
	sqlFlag         = cli.Name("sql", "STATEMENT", "One query, INSERT, UPDATE or DELETE").Required()
	modeFlag        = cli.Choice("query-mode", "What the answer holds besides rows; needs --format", "NORMAL", "PLAN", "PROFILE", "WITH_STATS", "WITH_PLAN_AND_STATS")
	partitionedFlag = cli.Bool("enable-partitioned-dml", "Change a large table in parts, which are not atomic together")
	strongFlag      = cli.Bool("strong", "Read the latest data (the default)")
	readAtFlag      = cli.Name("read-timestamp", "TIME", "Read the data as it was at this time")
	roleFlag        = cli.Name("database-role", "ROLE", "Database role to act as")
	timeoutFlag     = cli.Duration("timeout", "How long the statement may take (default 10m)")

	request = shape.Fields{
		shape.SetsText("sql", sqlFlag), shape.SetsText("queryMode", modeFlag),
		shape.Sets("requestOptions.priority", cli.Choice("priority", "The statement's priority", "low", "medium", "high", "unspecified"),
			func(word string) resource.Resource { return resource.String("PRIORITY_" + strings.ToUpper(word)) }),
	}
	boundFlags = cli.Flags{cli.AtMostOne(strongFlag, readAtFlag)}
)

var executeSQL = &cli.Command{
	Name:     "execute-sql",
	Summary:  "Run one statement, and commit it if it changes anything",
	Examples: []string{"gcops spanner databases execute-sql orders --instance=main --sql='SELECT * FROM Orders'"},
	Flags:    cli.Flags{request.Flags(), partitionedFlag, boundFlags, roleFlag, timeoutFlag},
	Check: func(c *cli.Call) error {
		switch {
		case writes(c) && boundFlags.Given(c):
			return cli.Rejected(errors.New("--strong and --read-timestamp are for queries, and this statement changes data"))
		case strongFlag.Given(c) && !strongFlag.Get(c):
			return cli.Rejected(errors.New("to read older data, give --read-timestamp"))
		case cmp.Or(modeFlag.Get(c), "NORMAL") != "NORMAL" && !c.HasFormat():
			return cli.Unsupportedf("gcops does not draw plans and statistics; add --format=json to get them")
		}
		return nil
	},
	Action: executing(),
}

func writes(c *cli.Call) bool { return partitionedFlag.Get(c) || spanner.Writes(sqlFlag.Get(c)) }

func executing() cli.Action {
	action := database.One(func(c *cli.Call, name resource.Name) error {
		timeout := cmp.Or(timeoutFlag.Get(c), 10*time.Minute)
		ctx, cancel := context.WithTimeoutCause(c, timeout, fmt.Errorf("%s have passed; --timeout sets another limit", timeout))
		defer cancel()
		result, err := spanner.Database{Client: database.Client(c, name), Name: name}.Execute(ctx, spanner.Statement{
			Request: request.Into(c, resource.Empty), Role: roleFlag.Get(c), ReadAt: readAtFlag.Get(c), Partitioned: partitionedFlag.Get(c), Timeout: timeout,
		})
		if err != nil {
			return err
		}
		if c.HasFormat() {
			return c.PrintOne(result)
		}
		return show(c, result)
	})
	action.Reads = func(c *cli.Call) bool { return !writes(c) }
	return action
}

func show(c *cli.Call, result resource.Resource) error {
	if count := result.Text("stats.rowCountExact"); count != "" {
		fmt.Fprintln(c.Output(), "Statement modified", rows(count))
	}
	if count := result.Text("stats.rowCountLowerBound"); count != "" {
		fmt.Fprintln(c.Output(), "Statement modified a lower bound of", rows(count))
	}
	var columns []string
	for field := range result.Items("metadata.rowType.fields") {
		columns = append(columns, fmt.Sprintf("row.slice(%d).join():label=%s", len(columns), strconv.Quote(cmp.Or(field.Text("name"), "(Unspecified)"))))
	}
	if len(columns) == 0 {
		return nil
	}
	table, err := output.Compile(output.Options{DefaultFormat: "table(" + strings.Join(columns, ",") + ")"})
	if err != nil {
		return err
	}
	_, err = table.List(c.Output(), func(yield func(resource.Resource, error) bool) {
		result.Items("rows")(func(row resource.Resource) bool { return yield(resource.Empty.With("row", row), nil) })
	})
	return err
}

func rows(count string) string {
	if count == "1" {
		return "1 row"
	}
	return count + " rows"
}
