package gke

import (
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// Setting is one value of a cluster, by its paths in a ClusterUpdate and in the Cluster.
type Setting struct{ Desired, Shown string }

// Set changes one setting. What a cluster leaves out may be on or off, so after a lost answer that is set again.
func (c *Client) Set(cluster resource.Name, setting Setting, value resource.Resource) service.Change {
	request := c.put(cluster, resource.Empty.With("update."+setting.Desired, value))
	return c.OnCluster(cluster, service.Once(request), c.Shows(cluster, func(current resource.Resource) bool {
		shown := current.Part(setting.Shown)
		return shown != "" && shown.Holds(value)
	}))
}
