package compute

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"github.com/gcops/gcops/ops/resource"
)

// Shutdown is how a managed group stops the instances that it deletes or recreates.
type Shutdown bool

// The kinds of shutdown.
const (
	AsConfigured Shutdown = false // graceful, where the instance asks for that
	Immediate    Shutdown = true
)

func (s Shutdown) query() url.Values {
	if s == Immediate {
		return url.Values{"noGracefulShutdown": {"true"}}
	}
	return nil
}

// DeleteManager removes a managed group, its instances and its autoscaler.
func (c *Client) DeleteManager(ctx context.Context, manager resource.Ref, shutdown Shutdown) error {
	_, err := c.deleteManager(ctx, manager, shutdown, c.Finish)
	return err
}

// StartDeleteManager is DeleteManager that waits only for the autoscaler, and returns the group's operation.
func (c *Client) StartDeleteManager(ctx context.Context, manager resource.Ref, shutdown Shutdown) (resource.Resource, error) {
	return c.deleteManager(ctx, manager, shutdown, c.Start)
}

func (c *Client) deleteManager(ctx context.Context, manager resource.Ref, shutdown Shutdown,
	send func(context.Context, Change) (resource.Resource, error),
) (resource.Resource, error) {
	// The API keeps a group for as long as an autoscaler targets it.
	found, err := c.FindAutoscaler(ctx, manager)
	if err != nil {
		return "", err
	}
	autoscaler := manager.In(Autoscalers)
	if autoscaler.Name = found.Text("name"); found != "" {
		if err := c.Delete(ctx, autoscaler); err != nil {
			return "", err
		}
	}
	operation, err := send(ctx, Change{Target: manager.In(Managers), Method: http.MethodDelete, Query: shutdown.query()})
	if err != nil && found != "" {
		err = fmt.Errorf("%w\nThe group's autoscaler %s had to go first, and is deleted. Its policy was %s",
			err, autoscaler.Name, found.Get("autoscalingPolicy").Raw)
	}
	return operation, err
}
