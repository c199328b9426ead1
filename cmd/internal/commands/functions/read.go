package functions

import (
	"errors"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/functions"
	"github.com/gcops/gcops/ops/resource"
)

var (
	oneFormFlag = cli.Bool("v2", "Show the first generation as the second's API does")
	regionsFlag = cli.Value("regions", "REGION,...", "Regions to look in (default all)", func(text string) ([]string, error) {
		if text == "" {
			return nil, errors.New("the list is empty; check for an unset variable")
		}
		return cli.ListOf(cli.NotEmpty)(text)
	})
)

var list = &cli.Command{
	Name:     "list",
	Summary:  "List functions",
	Examples: []string{"gcops functions list --regions=us-central1"},
	Flags:    cli.Flags{regionsFlag, oneFormFlag},
	Format: `table(name.basename():sort=1, state():label=STATE, trigger():label=TRIGGER,
		name.scope("locations").segment(0):label=REGION, generation():label=ENVIRONMENT)`,
	Action: listAction(),
}

func listAction() cli.Action {
	action := cli.List(func(c *cli.Call) resource.Stream {
		project, err := c.Project(c)
		if err != nil {
			return resource.Failed(err)
		}
		listing := functions.Listing{Project: project, Regions: []string{functions.Everywhere}, PageSize: c.PageSize(), OneForm: oneFormFlag.Get(c)}
		if regionsFlag.Given(c) {
			listing.Regions = regionsFlag.Get(c)
		}
		return clientOf(c).List(c, listing)
	})
	action.Flags = cli.PageFlags
	return action
}

var describe = &cli.Command{
	Name:     "describe",
	Summary:  "Show a function",
	Examples: []string{"gcops functions describe hello --region=us-central1 --format='value(url)'"},
	Flags:    cli.Flags{oneFormFlag},
	Action:   describeAction(),
}

func describeAction() cli.Action {
	action := onName(func(c *cli.Call, name resource.Name, generation functions.Generation) error {
		if oneFormFlag.Get(c) {
			generation = functions.Second
		}
		function, err := clientOf(c).Find(c, name, generation)
		if err != nil {
			return err
		}
		for message := range function.State.Items("stateMessages") {
			c.Warn(message.Text("message"))
		}
		return c.PrintOne(function.State)
	})
	action.ReadOnly = true
	return action
}
