package compute

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/url"
	"strings"

	"github.com/gcops/gcops/ops/operation"

	"golang.org/x/sync/errgroup"
	api "google.golang.org/api/compute/v1"

	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// ErrNotAutoscaled means that a managed group exists and has no autoscaler.
var ErrNotAutoscaled = errors.New("the group has no autoscaler")

// FindAutoscaler reads a managed group's autoscaler, or "" where it has none. It does not read the group,
// so a caller can do both at once; a group that does not exist has no autoscaler.
func (c *Client) FindAutoscaler(ctx context.Context, manager resource.Ref) (resource.Resource, error) {
	query := Query{Project: manager.Project, Collection: Autoscalers, Locations: []resource.Location{manager.Location}}
	for autoscaler, err := range c.List(ctx, query) {
		if err != nil {
			return "", err
		}
		// An autoscaler shares its group's place. Comparing whole links would miss a project given by number.
		if lastSegment(autoscaler.Text("target")) == manager.Name {
			return autoscaler, nil
		}
	}
	return "", nil
}

// SetAutoscaling gives a group an autoscaler, or replaces in place the one that it has, and returns its reference.
// Only the name, the mode and the custom metrics carry over.
func (c *Client) SetAutoscaling(ctx context.Context, manager resource.Ref, settings Autoscaling) (resource.Ref, error) {
	if (settings.Metrics.Put != nil || settings.Metrics.Remove != "") && !c.API.DryRun {
		return c.mergeMetrics(ctx, manager, settings)
	}
	ref, _, err := c.putAutoscaler(ctx, manager, settings)
	return ref, err
}

// putAutoscaler also returns the policy that it wrote.
func (c *Client) putAutoscaler(ctx context.Context, manager resource.Ref, settings Autoscaling) (resource.Ref, *api.AutoscalingPolicy, error) {
	ref, policy, err := c.writeAutoscaler(ctx, manager, settings)
	if rest.IsStatus(err, http.StatusConflict) || operation.FailedWith(err, "RESOURCE_ALREADY_EXISTS") {
		return c.writeAutoscaler(ctx, manager, settings) // another run created it meanwhile
	}
	return ref, policy, err
}

func (c *Client) writeAutoscaler(ctx context.Context, manager resource.Ref, settings Autoscaling) (resource.Ref, *api.AutoscalingPolicy, error) {
	ref, current, err := c.autoscalerOf(ctx, manager)
	creating := errors.Is(err, ErrNotAutoscaled)
	if creating {
		ref, current = newAutoscaler(manager), &api.AutoscalingPolicy{}
	} else if err != nil {
		return ref, nil, err
	}
	policy, err := settings.replace(current)
	if err != nil {
		return ref, nil, err
	}
	if dropped := droppedSchedules(current, policy); len(dropped) > 0 {
		c.API.Progress.Report(progress.Warning, ref.String(),
			"replacing the autoscaler drops these schedules, which update-autoscaling would keep: "+strings.Join(dropped, ", "))
	}
	body := &api.Autoscaler{Name: ref.Name, Target: c.Link(manager.In(Managers)), AutoscalingPolicy: policy}
	send(&body.ForceSendFields, "Description", &body.Description, settings.Description)
	if creating {
		return ref, policy, c.Apply(ctx, Change{Target: ref, ToCollection: true, Body: body})
	}
	return ref, policy, c.rewriteAutoscaler(ctx, http.MethodPut, ref, body)
}

// UpdateAutoscaling changes only the given settings of a group's autoscaler, and returns its reference.
// As nothing else is sent, it cannot undo what someone else changes meanwhile.
func (c *Client) UpdateAutoscaling(ctx context.Context, manager resource.Ref, update AutoscalingUpdate) (resource.Ref, error) {
	ref, current, err := c.autoscalerOf(ctx, manager)
	if err != nil {
		return ref, err
	}
	patch, err := update.patch(current)
	if err != nil {
		return ref, fmt.Errorf("%s: %w", ref, err)
	}
	// No error, so that a removal can be run again; but it may be a typing mistake.
	if _, exists := current.ScalingSchedules[update.Schedule.Name]; !exists && update.Schedule.Action == RemoveSchedule {
		c.API.Progress.Report(progress.Warning, ref.String(), fmt.Sprintf("there is no schedule %q to remove", update.Schedule.Name))
	}
	return ref, c.rewriteAutoscaler(ctx, http.MethodPatch, ref, &api.Autoscaler{Name: ref.Name, AutoscalingPolicy: patch})
}

// StopAutoscaling deletes a group's autoscaler, and returns the reference that it had.
func (c *Client) StopAutoscaling(ctx context.Context, manager resource.Ref) (resource.Ref, error) {
	ref, _, err := c.autoscalerOf(ctx, manager)
	if err != nil {
		return ref, err
	}
	return ref, c.Delete(ctx, ref)
}

// rewriteAutoscaler names the autoscaler in the query: the API calls that parameter optional, and fails without it.
func (c *Client) rewriteAutoscaler(ctx context.Context, method string, ref resource.Ref, body *api.Autoscaler) error {
	return c.Apply(ctx, Change{Target: ref, Method: method, ToCollection: true, Query: url.Values{"autoscaler": {ref.Name}}, Body: body})
}

// autoscalerOf finds a group's autoscaler and its policy. It reads the group too, because an autoscaler
// can point at a group that does not exist.
func (c *Client) autoscalerOf(ctx context.Context, manager resource.Ref) (resource.Ref, *api.AutoscalingPolicy, error) {
	var check errgroup.Group
	check.Go(func() error {
		_, err := c.Get(ctx, manager.In(Managers))
		return err
	})
	found, err := c.FindAutoscaler(ctx, manager)
	ref := manager.In(Autoscalers)
	if err := cmp.Or(check.Wait(), err); err != nil {
		return ref, nil, err
	}
	if found == "" {
		return ref, nil, fmt.Errorf("%s: %w", manager, ErrNotAutoscaled)
	}
	ref.Name = found.Text("name")
	autoscaler, err := resource.Decode[api.Autoscaler](found)
	return ref, cmp.Or(autoscaler.AutoscalingPolicy, &api.AutoscalingPolicy{}), err
}

// newAutoscaler names an autoscaler in gcloud's pattern, but with a suffix that is the same on every run,
// so that two runs at once cannot create two.
func newAutoscaler(manager resource.Ref) resource.Ref {
	ref := manager.In(Autoscalers)
	ref.Name = fmt.Sprintf("%.58s-%04x", manager.Name, uint16(crc32.ChecksumIEEE([]byte(manager.Name))))
	return ref
}
