// Package cloudsql makes changes to a Cloud SQL instance, which runs one operation at a time and takes no request ids.
package cloudsql

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Service is Cloud SQL's admin API.
var Service = &service.Service{
	Name: "sql", Host: "sqladmin", Path: "sql/v1beta4", PageSize: "maxResults", Operations: operation.SQL,
	Busy: func(refusal *rest.Error) bool { return refusal.HasReason("operationInProgress") },
}

// Instance is one instance, with a client of Service.
type Instance struct {
	*service.Client
	Name resource.Name
}

// Operations are the instance's, the newest first.
func (i Instance) Operations(ctx context.Context, pageSize int) resource.Stream {
	return i.Items(ctx, "items", i.Listing(i.Name.Parent().Child("operations"), pageSize).With("instance", i.Name.ID()))
}

// InTurn makes a change wait for whatever runs on the instance: before it is tried again, and before it is looked for.
func (i Instance) InTurn(change service.Change) service.Change {
	change.Outwait = func(ctx context.Context, _ *rest.Error) error { return i.settle(ctx) }
	if landed := change.Landed; landed != nil {
		change.Landed = func(ctx context.Context) (resource.Resource, error) {
			if err := i.settle(ctx); err != nil {
				return "", err
			}
			return landed(ctx)
		}
	}
	return change
}

// recent is far longer than a request takes or a clock that can sign in is off.
const recent = time.Hour

// Work is a change that leaves no trace but its operation, such as an import, and so must never be sent twice.
// After a lost answer, this identity's running operation with the wanted fields is taken for it. Any other recent one
// with those fields leaves it in doubt.
func (i Instance) Work(request rest.Request, wanted resource.Resource) service.Change {
	change := i.InTurn(service.Once(request))
	change.Landed = func(ctx context.Context) (resource.Resource, error) {
		grant, err := i.API.Authorizer.Grant(ctx, "")
		if err != nil {
			return "", err
		}
		for each, err := range i.Operations(ctx, 0) {
			own := each.Text("user") != "" && strings.HasPrefix(grant.Principal, each.Text("user"))
			switch ended := operation.SQL.Ended(each); {
			case err != nil:
				return "", err
			case ended && time.Since(each.Get("insertTime").Time()) > recent:
				return "", nil
			case each.Holds(wanted) && own && !ended:
				return each, nil
			case each.Holds(wanted):
				return "", fmt.Errorf("the operation %s is either this change or an earlier one like it", each.Text("name"))
			}
		}
		return "", nil
	}
	return change
}

// settle waits for whatever runs on the instance. How that ends is no concern here, and an identity may be unable to see it.
func (i Instance) settle(ctx context.Context) error {
	for each, err := range i.Operations(ctx, 0) {
		if rest.IsStatus(err, http.StatusForbidden) || rest.IsStatus(err, http.StatusNotFound) || operation.SQL.Ended(each) {
			return nil
		}
		if err != nil {
			return err
		}
		if ended, err := i.Waiter().Wait(ctx, each); ended == "" {
			return err
		}
	}
	return nil
}

// Patch changes settings under their version, so that nobody's change is lost. plan makes the patch of the instance as it is.
func (i Instance) Patch(plan func(current resource.Resource) (resource.Resource, error)) service.Change {
	var patch resource.Resource
	change := i.Edit(i.Name, func(current resource.Resource) (request rest.Request, err error) {
		if patch, err = plan(current); err != nil {
			return request, err
		}
		return i.Write(http.MethodPatch, i.Name, patch.WithText("settings.settingsVersion", current.Text("settings.settingsVersion"))), nil
	})
	change.Landed = func(ctx context.Context) (resource.Resource, error) {
		return i.Reach(i.Name, rest.Request{}, patch).Landed(ctx)
	}
	return i.InTurn(change)
}
