// Package fleet registers clusters with a fleet, reaches them through its gateway, and turns its features on and off.
package fleet

import (
	"errors"
	"net/http"
	"strings"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// The APIs. Only the second version of the hub has a feature's settings for one membership as a resource.
var (
	Hub     = &service.Service{Name: "gkehub", Path: "v1", Busy: isBusy}
	HubV2   = &service.Service{Name: "gkehub", Path: "v2", Busy: isBusy}
	Gateway = &service.Service{Name: "connectgateway", Path: "v1", RegionalHost: "%s-connectgateway"}
)

// Memberships is the form of a membership's name.
const Memberships resource.Template = "projects/{project}/locations/{location}/memberships/{membership}"

// Client is the first version of the hub.
type Client struct{ *service.Client }

func isBusy(refusal *rest.Error) bool {
	return refusal.Status == http.StatusConflict && strings.Contains(strings.ToLower(refusal.Message), "unable to queue the operation")
}

// once is a request that the hub acts on once, however often it is sent.
func once(request rest.Request) service.Change {
	request.Deduplicated = true
	return service.Once(request)
}

func isTaken(err error) bool {
	refusal, refused := errors.AsType[*rest.Error](err)
	return refused && refusal.HasReason("ALREADY_EXISTS")
}
