package compute_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gcops/gcops/ops/service"

	"github.com/gcops/gcops/ops"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/opstest"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

var shopManager = resource.Ref{Project: opstest.Project, Location: resource.Zone("us-west4-a"), Collection: compute.Managers, Name: "shop"}

type managerTransport func(*http.Request) (*http.Response, error)

func (f managerTransport) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// managerClient signs in to the fake. before sees each API request ahead of the server.
func managerClient(t *testing.T, fake *opstest.Server, before func(*http.Request)) *compute.Client {
	t.Helper()
	variables, err := fake.SignedInEnv(t.TempDir(), false)
	if err != nil {
		t.Fatal(err)
	}
	session, err := ops.Open(ops.Options{Env: host.Env{Vars: variables}})
	if err != nil {
		t.Fatal(err)
	}
	network := session.API.Transport
	session.API.Transport = managerTransport(func(r *http.Request) (*http.Response, error) {
		before(r)
		return network.RoundTrip(r)
	})
	return session.Compute
}

func TestRollKeepsATemplateSetMeanwhile(t *testing.T) {
	fake := opstest.New(t, "managed")
	rival := managerClient(t, fake, func(*http.Request) {})
	interfere := sync.OnceFunc(func() {
		template := resource.Ref{Project: opstest.Project, Location: resource.Location{Scope: resource.Global}, Collection: compute.Templates, Name: "shop-v2"}
		if err := rival.SetInstanceTemplate(t.Context(), shopManager, template); err != nil {
			t.Error(err)
		}
	})
	client := managerClient(t, fake, func(r *http.Request) {
		if r.Method == http.MethodPatch {
			interfere()
		}
	})
	if err := client.RollInstances(t.Context(), shopManager, compute.RolloutPolicy{Least: compute.ByReplace}); err != nil {
		t.Fatal(err)
	}
	member := resource.Resource(fake.Get(shopManager.String() + "/managedInstances/shop-0001"))
	if !strings.HasSuffix(member.Text("version.instanceTemplate"), "/shop-v2") || member.Text("id") != "101" {
		t.Errorf("want the instance replaced once, from shop-v2; got %s", member)
	}
}

func TestListManagersJoinsThreeOverlappingLists(t *testing.T) {
	const groups = 1100 // three pages
	fake := opstest.New(t)
	for i := range groups {
		// Each name stands in two zones, so a join by name alone goes wrong.
		manager := resource.Ref{Project: opstest.Project, Location: resource.Zone("us-west4-" + "ab"[i%2:][:1]), Collection: compute.Managers, Name: fmt.Sprint("g", i/2)}
		fake.Put(manager.String(), opstest.Object{"targetSize": i})
		fake.Put(manager.In(compute.InstanceGroups).String(), opstest.Object{"size": i})
		if i%3 == 0 {
			fake.Put(manager.In(compute.Autoscalers).String()+"-scaler", opstest.Object{"target": "https://www.googleapis.com/compute/v1/" + manager.String(), "recommendedSize": i})
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var arrived atomic.Int32
	together := make(chan struct{})
	client := managerClient(t, fake, func(*http.Request) {
		if arrived.Add(1) == 3 {
			close(together)
		}
		select {
		case <-together:
		case <-ctx.Done():
		}
	})
	rows, err := resource.Collect(client.ListManagers(ctx, compute.Query{Project: opstest.Project}))
	if err != nil || len(rows) != groups {
		t.Fatalf("%d rows: %v", len(rows), err)
	}
	for _, row := range rows {
		want := [3]string{row.Text("targetSize"), "no", ""}
		if row.Get("targetSize").Int()%3 == 0 {
			want[1], want[2] = "yes", want[0]
		}
		if got := [3]string{row.Text("size"), row.Text("autoscaled"), row.Text("autoscaler.recommendedSize")}; got != want {
			t.Fatalf("%s: got %q, want %q", row.Text("selfLink"), got, want)
		}
	}
}

func TestOrderInstancesSplitsAtTheLimitAndReportsEachPart(t *testing.T) {
	fake := opstest.New(t, "managed")
	fake.Inject(opstest.Fault{Method: "deleteInstances", Operation: "INTERNAL_ERROR", Times: 1})
	order := compute.InstanceOrder{Action: compute.DeleteInstances}
	for range 1000 {
		order.Instances = append(order.Instances, "shop-0001")
	}
	order.Instances = append(order.Instances, "shop-0002")
	outcomes, err := managerClient(t, fake, func(*http.Request) {}).OrderInstances(t.Context(), shopManager, order)
	if err == nil || len(outcomes) != 1001 || outcomes[999].Status != compute.OrderFailed || outcomes[1000].Status != compute.OrderAccepted {
		t.Fatalf("%d outcomes, ending in %v: %v", len(outcomes), outcomes[max(0, len(outcomes)-2):], err)
	}
}

// The clock here is synctest's, so no real time passes.
func TestWaitUntilNoticesPromptlyWithoutHammering(t *testing.T) {
	for _, settling := range []time.Duration{time.Second, 17 * time.Second, 10 * time.Minute} {
		synctest.Test(t, func(t *testing.T) {
			const latency = 50 * time.Millisecond
			start, looks := time.Now(), 0
			client := &compute.Client{Client: &service.Client{Service: compute.Service, Endpoint: "http://compute.invalid/", API: &rest.Client{
				Transport: managerTransport(func(*http.Request) (*http.Response, error) {
					looks++
					answer := fmt.Sprintf(`{"status":{"isStable":%t}}`, time.Since(start) >= settling)
					time.Sleep(latency)
					return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(answer))}, nil
				}),
			}}}
			err := client.WaitUntil(t.Context(), shopManager, compute.ManagerWait{For: compute.Stable})
			late := time.Since(start) - settling
			t.Logf("stable after %s: noticed %s later, in %d looks", settling, late, looks)
			if err != nil || late < 0 || late > min(max(settling/20, 250*time.Millisecond), 2*time.Second-latency)+latency || looks > min(5+int(settling/(250*time.Millisecond)), 80+int(settling/time.Second)) {
				t.Errorf("too late, too early or too often: %v", err)
			}
		})
	}
}
