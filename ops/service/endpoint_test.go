package service

import (
	"strings"
	"testing"

	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/rest"
)

var (
	secrets = &Service{Name: "secretmanager", Path: "v1", RegionalHost: "secretmanager.%s.rep"}
	run     = &Service{Name: "run", Path: "v2", RegionalHost: "%s-run"}
	compute = &Service{Name: "compute", Path: "compute/v1", OverrideHasPath: true}
	sql     = &Service{Name: "sql", Host: "sqladmin", Path: "sql/v1beta4"}
	manager = &Service{Name: "cloudresourcemanager", Path: "v3"}
)

const override = "CLOUDSDK_API_ENDPOINT_OVERRIDES_"

func open(t *testing.T, api *Service, variables string) *Client {
	t.Helper()
	settings, err := config.Load(host.Env{Vars: strings.Fields(variables)}, "", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return api.Open(settings, new(rest.Client))
}

func TestEndpoints(t *testing.T) {
	for _, each := range []struct {
		api                     *Service
		region, variables, want string
	}{
		{secrets, "", "", "https://secretmanager.googleapis.com/v1/"},
		{sql, "", "", "https://sqladmin.googleapis.com/sql/v1beta4/"},
		{sql, "us-east1", "", "https://sqladmin.googleapis.com/sql/v1beta4/"},
		{secrets, "us-east1", "", "https://secretmanager.us-east1.rep.googleapis.com/v1/"},
		{run, "us-east1", "", "https://us-east1-run.googleapis.com/v2/"},

		{secrets, "", override + "SECRETMANAGER=http://proxy.test/sm", "http://proxy.test/sm/v1/"},
		{secrets, "", override + "SECRETMANAGER=http://v1.test/", "http://v1.test/v1/"},
		{secrets, "us-east1", override + "SECRETMANAGER=https://own.test/", "https://own.test/v1/"},
		{run, "us-east1", override + "RUN=https://run.test/", "https://us-east1-run.test/v2/"},
		{sql, "", override + "SQL=https://proxy.test/", "https://proxy.test/sql/v1beta4/"},
		{compute, "", override + "COMPUTE=https://proxy.test/compute/beta/", "https://proxy.test/compute/beta/"},

		{secrets, "", "GOOGLE_SECRET_MANAGER_CUSTOM_ENDPOINT=https://proxy.test/v1/", "https://proxy.test/v1/"},
		{secrets, "", "GOOGLE_SECRET_MANAGER_CUSTOM_ENDPOINT=https://proxy.test/sm/v1beta1/", "https://proxy.test/sm/v1/"},
		{compute, "", "GOOGLE_COMPUTE_CUSTOM_ENDPOINT=https://proxy.test/compute/beta/", "https://proxy.test/compute/v1/"},
		{sql, "", "GOOGLE_SQL_CUSTOM_ENDPOINT=https://proxy.test/sql/v1beta4/", "https://proxy.test/sql/v1beta4/"},
		{manager, "", "GOOGLE_RESOURCE_MANAGER_CUSTOM_ENDPOINT=https://proxy.test/v1/", "https://proxy.test/v3/"},
		{run, "us-east1", "GOOGLE_CLOUD_RUN_CUSTOM_ENDPOINT=https://{{location}}-run.test/v1/", "https://us-east1-run.test/v2/"},

		{secrets, "", "CLOUDSDK_CORE_UNIVERSE_DOMAIN=googleapis.com", "https://secretmanager.googleapis.com/v1/"},
		{secrets, "", "CLOUDSDK_CORE_UNIVERSE_DOMAIN=other.test " + override + "SECRETMANAGER=https://sm.other.test/", "https://sm.other.test/v1/"},
	} {
		if client := open(t, each.api, each.variables).In(each.region); client.Endpoint != each.want || client.Err() != nil {
			t.Errorf("%s in %q with %q is at %s (%v), want %s", each.api.Name, each.region, each.variables, client.Endpoint, client.Err(), each.want)
		}
	}
}

// The client has no transport, so a request that was sent would panic.
func TestABadEndpointSendsNothing(t *testing.T) {
	for _, each := range []struct{ region, variables, says string }{
		{"", "GOOGLE_CLOUD_UNIVERSE_DOMAIN=other.test", override + "SECRETMANAGER"},
		{"", override + "SECRETMANAGER=proxy.test", "plain http or https URL"},
		{"", override + "SECRETMANAGER=https://me:hunter2@proxy.test/", "plain http or https URL"},
		{"evil.test/", "", "is no region"},
	} {
		_, err := open(t, secrets, each.variables).In(each.region).Get(t.Context(), "projects/demo")
		if err == nil || !strings.Contains(err.Error(), each.says) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%+v: %v", each, err)
		}
	}
}
