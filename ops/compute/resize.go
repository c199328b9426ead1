package compute

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/gcops/gcops/ops/operation"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// Resize sets a managed group's target size. It returns once that is scheduled, before any instance exists;
// WaitUntil waits for them.
func (c *Client) Resize(ctx context.Context, manager resource.Ref, size int) error {
	manager = manager.In(Managers)
	err := c.Apply(ctx, Change{Target: manager, Verb: "resize", Query: url.Values{"size": {strconv.Itoa(size)}}})
	unmet := rest.IsStatus(err, http.StatusPreconditionFailed) || operation.FailedWith(err, "CONDITION_NOT_MET")
	if unmet && strings.Contains(strings.ToLower(err.Error()), "autoscale") {
		return &Autoscaled{manager, err}
	}
	return err
}

// Autoscaled is a resize that the API refused because the group has an autoscaler.
type Autoscaled struct {
	Manager resource.Ref
	error
}

func (a *Autoscaled) Error() string {
	return a.error.Error() + "\nThe group's autoscaler decides its size, so trying again cannot help."
}

func (a *Autoscaled) Unwrap() error { return a.error }
