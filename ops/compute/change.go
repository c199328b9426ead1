package compute

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Change is one request that the API answers with an operation. Repeats share one requestId, so the server acts once.
type Change struct {
	Target       resource.Ref
	Method       string // POST when empty
	Verb         string // the segment after the resource's name, if any
	ToCollection bool   // addresses Target's collection, as inserts and autoscaler updates do
	Query        url.Values
	Body         json.Marshaler
}

func (c *Client) request(change Change) rest.Request {
	path := change.Target.Path()
	if change.ToCollection {
		path = path.Collection()
	} else if change.Verb != "" {
		path = path.Child(change.Verb)
	}
	request := c.Write(cmp.Or(change.Method, http.MethodPost), path, change.Body)
	request.Query, request.Deduplicated = change.Query, true
	return request
}

// Start sends a change and returns its operation without waiting.
func (c *Client) Start(ctx context.Context, change Change) (resource.Resource, error) {
	return c.Client.Start(ctx, service.Once(c.request(change)))
}

// Apply makes a change and waits for it.
func (c *Client) Apply(ctx context.Context, change Change) error {
	_, err := c.Finish(ctx, change)
	return err
}

// Finish is Apply for a caller that reads the finished operation.
func (c *Client) Finish(ctx context.Context, change Change) (resource.Resource, error) {
	return c.Client.Apply(ctx, service.Once(c.request(change)))
}

// Delete removes a resource and waits until it is gone.
func (c *Client) Delete(ctx context.Context, ref resource.Ref) error {
	return c.Apply(ctx, Change{Target: ref, Method: http.MethodDelete})
}

// Edit reads a resource and applies the change that plan makes of it, which must carry the fingerprint
// found at the given path. If someone else wrote in between, it starts again. A nil change writes nothing.
func (c *Client) Edit(ctx context.Context, ref resource.Ref, fingerprintPath string,
	plan func(current resource.Resource, fingerprint string) (*Change, error),
) error {
	_, err := c.Client.Apply(ctx, c.Client.Edit(ref.Path(), func(current resource.Resource) (rest.Request, error) {
		change, err := plan(current, current.Text(fingerprintPath))
		if change == nil || err != nil {
			return rest.Request{}, cmp.Or(err, service.ErrUnchanged)
		}
		return c.request(*change), nil
	}))
	return err
}
