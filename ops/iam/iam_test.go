package iam

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest/resttest"
	"github.com/gcops/gcops/ops/service"
)

const (
	get = "POST :getIamPolicy 200 "
	set = "POST :setIamPolicy "

	// A newer API's fields stand at each level.
	timed  = `{"role":"r","members":["ada"],"condition":{"title":"t","expression":"e","location":"file:1"},"newer":false}`
	policy = `{"etag":"1","version":3,"bindings":[` + timed + `],"auditConfigs":[{"service":"all"}],"rules":[0]}`
)

var (
	none  = &Condition{}
	until = &Condition{Title: "t", Expression: "e"}
)

func holder(t *testing.T, lines ...string) (Holder, *resttest.Script) {
	api, script := resttest.Play(t, lines...)
	return Of(&service.Client{Service: Service, API: api, Endpoint: "https://api.test/"}, "projects/p", Posted), script
}

func TestAnEditKeepsWhatItDoesNotKnow(t *testing.T) {
	for name, each := range map[string]struct {
		edit     Edit
		old, new string
	}{
		"a new binding":     {Add(Grant{"bo", "r", none}), timed, timed + `,{"role":"r","members":["bo"]}`},
		"one more member":   {Add(Grant{"bo", "r", until}), `["ada"]`, `["ada","bo"]`},
		"another condition": {Add(Grant{"ada", "r", &Condition{Title: "u", Expression: "e"}}), timed, timed + `,{"role":"r","members":["ada"],"condition":{"title":"u","expression":"e"}}`},
		"the last member":   {Remove(Grant{"ada", "r", until}), `"bindings":[` + timed + `],`, ""},
		"every condition":   {RemoveAll(Grant{Member: "ada", Role: "r"}), `"bindings":[` + timed + `],`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			h, script := holder(t, get+policy, set+"200 {}")
			if _, err := h.Change(t.Context(), each.edit); err != nil {
				t.Fatal(err)
			}
			if want := `{"policy":` + strings.Replace(policy, each.old, each.new, 1) + "}"; script.Bodies[1] != want {
				t.Errorf("wrote %s\nwant  %s", script.Bodies[1], want)
			}
		})
	}
}

func TestAnEditThatDoesNotFitWritesNothing(t *testing.T) {
	for _, each := range []struct {
		edit Edit
		want error
	}{
		{Add(Grant{"ada", "r", until}), nil},
		{Add(Grant{"bo", "r", nil}), ErrConditionUnsaid},
		{Remove(Grant{"ada", "r", nil}), ErrConditionUnsaid},
		{Remove(Grant{"ada", "r", none}), ErrNoSuchBinding},
		{RemoveAll(Grant{Member: "bo", Role: "r"}), ErrNoSuchBinding},
	} {
		h, _ := holder(t, get+policy)
		if _, err := h.Change(t.Context(), each.edit); !errors.Is(err, each.want) {
			t.Errorf("got %v, want %v", err, each.want)
		}
	}
}

func TestAPolicyWithoutItsConditionsIsNotWrittenBack(t *testing.T) {
	h, _ := holder(t, get+`{"bindings":[{"role":"r_withcond_1f","members":["ada"]}]}`)
	if _, err := h.Change(t.Context(), Add(Grant{"bo", "r", none})); err == nil {
		t.Error("it was accepted")
	}
}

func TestAParallelWritersConditionSurvivesAndFailsNobody(t *testing.T) {
	h, script := holder(t, get+`{"etag":"0"}`, set+resttest.Aborted, get+policy, set+"200 {}")
	if _, err := h.Change(t.Context(), Add(Grant{"bo", "r", nil})); err != nil {
		t.Fatal(err)
	}
	if written := resource.Resource(script.Bodies[3]); written.Text("policy.etag") != "1" || written.Part("policy.bindings.0") != timed {
		t.Errorf("wrote %s", written)
	}
}

func TestALostRemovalHasWorked(t *testing.T) {
	h, _ := holder(t, get+policy, set+"0", get+`{"etag":"2"}`)
	if after, err := h.Change(t.Context(), Remove(Grant{"ada", "r", until})); after != `{"etag":"2"}` || err != nil {
		t.Errorf("got %s, %v", after, err)
	}
}

func TestALostSetIsLookedFor(t *testing.T) {
	const wanted = `{"etag":"1","bindings":[{"role":"r","members":["ada"]}]}`
	for name, each := range map[string]struct {
		lines []string
		fails bool
	}{
		"made":                 {[]string{get + strings.Replace(wanted, "1", "2", 1)}, false},
		"not made":             {[]string{get + `{"etag":"1"}`, set + "200 {}"}, false},
		"a condition is there": {[]string{get + policy, set + "400"}, true},
	} {
		t.Run(name, func(t *testing.T) {
			h, _ := holder(t, append([]string{set + "0"}, each.lines...)...)
			if _, err := h.Set(t.Context(), wanted, ""); (err != nil) != each.fails {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestEveryDialectAsksForConditions(t *testing.T) {
	client := &service.Client{Service: Service}
	for dialect, method := range map[Dialect]string{
		Queried: http.MethodGet, Posted: http.MethodPost, PostedQueried: http.MethodPost, Compute: http.MethodGet, Storage: http.MethodGet,
	} {
		read := Of(client, "things/a", dialect).Read
		body, _ := read.Body.(resource.Resource)
		if read.Method != method || !strings.Contains(read.Query.Encode(), "equestedPolicyVersion=3") && body.Text("options.requestedPolicyVersion") != "3" {
			t.Errorf("dialect %d reads with %+v", dialect, read)
		}
	}
}
