package compute

import (
	"errors"
	"strings"

	"github.com/gcops/gcops/cmd/internal/commands/compute/connect"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/operation"
)

const managed = "gcops compute instance-groups managed "

func advise(err error) string {
	if autoscaled, ok := errors.AsType[*compute.Autoscaled](err); ok {
		return "Turn it off first:\n  " + managed + "update-autoscaling --mode=off " + autoscaled.Manager.String()
	}
	if delayed, ok := errors.AsType[*compute.Delayed](err); ok {
		return "`" + managed + "list-instances " + delayed.Manager.String() + "` shows what it is doing, and `list-errors` every error."
	}
	if unfinished, ok := errors.AsType[*operation.Unfinished](err); ok {
		return "Follow it with `gcops compute operations describe " + string(unfinished.Name) + "`."
	}
	if failure, ok := errors.AsType[*operation.Error](err); ok {
		return remedy(failure) + "`gcops compute operations describe " + string(failure.Name) + "` has the details."
	}
	switch {
	case errors.Is(err, compute.ErrMidUpdate):
		return "Add --force to go ahead all the same."
	case errors.Is(err, compute.ErrStateful):
		return "Use --replacement-method=recreate and --max-surge=0."
	case strings.Contains(err.Error(), "Unknown zone"), strings.Contains(err.Error(), "Unknown region"):
		return "`gcops compute zones list` shows them."
	default:
		return connect.Advise(err)
	}
}

func remedy(failure error) string {
	switch {
	case operation.FailedWith(failure, "QUOTA_EXCEEDED"):
		return "Free some resources, or ask for more quota. "
	case operation.FailedWith(failure, "ZONE_RESOURCE_POOL_EXHAUSTED", "ZONE_RESOURCE_POOL_EXHAUSTED_WITH_DETAILS"):
		return "Try later, or with another zone or machine type. "
	case operation.FailedWith(failure, "RESOURCE_IN_USE_BY_ANOTHER_RESOURCE"):
		return "Delete or detach what uses it first. "
	default:
		return ""
	}
}
