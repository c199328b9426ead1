// Package functions declares `gcops functions`.
package functions

import (
	"errors"
	"fmt"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output/transform"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/functions"
	"github.com/gcops/gcops/ops/resource"
)

const (
	regionProperty     config.Property = "functions/region"
	generationProperty config.Property = "functions/gen2"
)

// Group is `gcops functions`.
var Group = &cli.Command{
	Name:       "functions",
	Summary:    "Work with Cloud Functions of both generations",
	Commands:   []*cli.Command{addInvoker, call, remove, deploy, describe, list, removeInvoker},
	Properties: []config.Property{regionProperty, generationProperty},
	Transforms: transform.Functions,
	Advice: func(err error) string {
		switch {
		case errors.Is(err, functions.ErrNoRuntime):
			return "Give --runtime, such as --runtime=python313."
		case errors.Is(err, functions.ErrNoTrigger):
			return "Give --trigger-http, --trigger-topic, --trigger-bucket, --trigger-event or --trigger-event-filters."
		default:
			return ""
		}
	},
}

var (
	regionFlag = cli.Name("region", "REGION", "The function's region (default us-central1, except with --gen2)")
	secondFlag = cli.Bool("gen2", "Use the second generation, or with --no-gen2 the first (default: the function's own, and the second for a new one)")
	firstFlag  = cli.Bool("gen1", "The same as --no-gen2")
	location   = shape.Part{Variable: "location", Flags: []*cli.Typed[string]{regionFlag}, Properties: []config.Property{regionProperty}}
	kind       = shape.Kind{Service: functions.SecondService, Type: "Function", Template: functions.Template, Parts: []shape.Part{location}}
)

func clientOf(c *cli.Call) functions.Client {
	return functions.Client{Open: c.Client, Storage: c.Storage}
}

func generationOf(c *cli.Call) (functions.Generation, error) {
	second, err := c.Config.Bool(generationProperty, false)
	switch {
	case secondFlag.Given(c):
		second = secondFlag.Get(c)
	case firstFlag.Given(c):
		second = !firstFlag.Get(c)
	case c.Config.Get(generationProperty) == "":
		return functions.Unknown, nil
	}
	if second {
		return functions.Second, err
	}
	return functions.First, err
}

// onName is the shape of a command on one function, of the generation that the user said, if any.
func onName(run func(*cli.Call, resource.Name, functions.Generation) error) cli.Action {
	return cli.Action{
		Args: cli.One("NAME"), Flags: cli.Flags{regionFlag, cli.AtMostOne(secondFlag, firstFlag)}, Type: kind.Service.Type(kind.Type),
		Run: func(c *cli.Call) error {
			generation, err := generationOf(c)
			if err != nil {
				return err
			}
			place := location
			if generation != functions.Second {
				place.Default = "us-central1"
			}
			name, err := kind.With(place).Resolve(c, c.Args[0])
			if err != nil {
				return err
			}
			return run(c, name, generation)
		},
	}
}

// onFunction is onName for a function that must exist.
func onFunction(run func(*cli.Call, functions.Function) error) cli.Action {
	return onName(func(c *cli.Call, name resource.Name, generation functions.Generation) error {
		function, err := clientOf(c).Find(c, name, generation)
		if err != nil {
			return err
		}
		return run(c, function)
	})
}

var remove = &cli.Command{
	Name:     "delete",
	Summary:  "Delete a function",
	Examples: []string{"gcops functions delete hello --region=us-central1 --quiet"},
	Action: onFunction(func(c *cli.Call, function functions.Function) error {
		if err := shape.ConfirmDeletion(c, []resource.Name{function.Name}); err != nil {
			return err
		}
		if err := clientOf(c).Delete(c, function); err != nil {
			return err
		}
		c.Changed("Deleted", string(function.Name))
		return shape.PrintNothing(c)
	}),
}

var (
	memberFlag    = cli.Name("member", "MEMBER", "Who, such as allUsers or serviceAccount:EMAIL").Required()
	addInvoker    = invokerCommand("add", "Let someone call a function", true)
	removeInvoker = invokerCommand("remove", "No longer let someone call a function", false)
)

func invokerCommand(verb, summary string, may bool) *cli.Command {
	action := onFunction(func(c *cli.Call, function functions.Function) error {
		policy, err := clientOf(c).SetInvoker(c, function, memberFlag.Get(c), may)
		if err != nil {
			return err
		}
		return c.PrintOne(policy)
	})
	action.Type = functions.SecondService.Type("Policy")
	return &cli.Command{
		Name: verb + "-invoker-policy-binding", Summary: summary, Flags: cli.Flags{memberFlag}, Action: action,
		Examples: []string{fmt.Sprintf("gcops functions %s-invoker-policy-binding hello --region=us-central1 --member=user:ada@example.com", verb)},
	}
}
