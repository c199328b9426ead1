package collections

import (
	"fmt"
	"net/http"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var viewFlag = cli.Choice("view", "How much to show", "BASIC", "FULL")

func describeInView(kind shape.ComputeKind) cli.Action {
	action := kind.DescribeWith(func(c *cli.Call, ref resource.Ref) (resource.Resource, error) {
		if view, given := viewFlag.Lookup(c); given {
			return c.API.Do(c, c.Compute.Request(http.MethodGet, ref.Path()).With("view", view))
		}
		return c.Compute.Get(c, ref)
	})
	return action.With(action.Args, viewFlag)
}

// protocol is a health check's type.
type protocol string

var protocolFlag = cli.Value("protocol", "PROTOCOL", "List only checks of this protocol, with its own columns",
	func(text string) (protocol, error) {
		chosen, err := cli.OneOf[protocol]("GRPC", "GRPC_WITH_TLS", "HTTP", "HTTP2", "HTTPS", "SSL", "TCP")(text)
		return chosen, cli.Rejected(err)
	})

const healthCheckColumns = "name, region.basename():label=REGION, type:label=PROTOCOL"

func (p protocol) columns() string {
	const (
		grpc = ", %[1]s.port:label=PORT, %[1]s.grpcServiceName:label=GRPC_SERVICE_NAME"
		web  = ", %[1]s.host:label=HOST, %[1]s.port:label=PORT, %[1]s.requestPath:label=REQUEST_PATH, %[1]s.proxyHeader:label=PROXY_HEADER"
		raw  = ", %[1]s.port:label=PORT, %[1]s.request:label=REQUEST, %[1]s.response:label=RESPONSE, %[1]s.proxyHeader:label=PROXY_HEADER"
	)
	return map[protocol]string{
		"GRPC": fmt.Sprintf(grpc, "grpcHealthCheck"), "GRPC_WITH_TLS": fmt.Sprintf(grpc, "grpcTlsHealthCheck"),
		"HTTP": fmt.Sprintf(web, "httpHealthCheck"), "HTTP2": fmt.Sprintf(web, "http2HealthCheck"), "HTTPS": fmt.Sprintf(web, "httpsHealthCheck"),
		"SSL": fmt.Sprintf(raw, "sslHealthCheck"), "TCP": fmt.Sprintf(raw, "tcpHealthCheck"),
	}[p]
}

func listByProtocol(kind shape.ComputeKind) cli.Action {
	action := kind.ListWith(func(c *cli.Call, query compute.Query) resource.Stream {
		wanted, given := protocolFlag.Lookup(c)
		return resource.Keep(c.Compute.List(c, query.Reading("type")), func(check resource.Resource) bool {
			return !given || protocol(check.Text("type")) == wanted
		})
	})
	selectRows := action.Display
	action.Display = func(c *cli.Call, options *output.Options) error {
		// In gcloud, this table lends no labels or transforms to the user's format.
		options.DefaultFormat = "table"
		if options.Format == "" && !options.URI {
			options.DefaultFormat += "(" + healthCheckColumns + protocolFlag.Get(c).columns() + ")"
		}
		return selectRows(c, options)
	}
	return action.With(action.Args, protocolFlag)
}
