package operation

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/rest/resttest"
)

func waiter(t *testing.T, dialect *Dialect, lines ...string) Waiter {
	api, _ := resttest.Play(t, lines...)
	return Waiter{API: api, Dialect: dialect, Request: func(method string, name resource.Name) rest.Request {
		return rest.Request{Method: method, Endpoint: "https://api.test/", Path: name.Segments()}
	}}
}

func TestWait(t *testing.T) {
	const (
		standard resource.Resource = `{"name":"projects/p/operations/1"}`
		look                       = "GET /projects/p/operations/1 "
		service  resource.Resource = `{"metadata":{"selfLink":"/services/web","generation":2}}`
	)
	knative := func(seen, status string) string {
		return `GET /services/web 200 {"metadata":{"generation":2},"status":{"observedGeneration":` + seen +
			`,"conditions":[{"type":"Ready","status":"` + status + `","message":"no port"}]}}`
	}
	for name, each := range map[string]struct {
		dialect *Dialect
		started resource.Resource
		lines   []string
		fails   string
	}{
		"ended already":        {Standard, `{"name":"operations/noop","done":true}`, nil, ""},
		"held back":            {Standard, rest.Planned, nil, ""},
		"inferred":             {SQL, Inferred(""), nil, ""},
		"no operation":         {Standard, `{"name":"projects/p"}`, nil, "not an operation"},
		"no link to one":       {Compute, `{"selfLink":"https://other.test/compute/v1/projects/p"}`, nil, "not an operation"},
		"new to the server":    {Standard, standard, []string{look + "404", look + "404", look + `200 {"done":true}`}, ""},
		"never known":          {Standard, standard, []string{look + "404", look + "404", look + "404"}, "may still be running"},
		"a look that is lost":  {Standard, standard, []string{look + "0", look + `200 {"done":true}`}, ""},
		"an error of no words": {Standard, standard, []string{look + `200 {"done":true,"error":{"code":8}}`}, "code 8"},
		"Compute's own wait": {Compute, `{"selfLink":"https://other.test/compute/v1/projects/p/global/operations/1"}`, []string{
			`POST /projects/p/global/operations/1/wait 200 {"status":"RUNNING"}`, `POST /wait 200 {"id":"1","status":"DONE","error":{"errors":[{"code":"QUOTA"}]}}`,
		}, "QUOTA"},
		"SQL": {SQL, `{"selfLink":"https://other.test/sql/v1beta4/projects/p/operations/1"}`, []string{look + `200 {"status":"DONE"}`}, ""},
		"GKE": {GKE, `{"selfLink":"https://other.test/v1/projects/p/zones/z/operations/1"}`, []string{
			`GET /projects/p/locations/z/operations/1 200 {"status":"DONE","statusMessage":"no nodes"}`,
		}, "no nodes"},
		"an older generation": {Knative("Ready"), service, []string{knative("1", "True"), knative("2", "Unknown"), knative("2", "False")}, "no port"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := waiter(t, each.dialect, each.lines...).Wait(t.Context(), each.started)
			if (err == nil) != (each.fails == "") || err != nil && !strings.Contains(err.Error(), each.fails) {
				t.Errorf("got %v, want %q", err, each.fails)
			}
		})
	}
}

func TestAnOperationThatTheUserNamesMustExist(t *testing.T) {
	_, err := waiter(t, Standard, "GET /operations/1 404").WaitFor(t.Context(), "operations/1")
	if _, unfinished := errors.AsType[*Unfinished](err); !unfinished || !rest.IsStatus(err, 404) {
		t.Errorf("got %v", err)
	}
}

func TestPausesAreShortButFew(t *testing.T) {
	looks := 0
	for waited := time.Duration(0); waited < time.Hour; looks++ {
		next := pause(waited)
		if limit := min(max(250*time.Millisecond, waited/20), 2*time.Second); next >= limit {
			t.Fatalf("after %s the pause is %s, which leaves no room below %s", waited, next, limit)
		}
		waited += next
	}
	if looks > 2100 {
		t.Errorf("an hour takes %d looks", looks)
	}
}
