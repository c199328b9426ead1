package sql

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/cloudsql"
	"github.com/gcops/gcops/ops/resource"
)

var (
	operationKind = shape.Kind{Service: cloudsql.Service, Type: "Operation", Template: "projects/{project}/operations/{operation}"}

	timeoutFlag = cli.Value("timeout", "SECONDS", "How long to wait for each (default 300), or unlimited", func(text string) (int, error) {
		if text == "unlimited" || text == "0" {
			return math.MaxInt32, nil
		}
		return cli.IntFrom(1)(text)
	})
)

const operationTable = `table(name, operationType:label=TYPE, startTime.iso():label=START, endTime.iso():label=END,` +
	` error.errors[0].code.yesno(no="-"):label=ERROR, status:label=STATUS)`

var operations = &cli.Command{Name: "operations", Summary: "Follow changes to instances", Commands: []*cli.Command{
	{
		Name:     "describe",
		Summary:  "Show an operation",
		Examples: []string{"gcops sql operations describe op-0001"},
		Action:   operationKind.Describe(),
	},
	{
		Name:     "list",
		Summary:  "List an instance's operations, the newest first",
		Examples: []string{"gcops sql operations list --instance=shop"},
		Flags:    cli.Flags{instanceFlag},
		Format:   operationTable,
		Type:     cloudsql.Service.Type("Operation"),
		Action: cli.List(func(c *cli.Call) resource.Stream {
			name, err := instance.Resolve(c, instanceFlag.Get(c))
			if err != nil {
				return resource.Failed(err)
			}
			return instanceOf(c, name).Operations(c, c.PageSize())
		}),
	},
	{
		Name:     "wait",
		Summary:  "Wait for operations to end",
		Examples: []string{"gcops sql operations wait op-0001"},
		Flags:    cli.Flags{timeoutFlag},
		Format:   operationTable,
		Action:   waiting(),
	},
}}

func waiting() cli.Action {
	action := operationKind.Many(func(c *cli.Call, names []resource.Name) error {
		limit := time.Duration(cmp.Or(timeoutFlag.Get(c), 300)) * time.Second
		var ended []resource.Resource
		for _, name := range names {
			ctx, cancel := context.WithTimeoutCause(c, limit, fmt.Errorf("%s have passed; --timeout sets another limit", limit))
			latest, err := c.Client(cloudsql.Service).Waiter().WaitFor(ctx, name)
			if cancel(); err != nil {
				return err
			}
			ended = append(ended, latest)
		}
		_, err := c.PrintList(resource.Each(ended...))
		return err
	})
	action.ReadOnly = true
	return action
}
