// Package networking declares the commands of `gcops network-security`, `network-services` and `service-extensions`
// that the catalog lacks.
package networking

import (
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

var (
	security = &service.Service{Name: "networksecurity", Path: "v1"}
	services = &service.Service{Name: "networkservices", Path: "v1"}
)

// The groups.
var (
	Security = &cli.Command{Name: "network-security", Summary: "Work with Network Security", Commands: []*cli.Command{
		importable("network-security", "authz-policies", security, "authzPolicies", "AuthzPolicy"),
		associations, endpoints,
		importable("network-security", "server-tls-policies", security, "serverTlsPolicies", "ServerTlsPolicy"),
	}}
	Services = &cli.Command{Name: "network-services", Summary: "Work with Network Services", Commands: []*cli.Command{
		importable("network-services", "agent-gateways", services, "agentGateways", "AgentGateway"),
		importable("network-services", "gateways", services, "gateways", "Gateway"),
		importable("network-services", "http-routes", services, "httpRoutes", "HttpRoute"),
		importable("network-services", "meshes", services, "meshes", "Mesh"),
	}}
	Extensions = &cli.Command{Name: "service-extensions", Summary: "Work with Service Extensions", Commands: []*cli.Command{
		importable("service-extensions", "authz-extensions", services, "authzExtensions", "AuthzExtension"),
		importable("service-extensions", "lb-traffic-extensions", services, "lbTrafficExtensions", "LbTrafficExtension"),
	}}
)

func importable(parent, group string, api *service.Service, collection, typeName string) *cli.Command {
	kind := shape.Kind{
		Service: api, Type: typeName, Lasting: true,
		Template: resource.Template("projects/{project}/locations/{location}/" + collection + "/{id}"),
		Parts:    []shape.Part{shape.Flagged("location", "Its region, or global")},
	}
	return &cli.Command{Name: group, Summary: "Work with " + typeName + " resources", Commands: []*cli.Command{{
		Name:     "import",
		Summary:  "Create or replace one from a file",
		Examples: []string{"echo 'name: shop' | gcops " + parent + " " + group + " import shop --location=global"},
		Action:   kind.Import(strings.ToLower(typeName[:1]) + typeName[1:] + "Id"),
	}}}
}
