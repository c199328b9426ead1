package gke

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/service"

	api "google.golang.org/api/container/v1"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// Groups are the managed instance groups of a cluster, one for each pool and zone. A name narrows them to that pool's.
func (c *Client) Groups(ctx context.Context, cluster resource.Name, poolName string) ([]resource.Ref, error) {
	current, err := c.Get(ctx, cluster)
	if err != nil {
		return nil, err
	}
	pools := slices.Collect(current.Items("nodePools"))
	if poolName != "" {
		pool, err := findPool(current, poolName)
		if err != nil {
			return nil, err
		}
		pools = []resource.Resource{pool}
	}
	var groups []resource.Ref
	for _, pool := range pools {
		links := pool.Texts("instanceGroupUrls")
		if len(links) == 0 && pool.Text("status") == "PROVISIONING" {
			return nil, fmt.Errorf("node pool %s of %s has no instance groups yet; run this once it has been created", pool.Text("name"), cluster)
		}
		for _, link := range links {
			group, err := resource.ParseURL(link)
			if err != nil {
				return nil, err
			}
			groups = append(groups, group)
		}
	}
	if len(groups) == 0 {
		return nil, fmt.Errorf("found no instance groups in %s; check that its node pools exist, and that it is no Autopilot cluster", cluster)
	}
	return groups, nil
}

// OnlyPool is the node pool of a cluster that has just one.
func (c *Client) OnlyPool(ctx context.Context, cluster resource.Name) (resource.Name, error) {
	current, err := c.Get(ctx, cluster)
	if err != nil {
		return "", err
	}
	pool, err := findPool(current, "")
	return Pool(cluster, pool.Text("name")), err
}

// ErrPoolUnsaid is a change that names no pool, on a cluster that has not exactly one.
var ErrPoolUnsaid = errors.New("one of them must be named")

// findPool picks the named pool or, with no name, the only one.
func findPool(cluster resource.Resource, name string) (resource.Resource, error) {
	names := cluster.Texts("nodePools.#.name")
	for pool := range cluster.Items("nodePools") {
		if pool.Text("name") == name || name == "" && len(names) == 1 {
			return pool, nil
		}
	}
	if name == "" {
		return "", fmt.Errorf("cluster %s has %d node pools [%s]; %w", cluster.Text("name"), len(names), strings.Join(names, ", "), ErrPoolUnsaid)
	}
	return "", fmt.Errorf("cluster %s has no node pool %q; it has [%s]", cluster.Text("name"), name, strings.Join(names, ", "))
}

// Resize sets the number of nodes that a pool has in each of its zones.
func (c *Client) Resize(pool resource.Name, nodes int) service.Change {
	request := c.Post(pool, "setSize", api.SetNodePoolSizeRequest{NodeCount: int64(nodes), ForceSendFields: []string{"NodeCount"}})
	return c.OnCluster(pool.Parent(), service.Once(request), func(ctx context.Context) (bool, error) {
		groups, err := c.Groups(ctx, pool.Parent(), pool.ID())
		for _, group := range groups {
			manager, err := c.Compute.Get(ctx, group)
			if rest.IsStatus(err, http.StatusForbidden) || rest.IsStatus(err, http.StatusNotFound) {
				return false, nil // GKE's roles need not reach Compute, and on an idle cluster a repeat does no harm
			}
			if err != nil || manager.Get("targetSize").Int() != int64(nodes) {
				return false, err
			}
		}
		return err == nil, err
	})
}
