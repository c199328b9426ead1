package storage

import (
	"context"
	"fmt"
	"net/http"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// Copy has the server copy one version of an object. With no attributes the copy keeps the original's; with any, it has only those.
func (c *Client) Copy(ctx context.Context, w Write, from Object) (Object, error) {
	if err := from.CheckName(); err != nil {
		return Object{}, err
	}
	sum := from.checksum()
	body, err := resource.From(w.Attributes)
	if err != nil {
		return Object{}, err
	}
	return c.guarded(ctx, w, mostRestarts, func(condition Condition) (Object, Checksum, error) {
		request := c.request(http.MethodPost, from.path()+"/rewriteTo/"+w.To.path())
		request.Body = body
		setNumber(request.Query, "sourceGeneration", from.Generation)
		setText(request.Query, "destinationPredefinedAcl", w.PredefinedACL)
		setText(request.Query, "destinationKmsKeyName", w.KMSKey)
		condition.addTo(request.Query)
		for {
			answer, err := c.API.Do(ctx, request)
			switch token := answer.Text("rewriteToken"); {
			case err != nil:
				return Object{}, sum, err
			case answer == rest.Planned:
				return Object{URL: w.To, Raw: answer}, sum, nil
			case answer.Get("done").Bool():
				w.moved(from.Size)
				written := objectOf(w.To.Bucket, resource.Resource(answer.Get("resource").Raw))
				return written, sum, sum.verify(written)
			case token == "":
				return Object{}, sum, fmt.Errorf("the server neither finished the copy to %s nor said how to go on", w.To)
			default:
				request.Query.Set("rewriteToken", token)
			}
		}
	})
}

// Move renames a live object within its bucket, in one step and with all its attributes.
func (c *Client) Move(ctx context.Context, w Write, from Object) (Object, error) {
	return c.guarded(ctx, w, 0, func(condition Condition) (Object, Checksum, error) {
		request := c.request(http.MethodPost, from.path()+"/moveTo/o/"+escape(w.To.Name))
		setNumber(request.Query, "ifSourceGenerationMatch", from.Generation)
		condition.addTo(request.Query)
		answer, err := c.API.Do(ctx, request)
		if err == nil {
			w.moved(from.Size)
		}
		return objectOf(w.To.Bucket, answer), from.checksum(), err
	})
}
