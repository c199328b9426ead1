package gke

import (
	"context"
	"net/http"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Remove deletes a cluster or one of its node pools.
func (c *Client) Remove(name resource.Name) service.Change {
	cluster := name
	if name.In("nodePools") != "" {
		cluster = name.Parent()
	}
	return c.OnCluster(cluster, service.Once(c.Request(http.MethodDelete, name)), func(ctx context.Context) (bool, error) {
		_, err := c.Get(ctx, name)
		if rest.IsStatus(err, http.StatusNotFound) {
			return true, nil
		}
		return false, err
	})
}
