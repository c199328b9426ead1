// Package run deploys and runs Cloud Run's services and jobs, through its Knative API.
package run

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

var (
	// Service is the part of the API that has policies, and lists across regions.
	Service = &service.Service{Name: "run", Path: "v1"}
	// Knative is the rest, which each region serves for itself.
	Knative = &service.Service{Name: "run", RegionalHost: "%s-run"}
)

// The forms of its names.
const (
	Services   resource.Template = "projects/{project}/locations/{region}/services/{service}"
	Revisions  resource.Template = "projects/{project}/locations/{region}/revisions/{revision}"
	Jobs       resource.Template = "projects/{project}/locations/{region}/jobs/{job}"
	Executions resource.Template = "projects/{project}/locations/{region}/executions/{execution}"
)

// Everywhere is the region of a list that covers them all.
const Everywhere = "-"

// Client is the Knative API, with resources named as in the templates above.
type Client struct{ Knative *service.Client }

func apiVersion(collection string) string {
	if collection == "jobs" || collection == "executions" {
		return "run.googleapis.com/v1"
	}
	return "serving.knative.dev/v1"
}

// locate turns a collection's name into the client and the path that reach it.
func (c Client) locate(collection resource.Name) (*service.Client, resource.Name) {
	client, place := c.Knative, collection.Collection()
	if place.ID() != Everywhere {
		client = client.In(place.ID())
	}
	return client, resource.Name("apis/"+apiVersion(collection.ID())).Child("namespaces", place.In("projects"), collection.ID())
}

func (c Client) request(method string, name resource.Name) (*service.Client, rest.Request) {
	client, collection := c.locate(name.Collection())
	return client, client.Request(method, collection.Child(name.ID()))
}

// Get reads one resource.
func (c Client) Get(ctx context.Context, name resource.Name) (resource.Resource, error) {
	client, request := c.request(http.MethodGet, name)
	return client.API.Do(ctx, request)
}

// find is Get, with "" for a resource that is not there.
func (c Client) find(ctx context.Context, name resource.Name) (resource.Resource, error) {
	found, err := c.Get(ctx, name)
	if rest.IsStatus(err, http.StatusNotFound) {
		return "", nil
	}
	return found, err
}

// List reads a whole collection, or those with the labels that a selector names.
func (c Client) List(ctx context.Context, collection resource.Name, selector string) (all []resource.Resource, err error) {
	client, path := c.locate(collection)
	if collection.Collection().ID() == Everywhere && collection.ID() == "services" {
		path = "v1/" + collection
	}
	request := client.Request(http.MethodGet, path)
	if selector != "" {
		request = request.With("labelSelector", selector)
	}
	for seen := map[string]bool{}; ; {
		page, err := client.API.Do(ctx, request)
		if err = cmp.Or(err, service.CheckWhole(page)); err != nil {
			return nil, err
		}
		all = slices.AppendSeq(all, page.Items("items"))
		token := page.Text("metadata.continue") // Knative's own name for the next page
		if token == "" {
			return all, nil
		}
		if seen[token] {
			return nil, fmt.Errorf("the server sent the same page token twice for %s", collection)
		}
		seen[token], request = true, request.With("continue", token)
	}
}

// Delete removes a resource and, if asked, waits until it is gone.
func (c Client) Delete(ctx context.Context, name resource.Name, wait bool) error {
	client, request := c.request(http.MethodDelete, name)
	if _, err := client.Send(ctx, client.Delete(resource.Join(request.Path...), request)); err != nil || !wait {
		return err
	}
	return operation.Poll(ctx, client.API, "deletion of "+name.ID(), func() (string, bool, error) {
		present, err := c.find(ctx, name)
		return "DELETING", present == "", err
	})
}

// Condition is something about a resource that the server decides in time.
type Condition string

// The conditions that are waited for.
const (
	Ready     Condition = "Ready"
	Started   Condition = "Started"
	Completed Condition = "Completed"
)

// Await returns a resource once the server has decided a condition of its latest generation, and fails if that is false.
func (c Client) Await(ctx context.Context, name resource.Name, written resource.Resource, condition Condition) (resource.Resource, error) {
	client, request := c.request(http.MethodGet, name)
	dialect := operation.Knative(string(condition))
	dialect.Locate = func(resource.Resource) resource.Name { return name }
	return operation.Waiter{API: client.API, Dialect: dialect, Request: func(string, resource.Name) rest.Request { return request }}.Wait(ctx, written)
}
