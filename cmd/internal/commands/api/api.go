// Package api declares `gcops api`.
package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/ops/service"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/passthrough"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

const maxBody = 16 * host.MiB

var (
	bodyFlag     = cli.Name("body", "JSON|@FILE|-", "The request's body: JSON, a file, or stdin")
	paginateFlag = cli.Bool("paginate", "Fetch every page of a list, and print them as one")
	waitFlag     = cli.Bool("wait", "Wait for the operation that comes back, and fail if it does")
)

// Command is `gcops api`.
var Command = &cli.Command{
	Name:    "api",
	Summary: "Send any request to a Google API",
	Details: `The method is GET unless you name another. The URL must be on googleapis.com or a configured endpoint.
A change is repeated after a lost answer only if it is a PUT or its URL has a requestId.`,
	Examples: []string{
		"gcops api https://compute.googleapis.com/compute/v1/projects/demo/zones/us-central1-a/instances --paginate --format='value(items[].name)'",
		"gcops api POST https://compute.googleapis.com/compute/v1/projects/demo/zones/us-central1-a/instanceGroups/web/setNamedPorts" +
			` --body='{"namedPorts": [{"name": "http", "port": 80}]}' --wait`,
	},
	Flags:  cli.Flags{bodyFlag, cli.AtMostOne(paginateFlag, waitFlag)},
	Format: "json",
	Action: cli.Action{
		Args:    cli.Args{Usage: "[METHOD] URL", Min: 1, Max: 2},
		Reads:   func(c *cli.Call) bool { return method(c) == http.MethodGet },
		Check:   check,
		Display: func(_ *cli.Call, options *output.Options) error { options.Verbatim = true; return nil },
		Run:     run,
	},
}

func method(c *cli.Call) string {
	if len(c.Args) < 2 {
		return http.MethodGet
	}
	return strings.ToUpper(c.Args[0])
}

func check(c *cli.Call) error {
	switch reads := method(c) == http.MethodGet; {
	case reads && bodyFlag.Given(c):
		return cli.Usagef("a GET takes no --body; name the method, as in `gcops api POST URL`")
	case !reads && paginateFlag.Get(c):
		return cli.Usagef("--paginate is only for a GET")
	default:
		return nil
	}
}

func run(c *cli.Call) error {
	request, err := build(c)
	if err != nil {
		return err
	}
	client := passthrough.Client{Session: c.Session}
	if paginateFlag.Get(c) {
		return printPages(c, client, request)
	}
	answer, err := c.API.Do(c, request)
	switch {
	case err != nil:
		return err
	case request.Opaque:
		_, err = io.WriteString(c.Output(), string(answer))
		return err
	case waitFlag.Get(c):
		if answer, err = client.Wait(c, request, answer); err != nil {
			return err
		}
	case answer.Text("nextPageToken") != "":
		c.Warn("this is only one page of the list; --paginate fetches them all")
	}
	if answer == "" {
		return nil
	}
	return errors.Join(c.PrintOne(answer), service.CheckWhole(answer))
}

func build(c *cli.Call) (rest.Request, error) {
	request, err := passthrough.NewRequest(c.Config, method(c), c.Args[len(c.Args)-1])
	switch {
	case err != nil:
		return request, cli.Usagef("%w", err)
	case request.Opaque && (cli.Flags{paginateFlag, waitFlag}).Given(c):
		return request, cli.Usagef("a download with alt=media has no pages and is no operation")
	case bodyFlag.Given(c):
		if request.Body, err = readBody(c, bodyFlag.Get(c)); err != nil {
			err = fmt.Errorf("--body: %w", err)
		}
	}
	return request, err
}

func readBody(c *cli.Call, source string) (body resource.Resource, err error) {
	text := source
	if source == "-" || source == "@-" {
		text, err = c.ReadStdin(c, maxBody)
	} else if path, isFile := strings.CutPrefix(source, "@"); isFile {
		text, err = c.Env.ReadText(path, maxBody)
	}
	if err != nil {
		return "", err
	}
	var compact bytes.Buffer
	if json.Compact(&compact, []byte(text)) == nil {
		return resource.Resource(compact.String()), nil
	}
	if source == text && !strings.ContainsAny(text, "{[") {
		return "", errors.New("it is not valid JSON; for a file, write @FILE")
	}
	return "", fmt.Errorf("it is not valid JSON at %s", placeOfMistake(text))
}

// placeOfMistake stands in for the parser's own message, which quotes text that may hold a secret.
func placeOfMistake(text string) string {
	if mistake, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		text = text[:max(0, mistake.Offset-1)]
	}
	line := text[strings.LastIndexByte(text, '\n')+1:]
	return fmt.Sprintf("line %d, column %d", strings.Count(text, "\n")+1, utf8.RuneCountInString(line)+1)
}
