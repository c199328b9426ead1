package gke

import (
	"cmp"
	"strings"

	api "google.golang.org/api/container/v1"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// usualVersion is GKE's default for a control plane, and the control plane's version for nodes.
const usualVersion = "-"

// UpgradeControlPlane moves a control plane to a version, or with none to GKE's default.
func (c *Client) UpgradeControlPlane(cluster resource.Name, version string) service.Change {
	version = cmp.Or(version, usualVersion)
	return c.update(cluster, api.ClusterUpdate{DesiredMasterVersion: version}, has("currentMasterVersion", version))
}

// UpgradeNodes moves a pool to a version, or with none to the control plane's. The image type may be empty,
// and so may the pool if it is the only one.
func (c *Client) UpgradeNodes(cluster resource.Name, poolName, version, imageType string) service.Change {
	update := api.ClusterUpdate{DesiredNodeVersion: cmp.Or(version, usualVersion), DesiredNodePoolId: poolName, DesiredImageType: imageType}
	return c.update(cluster, update, func(current resource.Resource) bool {
		pool, err := findPool(current, poolName)
		return err == nil && pool.Text("version") == cmp.Or(version, current.Text("currentMasterVersion")) &&
			(imageType == "" || strings.EqualFold(pool.Text("config.imageType"), imageType))
	})
}
