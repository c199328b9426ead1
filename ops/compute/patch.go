package compute

import (
	"context"
	"net/http"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Insertion is the change that makes a resource.
func Insertion(ref resource.Ref, body resource.Resource) Change {
	return Change{Target: ref, ToCollection: true, Body: body.WithText("name", ref.Name)}
}

// Patch gives the fields to write, from a resource as it is now. A list takes the place of the whole present one.
type Patch func(current resource.Resource) (resource.Resource, error)

// Patch writes a patch, and starts again if someone else wrote in between.
func (c *Client) Patch(ctx context.Context, ref resource.Ref, patch Patch) error {
	_, err := c.Client.Apply(ctx, c.patching(ref, patch))
	return err
}

// StartPatch is Patch without the wait. It returns the operation.
func (c *Client) StartPatch(ctx context.Context, ref resource.Ref, patch Patch) (resource.Resource, error) {
	return c.Client.Start(ctx, c.patching(ref, patch))
}

func (c *Client) patching(ref resource.Ref, patch Patch) service.Change {
	return c.Client.Edit(ref.Path(), func(current resource.Resource) (rest.Request, error) {
		body, err := patch(current)
		if err != nil {
			return rest.Request{}, err
		}
		if fingerprint := current.Text("fingerprint"); fingerprint != "" {
			return c.request(Change{Target: ref, Method: http.MethodPatch, Body: body.WithText("fingerprint", fingerprint)}), nil
		}
		// With no fingerprint, a repeat after "not ready" would undo the very change that it waited for.
		request := c.request(Change{Target: ref, Method: http.MethodPatch, Body: body})
		request.Recheck = func(ctx context.Context) error {
			latest, err := c.Get(ctx, ref)
			if err == nil && latest != current && !latest.Holds(body) {
				return &rest.Error{Status: http.StatusPreconditionFailed, Message: "someone else changed " + ref.String()}
			}
			return err
		}
		return request, nil
	})
}
