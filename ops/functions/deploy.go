package functions

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// What a new function cannot do without.
var (
	ErrNoRuntime = errors.New("a new function needs a runtime")
	ErrNoTrigger = errors.New("a new function needs a trigger")
)

// Deployment is a change to a function's settings and source.
type Deployment struct {
	Edit   func(*Draft) error // is asked again whenever the function may have changed
	Source Source
}

// Deploy creates or updates a function that Find has looked for, waits, and returns it as it then is.
// All that can be checked is checked before the source is uploaded.
func (c Client) Deploy(ctx context.Context, f Function, deployment Deployment) (Function, error) {
	draft, err := deployment.draft(f)
	if err != nil {
		return f, err
	}
	if err := c.checkRuntime(ctx, draft); err != nil {
		return f, err
	}
	setSource, err := c.stage(ctx, draft, deployment.Source)
	if err != nil {
		return f, err
	}
	// Functions have no etag. But the server takes one change at a time, so each attempt starts from the outcome of the last.
	client := c.Of(f.Generation)
	_, err = client.Apply(ctx, service.Change{Guarded: true, Plan: func(ctx context.Context) (rest.Request, error) {
		now, err := c.settled(ctx, f)
		if err != nil {
			return rest.Request{}, err
		}
		draft, err := deployment.draft(now)
		if err != nil {
			return rest.Request{}, err
		}
		setSource(draft)
		return draft.request(client)
	}})
	if err != nil || client.API.DryRun {
		return Function{f.Name, f.Generation, draft.edited}, err
	}
	return c.Find(ctx, f.Name, f.Generation)
}

func (deployment Deployment) draft(f Function) (*Draft, error) {
	if f.Generation == Second && Generation(f.State.Text("environment")) == First {
		return nil, fmt.Errorf("%s is of the first generation, and a deployment cannot change that", f.Name)
	}
	draft := draftOf(f)
	if draft.IsNew() || f.Generation == First {
		defer draft.EditMap(Labels, MapEdit[string]{Set: map[string]string{"deployment-tool": "cli-gcloud"}})
	}
	if f.Generation == First {
		draft.Set(Field{First: "dockerRegistry"}, resource.String("ARTIFACT_REGISTRY")) // the other is shut down
	}
	if err := deployment.Edit(draft); err != nil {
		return nil, err
	}
	switch {
	case draft.Get(Runtime) == "":
		return nil, ErrNoRuntime
	case draft.IsNew() && !slices.Contains(draft.mask, eventTrigger.First):
		return nil, ErrNoTrigger
	}
	return draft, nil
}

func (d *Draft) request(client *service.Client) (rest.Request, error) {
	body, paths := d.body()
	switch {
	case len(paths) == 0:
		return rest.Request{}, service.ErrUnchanged
	case !d.IsNew():
		return client.Write(http.MethodPatch, d.Name, body).With("updateMask", strings.Join(paths, ",")), nil
	case d.Generation == First:
		return client.Write(http.MethodPost, d.Name.Collection(), body), nil
	default:
		return client.Write(http.MethodPost, d.Name.Collection(), body).With("functionId", d.Name.ID()), nil
	}
}

// checkRuntime also passes on what Google says of a runtime whose end is near.
func (c Client) checkRuntime(ctx context.Context, draft *Draft) error {
	client, wanted := c.Of(Second), draft.Get(Runtime).Text("@this")
	var offered []string
	for runtime, err := range client.List(ctx, draft.Name.Parent().Child("runtimes")) {
		switch {
		case rest.IsStatus(err, http.StatusForbidden):
			return nil // the deployment itself will tell
		case err != nil:
			return err
		case Generation(runtime.Text("environment")) != draft.Generation:
		case runtime.Text("name") != wanted:
			offered = append(offered, runtime.Text("name"))
		default:
			for _, warning := range runtime.Texts("warnings") {
				client.API.Progress.Report(progress.Warning, wanted, warning)
			}
			return nil
		}
	}
	return fmt.Errorf("%q is no runtime of this generation, which has %s", wanted, strings.Join(offered, ", "))
}
