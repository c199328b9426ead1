package fleet_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/gcops/gcops/ops"
	"github.com/gcops/gcops/ops/fleet"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/opstest"
)

// regionalHosts leads every region's host to the fake, and notes the last region.
type regionalHosts struct{ region string }

func (h *regionalHosts) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	at := strings.Index(r.URL.Host, "127.0.0.1")
	h.region, r.URL.Host = strings.TrimSuffix(r.URL.Host[:at], "-"), r.URL.Host[at:]
	return http.DefaultTransport.RoundTrip(r)
}

func TestARegionalMembershipIsAskedForInItsRegion(t *testing.T) {
	vars, err := opstest.New(t, "projects", "fleet").SignedInEnv(t.TempDir(), false)
	if err != nil {
		t.Fatal(err)
	}
	session, err := ops.Open(ops.Options{Env: host.Env{Vars: vars}})
	if err != nil {
		t.Fatal(err)
	}
	hosts := &regionalHosts{}
	session.API.Transport = hosts
	entry, err := fleet.GatewayEntry(t.Context(), session.Client(fleet.Gateway), "projects/123456789012/locations/us-central1/memberships/prod")
	const server = "https://us-central1-connectgateway.googleapis.com/v1/projects/123456789012/locations/us-central1/gkeMemberships/prod"
	if err != nil || hosts.region != "us-central1" || entry.Server != server {
		t.Errorf("asked in %q, and got %+v, %v", hosts.region, entry, err)
	}
}
