package peerings

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/resource"
)

var nameFlag = cli.Value("name", "NAME", "The operation, as operations/ID", resource.Template("operations/{operation}").Parse).Required()

var operations = &cli.Command{Name: "operations", Summary: "Follow changes to connections", Commands: []*cli.Command{
	{
		Name:     "describe",
		Summary:  "Say on stderr how a change is going, and fail if it has failed",
		Examples: []string{"gcops services vpc-peerings operations describe --name=operations/pssn.1"},
		Action:   reporting(func(c *cli.Call) (resource.Resource, error) { return c.Client(api).Get(c, nameFlag.Get(c)) }),
	},
	{
		Name:     "wait",
		Summary:  "Wait for a change to end",
		Examples: []string{"gcops services vpc-peerings operations wait --name=operations/pssn.1"},
		Action: reporting(func(c *cli.Call) (resource.Resource, error) {
			return c.Client(api).Waiter().WaitFor(c, nameFlag.Get(c))
		}),
	},
}}

func reporting(look func(*cli.Call) (resource.Resource, error)) cli.Action {
	return cli.Action{Flags: cli.Flags{nameFlag}, ReadOnly: true, Run: func(c *cli.Call) error {
		latest, err := look(c)
		switch failure := operation.Standard.Failure(latest); {
		case err != nil:
			return err
		case failure != nil:
			return failure
		case operation.Standard.Ended(latest):
			c.Status("%s has ended well.", nameFlag.Get(c))
		default:
			c.Status("%s is still running.", nameFlag.Get(c))
		}
		return shape.PrintNothing(c)
	}}
}
