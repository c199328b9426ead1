package passthrough

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gcops/gcops/ops/service"

	"github.com/gcops/gcops/ops"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

var overridden, _ = config.Load(host.Env{Vars: []string{
	"CLOUDSDK_API_ENDPOINT_OVERRIDES_COMPUTE=http://proxy.test/compute/v1/", "GOOGLE_CONTAINER_CUSTOM_ENDPOINT=https://gke.test/gke/v1/",
	"CLOUDSDK_API_ENDPOINT_OVERRIDES_SQL=https://gke.test/databases/",
}}, "", nil, nil)

// routes has "" for a URL that is refused.
var routes = map[string]string{
	"https://compute.googleapis.com/compute/v1/a":       "http://proxy.test/compute/v1/a",
	"https://WWW.googleapis.com:443/compute/beta/a%2Fb": "http://proxy.test/compute/beta/a%2Fb",
	"https://container.googleapis.com/v1beta1/a:verb":   "https://gke.test/gke/v1beta1/a:verb",
	"http://proxy.test/compute/v1/a":                    "http://proxy.test/compute/v1/a",
	"https://dns.googleapis.com/dns/v1/a?filter=a b":    "https://dns.googleapis.com/dns/v1/a",
	"https://sqladmin.googleapis.com/sql/v1beta4/a":     "https://gke.test/databases/sql/v1beta4/a",
	"http://dns.googleapis.com/a":                       "",
	"https://dns.googleapis.com:8443/a":                 "",
	"https://dns.googleapis.com.example.com/a":          "",
	"https://notgoogleapis.com/a":                       "",
	"https://dns.googleapis.com@example.com/a":          "",
	"https://example.com/.googleapis.com":               "",
	"https://example.com#.googleapis.com/a":             "",
	"http://proxy.test/other/a":                         "",
	"http://proxy.test/compute/v1/%2e%2e/%2E./a":        "",
	"http://gke.test/gke/v1/a":                          "",
	"https://dns.googleapis.com/zones//records":         "",
	"https://dns.googleapis.com/a?%24httpMethod=DELETE": "",
	"https://dns.googleapis.com/a?_method=DELETE":       "",
	"projects/demo": "",
}

func TestWhereATokenMayGo(t *testing.T) {
	for link, want := range routes {
		if request, err := NewRequest(overridden, http.MethodGet, link); request.Endpoint != want || (err != nil) != (want == "") {
			t.Errorf("%s goes to %q (%v), want %q", link, request.Endpoint, err, want)
		}
	}
}

func FuzzNewRequest(f *testing.F) {
	for link := range routes {
		f.Add(link)
	}
	f.Fuzz(func(t *testing.T, link string) {
		request, err := NewRequest(overridden, http.MethodGet, link)
		address, parseErr := url.Parse(request.Endpoint)
		if err != nil || parseErr != nil {
			return
		}
		google := address.Scheme == "https" && strings.HasSuffix(address.Host, ".googleapis.com")
		if !google && address.Host != "proxy.test" && address.Host != "gke.test" {
			t.Errorf("%q goes to %s", link, address.Host)
		}
	})
}

// serve stands in for an API that the fake does not have, and returns a request to it.
func serve(t *testing.T, handler http.HandlerFunc) (Client, rest.Request) {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	session, err := ops.Open(ops.Options{
		Env:    host.Env{Vars: []string{"GOOGLE_OAUTH_ACCESS_TOKEN=token", config.Endpoint("things").Variable() + "=" + server.URL}},
		Policy: rest.Policy{FirstPause: time.Millisecond},
	})
	if err != nil {
		t.Fatal(err)
	}
	request, err := NewRequest(session.Config, http.MethodGet, server.URL+"/v2/things")
	if err != nil {
		t.Fatal(err)
	}
	return Client{session}, request
}

func TestARedirectIsNotFollowed(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") }))
	defer other.Close()
	client, request := serve(t, http.RedirectHandler(other.URL, http.StatusTemporaryRedirect).ServeHTTP)
	if _, err := client.API.Do(t.Context(), request); !rest.IsStatus(err, http.StatusTemporaryRedirect) {
		t.Errorf("got %v", err)
	}
}

func TestWaitingForAnotherAPIsOperation(t *testing.T) {
	for end, want := range map[string]string{`"response": {}`: "<nil>", `"error": {"message": "no room"}`: "no room"} {
		var polls atomic.Int32
		client, request := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/v2/projects/p/operations/o" {
				http.NotFound(w, r)
			} else if polls.Add(1) < 3 {
				fmt.Fprint(w, `{}`)
			} else {
				fmt.Fprintf(w, `{"done": true, %s}`, end)
			}
		})
		done, err := client.Wait(t.Context(), request, `{"name": "projects/p/operations/o"}`)
		if !done.Get("done").Bool() || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %s, %v; want %s", done, err, want)
		}
	}
}

func TestPagesJoinAndKeepWhatIsMissing(t *testing.T) {
	client, request := serve(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, map[string]string{
			"":  `{"id": 1, "items": {"a": {"x": [1]}, "b": {"warning": {"code": "NO_RESULTS_ON_PAGE"}}}, "nextPageToken": "2"}`,
			"2": `{"nextPageToken": "3"}`,
			"3": `{"id": 3, "items": {"a": {"x": [2]}, "b": {"x": [3]}}, "unreachables": ["zones/c"]}`,
		}[r.URL.Query().Get("pageToken")])
	})
	const want resource.Resource = `{"id":1,"items":{"a":{"x":[1,2]},"b":{"x":[3]}},"unreachables":["zones/c"]}`
	list := client.Pages(t.Context(), request)
	defer list.Close()
	if got, err := list.Rest(); got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
	if err := service.CheckWhole(want); !strings.Contains(fmt.Sprint(err), "zones/c") {
		t.Errorf("got %v", err)
	}
}
