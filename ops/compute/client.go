// Package compute reads and changes Compute Engine resources, and waits for the result.
// A location is data, so each operation is written once for zones and regions.
package compute

import (
	"context"
	"net/http"

	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// The collections that have operations of their own here.
const (
	Autoscalers    resource.Collection = "autoscalers"
	Instances      resource.Collection = "instances"
	InstanceGroups resource.Collection = "instanceGroups"
	Managers       resource.Collection = "instanceGroupManagers"
	Operations     resource.Collection = "operations"
)

// Service describes the API. The version in the header is the one that gcloud 588 asks for, so that both print the same fields.
var Service = &service.Service{
	Name: "compute", Path: "compute/v1", OverrideHasPath: true, PageSize: "maxResults", Operations: operation.Compute,
	Header: http.Header{"X-Goog-Api-Version": {"2026-09-01"}},
}

// Client is the Compute Engine API, with resources named by resource.Ref.
type Client struct{ *service.Client }

// Get reads one resource.
func (c *Client) Get(ctx context.Context, ref resource.Ref) (resource.Resource, error) {
	return c.Client.Get(ctx, ref.Path())
}

// Link is a resource's full URL.
func (c *Client) Link(ref resource.Ref) string { return c.Client.Link(ref.Path()) }

// postedListing is the first page of a list whose method is POST, though it changes nothing.
func (c *Client) postedListing(path resource.Name, pageSize int) rest.Request {
	request := c.Listing(path, min(pageSize, maxPageSize))
	request.Method, request.Effect = http.MethodPost, rest.Reads
	return request
}

func lastSegment(link string) string { return resource.Name(link).ID() }
