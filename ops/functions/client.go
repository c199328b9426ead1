// Package functions deploys, calls and opens up Cloud Functions of both generations, which have an API each.
package functions

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
	"github.com/gcops/gcops/ops/storage"
)

// Generation is a function's, as the second API spells it.
type Generation string

// The generations. Unknown has Find look.
const (
	Unknown Generation = ""
	First   Generation = "GEN_1"
	Second  Generation = "GEN_2"
)

// Template is the form of a function's name.
const Template resource.Template = "projects/{project}/locations/{location}/functions/{function}"

// The APIs. The second also shows functions of the first generation.
var (
	FirstService  = &service.Service{Name: "cloudfunctions", Path: "v1", Busy: isBusy}
	SecondService = &service.Service{Name: "cloudfunctions", Path: "v2", Busy: isBusy}
)

func isBusy(refusal *rest.Error) bool {
	return strings.Contains(refusal.Message, "is already in progress") || strings.Contains(refusal.Message, "unable to queue the operation")
}

// Client is Cloud Functions.
type Client struct {
	Open    func(*service.Service) *service.Client
	Storage *storage.Client
}

// Of is the API of a generation.
func (c Client) Of(generation Generation) *service.Client {
	if generation == First {
		return c.Open(FirstService)
	}
	return c.Open(SecondService)
}

// Function is one function, as the API of its generation shows it.
type Function struct {
	Name       resource.Name
	Generation Generation
	State      resource.Resource // "" where it does not exist
}

// Find reads a function. Where there is none it returns the error, with the generation that a new one would have.
func (c Client) Find(ctx context.Context, name resource.Name, generation Generation) (Function, error) {
	state, err := c.Of(generation).Get(ctx, name)
	switch {
	case generation != Unknown:
		return Function{name, generation, state}, err
	case Generation(state.Text("environment")) == First:
		return c.Find(ctx, name, First)
	default:
		return Function{name, Second, state}, err
	}
}

// IsHTTP tells whether the function answers requests, and not events.
func (f Function) IsHTTP() bool { return !f.State.Get("eventTrigger").Exists() }

// settled reads the function again once no deployment or deletion is under way.
func (c Client) settled(ctx context.Context, f Function) (Function, error) {
	client := c.Of(f.Generation)
	err := operation.Poll(ctx, client.API, f.Name.ID(), func() (state string, done bool, err error) {
		if f.State, err = client.Get(ctx, f.Name); rest.IsStatus(err, http.StatusNotFound) {
			return "", true, nil
		}
		state = f.State.Text("state") + f.State.Text("status")
		return state, !slices.Contains([]string{"DEPLOYING", "DELETING", "DEPLOY_IN_PROGRESS", "DELETE_IN_PROGRESS"}, state), err
	})
	return f, err
}

// Delete removes a function, and waits.
func (c Client) Delete(ctx context.Context, f Function) error {
	client := c.Of(f.Generation)
	change := service.Once(client.Request(http.MethodDelete, f.Name))
	change.Landed = func(ctx context.Context) (resource.Resource, error) {
		if now, err := c.settled(ctx, f); err != nil || now.State != "" {
			return "", err
		}
		return resource.Empty, nil
	}
	_, err := client.Apply(ctx, change)
	return err
}
