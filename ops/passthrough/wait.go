package passthrough

import (
	"context"
	"regexp"

	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// Wait returns the operation that a request started, once it is done. Any other answer is final already.
func (c Client) Wait(ctx context.Context, request rest.Request, answer resource.Resource) (resource.Resource, error) {
	dialect := dialectOf(answer)
	if dialect == nil {
		c.API.Progress.Report(progress.Warning, request.Method, "the answer is no operation, so there is nothing to wait for")
		return answer, nil
	}
	// An operation's name follows the version that the request used.
	base := regexp.MustCompile(`^https?://[^/]+/(?:[^/]+/)*?(?:v\d[^/]*|alpha|beta)/`).FindString(request.Endpoint)
	return operation.Waiter{API: c.API, Dialect: dialect, Request: func(method string, name resource.Name) rest.Request {
		return rest.Request{Method: method, Endpoint: base, Path: name.Segments()}
	}}.Wait(ctx, answer)
}

func dialectOf(answer resource.Resource) *operation.Dialect {
	switch {
	case answer.Text("kind") == "compute#operation":
		return operation.Compute
	case operation.GKE.Locate(answer) != "":
		return operation.GKE
	case operation.SQL.Locate(answer) != "":
		return operation.SQL
	case answer == rest.Planned, operation.Standard.Ended(answer), operation.Standard.Locate(answer) != "":
		return operation.Standard
	default:
		return nil
	}
}
