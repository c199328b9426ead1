package service

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// Client is one identity's access to one API. It is safe for concurrent use.
type Client struct {
	Service  *Service
	API      *rest.Client
	Root     string // the URL of the API's host, after any override
	Endpoint string // the URL that resources' names follow

	settings *config.Config
	broken   error
}

// Open finds the API's endpoint. If the setting for it is a bad one, every request fails and says so.
func (s *Service) Open(settings *config.Config, api *rest.Client) *Client {
	return (&Client{Service: s, API: api, settings: settings}).In("")
}

// In is the client for the API's host in a region.
func (c *Client) In(region string) *Client {
	regional := *c
	regional.Root, regional.Endpoint, regional.broken = c.Service.locate(c.settings, region)
	return &regional
}

// Err is what is wrong with the endpoint's setting, if anything.
func (c *Client) Err() error { return c.broken }

// Link is a resource's full URL.
func (c *Client) Link(name resource.Name) string { return c.Endpoint + string(name) }

// Request addresses a resource or a collection.
func (c *Client) Request(method string, name resource.Name) rest.Request {
	request := rest.Request{Method: method, Endpoint: c.Endpoint, Path: name.Segments(), Header: c.Service.Header, Err: c.broken}
	if method == http.MethodGet {
		return request.With("prettyPrint", "false")
	}
	return request
}

// Write is a request with a body.
func (c *Client) Write(method string, name resource.Name, body json.Marshaler) rest.Request {
	request := c.Request(method, name)
	request.Body = body
	return request
}

// Post is a request to a custom method, such as NAME:enable.
func (c *Client) Post(name resource.Name, verb string, body json.Marshaler) rest.Request {
	request := c.Write(http.MethodPost, name, body)
	request.Verb = verb
	return request
}

// Get reads one resource.
func (c *Client) Get(ctx context.Context, name resource.Name) (resource.Resource, error) {
	return c.API.Do(ctx, c.Request(http.MethodGet, name))
}

// Waiter follows the API's operations.
func (c *Client) Waiter() operation.Waiter {
	return operation.Waiter{API: c.API, Dialect: cmp.Or(c.Service.Operations, operation.Standard), Request: c.Request}
}
