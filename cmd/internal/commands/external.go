package commands

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/host"
)

const maxQuery = host.MiB

// external stands in the tree for its help. Run takes the line before the tree does, because the flags are another command's.
var external = &cli.Command{
	Name:    "external",
	Summary: "Run a command as the program of Terraform's external data source",
	Details: `Prints {"stdout": "..."} with the command's output. Each key of the query on stdin becomes a flag, and a switch
takes "true" or "false". A data source runs at plan time, so a command that changes anything is refused.`,
	Examples: []string{"gcops external compute instances list --format=json"},
	Action: cli.Action{Args: cli.OneOrMore("COMMAND"), ReadOnly: true, Run: func(*cli.Call) error {
		return cli.Usagef("external must be the first word, with every flag after it")
	}},
}

func runExternal(ctx context.Context, process cli.Process, words []string) error {
	text, err := process.ReadStdin(ctx, maxQuery)
	if err != nil {
		return process.Fail("gcops.external", fmt.Errorf("cannot read the query: %w", err))
	}
	flags, err := parseQuery(text)
	if err != nil {
		return process.Fail("gcops.external", err)
	}
	var output strings.Builder
	inner := process
	inner.Stdin, inner.Stdout = strings.NewReader(""), &output
	if err := cli.Query(ctx, Root, inner, words, flags); err != nil {
		return err
	}
	return process.Fail("gcops.external", json.NewEncoder(process.Stdout).Encode(map[string]string{"stdout": output.String()}))
}

// parseQuery takes _ for -, which spares a key its quotes in Terraform.
func parseQuery(text string) (flags []cli.Pair, err error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	if !gjson.Valid(text) || !gjson.Parse(text).IsObject() {
		return nil, cli.Usagef("stdin must hold the data source's query, which is a JSON object of strings")
	}
	for key, item := range gjson.Parse(text).ForEach {
		value, ok := scalar(item)
		if !ok {
			return nil, cli.Usagef("the query's %q is null or nested, where text belongs", key.Str)
		}
		flags = append(flags, cli.Pair{Key: strings.ReplaceAll(key.Str, "_", "-"), Value: value})
	}
	return flags, nil
}
