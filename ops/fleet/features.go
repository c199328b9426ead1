package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Feature is something that a whole fleet can have.
type Feature struct {
	ID   string
	APIs []string // which must be on first
}

// The features.
var (
	Mesh             = Feature{"servicemesh", []string{"meshconfig.googleapis.com"}}
	ConfigManagement = Feature{"configmanagement", []string{"anthosconfigmanagement.googleapis.com"}}
	Ingress          = Feature{"multiclusteringress", []string{"multiclusterservicediscovery.googleapis.com", "multiclusteringress.googleapis.com"}}
)

// In names the feature of a project's fleet.
func (f Feature) In(project string) resource.Name {
	return resource.Join("projects", project, "locations", "global", "features", f.ID)
}

// Enable turns on the feature's APIs through usage, a client of Service Usage, and then the feature.
// One that is on already is left as it is, and is not fresh.
func (c Client) Enable(ctx context.Context, usage *service.Client, project string, feature Feature, settings resource.Resource) (fresh bool, err error) {
	for _, api := range feature.APIs {
		if err := enableAPI(ctx, usage, resource.Join("projects", project, "services", api)); err != nil {
			return false, err
		}
	}
	name := feature.In(project)
	create := once(c.Write(http.MethodPost, name.Collection(), settings).With("featureId", feature.ID))
	for pause := 250 * time.Millisecond; ; pause *= 2 {
		if _, err = c.Apply(ctx, create); isTaken(err) {
			return false, nil
		}
		if !feature.awaitsAPI(err) || pause > 8*time.Second {
			return err == nil, err
		}
		c.API.Progress.Report(progress.Retrying, string(name), "the hub does not know yet that the API is on")
		if err := rest.Sleep(ctx, pause); err != nil {
			return false, err
		}
	}
}

func (f Feature) awaitsAPI(err error) bool {
	refusal, refused := errors.AsType[*rest.Error](err)
	return refused && refusal.HasReason("FAILED_PRECONDITION") && strings.Contains(refusal.Message, "is not enabled") &&
		slices.ContainsFunc(f.APIs, func(api string) bool { return strings.Contains(refusal.Message, api) })
}

// enableAPI looks first, since whoever manages a fleet need not have the right to turn APIs on.
func enableAPI(ctx context.Context, usage *service.Client, api resource.Name) error {
	present, err := usage.Get(ctx, api)
	if err == nil && present.Text("state") != "ENABLED" {
		_, err = usage.Apply(ctx, service.Repeatable(usage.Post(api, "enable", resource.Empty)))
	}
	return err
}

// AwaitController returns once a feature reports that it works, or fails after two minutes.
func (c Client) AwaitController(ctx context.Context, name resource.Name) error {
	giveUp := time.Now().Add(2 * time.Minute)
	return operation.Poll(ctx, c.API, name.ID(), func() (string, bool, error) {
		feature, err := c.Get(ctx, name)
		state := feature.Part("state.state")
		works := state.Text("code") == "OK"
		if err == nil && !works && time.Now().After(giveUp) {
			err = fmt.Errorf("%s is on, but its controller has not started in two minutes: %s", name, cmp.Or(state.Text("description"), "it gives no reason"))
		}
		return "the controller is starting", works, err
	})
}

// Update writes the fields in the mask, and no others.
func (c Client) Update(ctx context.Context, name resource.Name, mask string, settings resource.Resource) error {
	_, err := c.Apply(ctx, once(c.Write(http.MethodPatch, name, settings).With("updateMask", mask)))
	return err
}

// Disable turns a feature off, and tells whether it was on. With force, it does so even while the feature is in use.
func (c Client) Disable(ctx context.Context, name resource.Name, force bool) (was bool, err error) {
	started, err := c.Start(ctx, once(c.Request(http.MethodDelete, name).With("force", strconv.FormatBool(force))))
	if rest.IsStatus(err, http.StatusNotFound) {
		return false, nil
	}
	if err == nil {
		_, err = c.Waiter().Wait(ctx, started)
	}
	return true, err
}

// EditSpec changes a feature's settings for one membership, with a client of HubV2. They have no etag, so each
// attempt reads them afresh just before it writes.
func EditSpec(hub *service.Client, membership resource.Name, feature Feature, edit func(spec resource.Resource) resource.Resource) service.Change {
	name := membership.Child("features", feature.ID)
	return service.Change{Guarded: true, Plan: func(ctx context.Context) (rest.Request, error) {
		present, err := hub.Get(ctx, name)
		if rest.IsStatus(err, http.StatusNotFound) {
			present, err = resource.Empty, nil
		}
		body := resource.Empty.With("spec", edit(cmp.Or(present.Part("spec"), resource.Empty)))
		return hub.Write(http.MethodPatch, name, body).With("updateMask", "spec").With("allowMissing", "true"), err
	}}
}
