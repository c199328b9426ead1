package run

import (
	"context"
	"errors"
	"net/http"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// Execute starts a job once, and returns the execution. overrides gets the job, and gives those of this run or "".
// The API takes no request id. After a lost answer, the job's count of executions says whether the request arrived,
// and a single new one counts as the caller's if that account made it.
func (c Client) Execute(ctx context.Context, name resource.Name, account func() (string, error), overrides func(*Draft) resource.Resource) (resource.Resource, error) {
	before, err := c.Get(ctx, name)
	if err != nil {
		return "", err
	}
	client, request := c.request(http.MethodPost, name)
	draft, body := newDraft(name, before), resource.Empty
	if wanted := overrides(draft); draft.err != nil {
		return "", draft.err
	} else if wanted != "" {
		body = body.With("overrides", wanted)
	}
	request.Verb, request.Body = "run", body
	change := service.Once(request)
	change.Landed = func(ctx context.Context) (resource.Resource, error) {
		after, err := c.Get(ctx, name)
		added := after.Get("status.executionCount").Int() - before.Get("status.executionCount").Int()
		if err != nil || added == 0 {
			return "", err
		}
		execution, err := c.Get(ctx, name.Parent().Child("executions", after.Text("status.latestCreatedExecution.name")))
		caller, accountErr := account()
		if err = errors.Join(err, accountErr); err == nil && (added != 1 || execution.Get("metadata.annotations").Map()["run.googleapis.com/creator"].Str != caller) {
			return "", errors.New("someone else has started the job meanwhile")
		}
		return execution, err
	}
	return client.Send(ctx, change)
}
