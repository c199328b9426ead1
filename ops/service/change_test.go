package service

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/rest/resttest"
)

const thing resource.Name = "things/a"

const (
	doubt   = "may have been made"
	running = `200 {"name":"operations/1"}`
)

func playing(t *testing.T, lines ...string) (*Client, *resttest.Script) {
	api, script := resttest.Play(t, lines...)
	busy := func(refusal *rest.Error) bool { return refusal.HasReason("operationInProgress") }
	return &Client{Service: &Service{Busy: busy}, API: api, Endpoint: "https://api.test/"}, script
}

func post(c *Client) rest.Request {
	return c.Write(http.MethodPost, "things", resource.Resource(`{"size":1}`))
}

func once(c *Client) Change     { return Once(post(c)) }
func again(c *Client) Change    { return Repeatable(post(c)) }
func creation(c *Client) Change { return c.Create(thing, post(c), `{"name":"a","size":1}`) }
func deletion(c *Client) Change { return c.Delete(thing, c.Request(http.MethodDelete, thing)) }

func edit(c *Client) Change {
	return c.Edit(thing, func(current resource.Resource) (rest.Request, error) {
		if current.Get("size").Int() == 2 {
			return rest.Request{}, ErrUnchanged
		}
		return c.Write(http.MethodPut, thing, current.With("size", "2")), nil
	})
}

func TestChanges(t *testing.T) {
	const read, conflict = `GET /a 200 {"etag":"1"}`, "PUT /a " + resttest.Aborted
	for name, each := range map[string]struct {
		change func(*Client) Change
		lines  []string
		fails  string
	}{
		"an operation is followed":      {once, []string{"POST /things " + running, "GET /operations/1 200 {}", `GET /operations/1 200 {"done":true}`}, ""},
		"a failed operation":            {once, []string{"POST /things " + running, `GET /operations/1 200 {"name":"operations/1","done":true,"error":{"message":"no room"}}`}, "no room"},
		"an answer that's no operation": {once, []string{`POST /things 200 {"name":"things/a"}`}, "not an operation"},
		"a lost answer stays in doubt":  {once, []string{"POST /things 0"}, doubt},
		"a 503 too":                     {once, []string{"POST /things 503"}, doubt},
		"a refusal is sent again":       {once, []string{"POST /things 429", `POST /things 200 {"done":true}`}, ""},
		"a harmless repeat":             {again, []string{"POST /things 0", `POST /things 200 {"done":true}`}, ""},

		"a creation that landed":  {creation, []string{"POST /things 0", `GET /a 200 {"state":"CREATING"}`, `GET /a 200 {"name":"things/a","size":1}`}, ""},
		"one that did not":        {creation, []string{"POST /things 0", "GET /a 404", `POST /things 200 {"done":true}`}, ""},
		"somebody else's":         {creation, []string{"POST /things 0", `GET /a 200 {"size":7}`, "POST /things 409"}, "409"},
		"one that cannot be seen": {creation, []string{"POST /things 0", "GET /a 403"}, doubt},
		"a deletion that landed":  {deletion, []string{"DELETE /a 0", "GET /a 404"}, ""},
		"a deletion that did not": {deletion, []string{"DELETE /a 0", "GET /a 200 {}", `DELETE /a 200 {"done":true}`}, ""},
		"nothing to delete":       {deletion, []string{"DELETE /a 404"}, "404"},

		"an edit that landed":          {edit, []string{read, "PUT /a 0", `GET /a 200 {"size":2}`}, ""},
		"a conflict that nobody made":  {edit, slices.Repeat([]string{read, conflict}, 1+mostUnexplained), "Concurrent"},
		"a refusal after a lost write": {edit, []string{read, "PUT /a 0", read, "PUT /a 403"}, doubt},
		"an operation that conflicts": {edit, []string{
			read, `PUT /a 200 {"name":"operations/1","done":true,"error":{"code":10}}`, `GET /a 200 {"etag":"2"}`, `PUT /a 200 {"done":true}`,
		}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			client, _ := playing(t, each.lines...)
			_, err := client.Apply(t.Context(), each.change(client))
			if (err == nil) != (each.fails == "") || err != nil && !strings.Contains(err.Error(), each.fails) {
				t.Errorf("got %v, want %q", err, each.fails)
			}
		})
	}
}

func TestAConflictKeepsTheOtherWritersFields(t *testing.T) {
	client, script := playing(t, `GET /a 200 {"etag":"1"}`, "PUT /a "+resttest.Aborted, `GET /a 200 {"etag":"2","new":{"n":9007199254740993,"off":false}}`, "PUT /a 200 {}")
	if _, err := client.Send(t.Context(), edit(client)); err != nil {
		t.Fatal(err)
	}
	if got, want := script.Bodies[3], `{"etag":"2","new":{"n":9007199254740993,"off":false},"size":2}`; got != want {
		t.Errorf("wrote %s, want %s", got, want)
	}
}

func TestABusyResourceIsOutwaited(t *testing.T) {
	client, _ := playing(t, `POST /things 409 {"error":{"code":409,"message":"Busy.","errors":[{"reason":"operationInProgress"}]}}`, "GET /other 200 {}", "POST /things 200 {}")
	change := once(client)
	change.Outwait = func(ctx context.Context, _ *rest.Error) error {
		_, err := client.Get(ctx, "other")
		return err
	}
	if _, err := client.Send(t.Context(), change); err != nil {
		t.Error(err)
	}
}

func TestADryRunOnlyReads(t *testing.T) {
	client, _ := playing(t, "GET /a 200 {}")
	client.API.DryRun = true
	if answer, err := client.Apply(t.Context(), edit(client)); answer != rest.Planned || err != nil {
		t.Errorf("got %s, %v", answer, err)
	}
}

func TestAPartialListFails(t *testing.T) {
	client, _ := playing(t, `GET /things 200 {"things":[{}],"unreachable":["asia"]}`)
	if rows, err := resource.Collect(client.List(t.Context(), "things")); len(rows) != 1 || err == nil || !strings.Contains(err.Error(), "asia") {
		t.Errorf("got %v, %v", rows, err)
	}
}
