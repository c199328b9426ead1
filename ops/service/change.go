package service

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// Change is one write, with what makes it safe to try again. Send, Start and Apply make it.
type Change struct {
	// Plan builds the request. It is asked before each attempt, and may return ErrUnchanged.
	Plan func(context.Context) (rest.Request, error)
	// Guarded says that Plan reads the resource and sends its etag, so a conflict or a lost answer is met by planning again.
	Guarded bool
	// Landed looks, after a lost answer, for the change's operation or result. It returns "" if the change was not made.
	// With neither this nor a guard, a request that is not safe to repeat fails, and says that it is in doubt.
	Landed func(context.Context) (resource.Resource, error)
	// Outwait follows whatever keeps the resource busy. Without it, the change is tried again after each pause.
	Outwait func(context.Context, *rest.Error) error
}

// ErrUnchanged is how a plan says that there is nothing to write.
var ErrUnchanged = errors.New("nothing to change")

// Once is a change that is one fixed request. The request's Effect says whether a repeat is harmless.
func Once(request rest.Request) Change {
	return Change{Plan: func(context.Context) (rest.Request, error) { return request, nil }}
}

// Repeatable is one fixed request that does no harm when it is sent again.
func Repeatable(request rest.Request) Change {
	request.Effect = rest.ChangesRepeatably
	return Once(request)
}

// Edit is a change that plan makes of a resource as it is now. The request must carry the resource's etag or fingerprint.
func (c *Client) Edit(name resource.Name, plan func(current resource.Resource) (rest.Request, error)) Change {
	return Change{Guarded: true, Plan: func(ctx context.Context) (rest.Request, error) {
		current, err := c.Get(ctx, name)
		if err != nil {
			return rest.Request{}, err
		}
		return plan(current)
	}}
}

// Create is Reach for a request that makes the named resource. One that is there with other fields is somebody
// else's, and the repeat fails on it.
func (c *Client) Create(name resource.Name, request rest.Request, wanted resource.Resource) Change {
	return c.Reach(name, request, wanted.Without("name"))
}

// Put creates the named resource or, if it is there, replaces it. idParameter is how the create method takes the id.
func (c *Client) Put(name resource.Name, idParameter string, wanted resource.Resource) Change {
	create := c.Create(name, c.Write(http.MethodPost, name.Collection(), wanted).With(idParameter, name.ID()), wanted)
	absent := false
	return Change{
		Plan: func(ctx context.Context) (rest.Request, error) {
			_, err := c.Get(ctx, name)
			if absent = rest.IsStatus(err, http.StatusNotFound); absent {
				return create.Plan(ctx)
			}
			return c.Write(http.MethodPatch, name, wanted), err
		},
		Landed: func(ctx context.Context) (resource.Resource, error) {
			if !absent {
				return "", nil // the old one may hold all that is wanted and more, and a repeat does no harm
			}
			return create.Landed(ctx)
		},
	}
}

// Reach is a request that must not be repeated once it has worked. After a lost answer, it has if the named
// resource is there with the wanted fields.
func (c *Client) Reach(name resource.Name, request rest.Request, wanted resource.Resource) Change {
	change := Once(request)
	change.Landed = func(ctx context.Context) (resource.Resource, error) {
		present, err := c.settled(ctx, name)
		if present == "" || !present.Holds(wanted) {
			return "", err
		}
		return present, nil
	}
	return change
}

// Delete is a request that removes the named resource. After a lost answer, a resource that is gone means success.
func (c *Client) Delete(name resource.Name, request rest.Request) Change {
	change := Once(request)
	change.Landed = func(ctx context.Context) (resource.Resource, error) {
		present, err := c.settled(ctx, name)
		if err == nil && (present == "" || present.Text("state") == "DELETED") {
			return resource.Empty, nil
		}
		return "", err
	}
	return change
}

// settled is a resource once it is neither coming nor going, or "" if there is none.
func (c *Client) settled(ctx context.Context, name resource.Name) (present resource.Resource, err error) {
	err = operation.Poll(ctx, c.API, name.ID(), func() (state string, done bool, err error) {
		if present, err = c.Get(ctx, name); rest.IsStatus(err, http.StatusNotFound) {
			return "", true, nil
		}
		state = present.Text("state")
		passing := strings.HasSuffix(state, "CREATING") || strings.HasSuffix(state, "DELETING") || state == "PROVISIONING" || state == "PENDING_CREATE"
		return state, !passing, err
	})
	return present, err
}
