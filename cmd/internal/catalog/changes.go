package catalog

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
	"github.com/gcops/gcops/ops/service/schema"
)

// manner is how one run ends, which --async may change.
type manner struct {
	waits, listed   bool
	prints          row.Result
	format, unasked string
}

func (l *learned) manner(c *cli.Call) manner {
	if l.Async != nil {
		if async, given := shape.AsyncFlag.Lookup(c); async || !given && l.Async.Default {
			return manner{false, l.Async.Listed, l.Async.Prints, l.Async.Format, l.Async.Unasked}
		}
	}
	return manner{l.Waits, l.Listed, l.Prints, l.Format, l.Unasked}
}

// request is the shape of a command that sends one request for each resource that it names.
func (l *learned) request() cli.Action {
	action := cli.Action{Args: l.args(), ReadOnly: l.Action == row.Read, Run: l.run}
	if l.Async != nil {
		action.Flags = cli.Flags{shape.AsyncFlag}
		action.Display = func(c *cli.Call, options *output.Options) error {
			options.DefaultFormat = l.manner(c).format
			return nil
		}
	}
	return action
}

func (l *learned) run(c *cli.Call) error {
	plans, err := l.plan(c, c.Args)
	if err != nil {
		return err
	}
	if err := l.confirm(c, plans); err != nil {
		return err
	}
	how := l.manner(c)
	results, err := cli.Each(plans, func(p planned) (resource.Resource, error) {
		answer, err := l.send(c, p, how)
		if err != nil || !c.Prints() {
			return "", err
		}
		return p.result(c, how.prints, answer)
	})
	switch {
	case err != nil, !c.Prints():
		return err
	case how.prints == row.Nothing && !how.listed:
		return nil
	case how.prints == row.Nothing:
		return shape.PrintNothing(c)
	}
	typeName := plans[0].route.Type
	if how.prints == row.Response || how.prints == row.Answer && !how.waits && l.Waits {
		typeName = "" // gcloud does not look into an operation's payload
	}
	if c.PrintAs(plans[0].typed(typeName)); !how.listed && len(results) == 1 {
		return c.PrintOne(results[0])
	}
	_, err = c.PrintList(resource.Each(results...))
	return err
}

func (l *learned) confirm(c *cli.Call, plans []planned) error {
	if l.Asks == "" {
		return nil
	}
	question := "This will run " + l.Command + " on:"
	for _, p := range plans {
		question += "\n - " + string(p.subject())
	}
	if l.Asks == row.Refuses {
		return c.Confirm(question, cli.Refuse)
	}
	return c.Confirm(question, cli.GoAhead)
}

// answers are the request's own, and the finished operation if there was a wait.
type answers struct{ first, finished resource.Resource }

func (l *learned) send(c *cli.Call, p planned, how manner) (got answers, err error) {
	switch change := p.change(); {
	case l.Action == row.Read:
		got.first, err = c.API.Do(c, p.request)
		return got, err
	case how.waits && how.prints != row.Answer:
		got.finished, err = p.client.Apply(c, change)
	case l.Waits:
		if got.first, err = p.client.Start(c, change); err == nil && how.waits {
			got.finished, err = p.client.Waiter().Wait(c, got.first)
		}
	default:
		got.first, err = p.client.Send(c, change)
	}
	// What an earlier attempt deleted is no longer there for its repeat.
	if refusal, ok := errors.AsType[*rest.Error](err); ok && p.route.Method == http.MethodDelete && refusal.Uncertain && refusal.Status == http.StatusNotFound {
		got, err = answers{resource.Empty, operation.Inferred("")}, nil
	}
	if verb := "Done:"; err == nil {
		if l.Waits && !how.waits {
			verb = "Started:"
		}
		c.Changed(verb+" "+l.Command, string(p.subject()))
	}
	return got, err
}

// change says why the request is safe to repeat, where it is.
func (p planned) change() service.Change {
	wanted, _ := p.request.Body.(resource.Resource)
	switch request := p.request; {
	case request.Deduplicated:
	case request.Method == http.MethodDelete, request.Method == http.MethodPatch:
		p.request.Effect = rest.ChangesRepeatably
	case request.Verb == "" && (request.Method == http.MethodPut || p.subject() != p.name):
		return p.client.Create(p.subject(), request, wanted)
	}
	return service.Once(p.request)
}

// subject is the resource that the request is about. One that creates names it in its query or its body.
func (p planned) subject() resource.Name {
	if p.route.Method != http.MethodPost || p.request.Verb != "" || strings.HasSuffix(p.route.Path, "}") {
		return p.name
	}
	for _, input := range p.filler.arguments() {
		if id := resource.Name(p.filler.values[input.Name].text()).ID(); id != "" && !strings.Contains(p.route.Path, "{"+input.Name+"}") {
			return p.name.Child(id)
		}
	}
	return p.name
}

func (p planned) result(c *cli.Call, prints row.Result, got answers) (resource.Resource, error) {
	switch prints {
	case row.Finished:
		return got.finished, nil
	case row.Response:
		return cmp.Or(got.finished.Part("response"), resource.Empty), nil
	case row.Made:
		return operation.Result(got.finished), nil
	case row.Reread:
		if target, err := resource.ParseURL(got.finished.Text("targetLink")); err == nil {
			return p.client.Get(c, target.Path())
		}
		if made := got.finished.Text("response.name"); resource.Name(made).Collection().ID() == p.subject().ID() { // a flag or the server chose its id
			return p.client.Get(c, p.subject().Child(resource.Name(made).ID()))
		}
		return p.client.Get(c, p.subject())
	default:
		return got.first, nil
	}
}

// typed names a type of the API. One that a row does not name has no floats or bytes, but is the API's all the same.
func (p planned) typed(name string) schema.Type { return p.client.Service.Type(cmp.Or(name, "plain")) }
