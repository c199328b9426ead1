package gke

import (
	"github.com/gcops/gcops/ops/service"

	api "google.golang.org/api/container/v1"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// Autoscaling is a node pool's autoscaling settings.
type Autoscaling = api.NodePoolAutoscaling

// EditAutoscaling changes a pool's settings, and starts again if the cluster changes meanwhile.
// A pool with no id is the cluster's only one.
func (c *Client) EditAutoscaling(cluster resource.Name, pool string, edit func(*Autoscaling)) service.Change {
	var wanted *Autoscaling
	change := c.Edit(cluster, func(current resource.Resource) (request rest.Request, err error) {
		if pool, wanted, err = autoscalingOf(current, pool); err != nil {
			return request, err
		}
		edit(wanted)
		wanted.ForceSendFields = []string{"Enabled"}
		return c.put(cluster, api.UpdateClusterRequest{Update: &api.ClusterUpdate{
			DesiredNodePoolId: pool, DesiredNodePoolAutoscaling: wanted, Etag: current.Text("etag"),
		}}), nil
	})
	return c.OnCluster(cluster, change, c.Shows(cluster, func(current resource.Resource) bool {
		_, present, err := autoscalingOf(current, pool)
		return err == nil && sameAutoscaling(present, wanted)
	}))
}

func autoscalingOf(cluster resource.Resource, poolName string) (name string, settings *Autoscaling, err error) {
	pool, err := findPool(cluster, poolName)
	if err != nil {
		return "", nil, err
	}
	decoded, err := resource.Decode[struct{ Autoscaling Autoscaling }](pool)
	return pool.Text("name"), &decoded.Autoscaling, err
}

// sameAutoscaling allows for the server picking a location policy where none was asked for.
func sameAutoscaling(present, wanted *Autoscaling) bool {
	limits := func(a *Autoscaling) [4]int64 {
		return [...]int64{a.MinNodeCount, a.MaxNodeCount, a.TotalMinNodeCount, a.TotalMaxNodeCount}
	}
	return present.Enabled == wanted.Enabled && present.Autoprovisioned == wanted.Autoprovisioned && limits(present) == limits(wanted) &&
		(wanted.LocationPolicy == "" || present.LocationPolicy == wanted.LocationPolicy)
}
