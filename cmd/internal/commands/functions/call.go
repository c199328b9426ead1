package functions

import (
	"encoding/json"
	"errors"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/auth"
	"github.com/gcops/gcops/ops/functions"
	"github.com/gcops/gcops/ops/resource"
)

var (
	dataFlag  = cli.Value("data", "JSON", "What to send", parseJSON)
	eventFlag = cli.Value("cloud-event", "JSON", "A CloudEvent to send to a function of the second generation", parseJSON)
)

func parseJSON(text string) (resource.Resource, error) {
	if !json.Valid([]byte(text)) {
		return "", cli.Rejected(errors.New(`the value is not JSON, such as '{"name": "world"}'`))
	}
	return resource.Resource(text), nil
}

var call = &cli.Command{
	Name:     "call",
	Summary:  "Run a function once, and print its answer",
	Examples: []string{`gcops functions call hello --region=us-central1 --data='{"name": "world"}'`},
	Flags:    cli.Flags{cli.AtMostOne(dataFlag, eventFlag)},
	Check: func(c *cli.Call) error {
		if event, given := eventFlag.Lookup(c); given && !event.Get("@this").IsObject() {
			return errors.New("--cloud-event takes a JSON object, with type, source and data")
		}
		return nil
	},
	Action: onFunction(func(c *cli.Call, function functions.Function) error {
		send := callSecond
		if function.Generation == functions.First {
			send = callFirst
		}
		answer, err := send(c, function)
		if err != nil {
			return err
		}
		return c.PrintOne(answer)
	}),
}

func callFirst(c *cli.Call, function functions.Function) (resource.Resource, error) {
	if eventFlag.Given(c) {
		return "", errors.New("a function of the first generation takes --data, and no --cloud-event")
	}
	return clientOf(c).CallFirst(c, function.Name, dataFlag.Get(c))
}

func callSecond(c *cli.Call, function functions.Function) (resource.Resource, error) {
	token, err := c.Identity.IDToken(c, auth.IDTokenOptions{})
	if err != nil {
		return "", err
	}
	message := functions.Message{Data: dataFlag.Get(c)}
	if event, given := eventFlag.Lookup(c); given {
		message = functions.CloudEvent(event)
	}
	answer, err := clientOf(c).CallSecond(c, function, token, message)
	return resource.String(answer), err
}
