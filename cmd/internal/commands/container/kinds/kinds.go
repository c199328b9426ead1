// Package kinds says how GKE's commands name clusters, node pools and operations.
package kinds

import (
	"fmt"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/gke"
	"github.com/gcops/gcops/ops/resource"
)

var (
	locationFlags = []*cli.Typed[string]{
		cli.Name("location", "LOCATION", "Zone or region of the cluster"),
		cli.Name("zone", "ZONE", "The same as --location").Alias("z"),
		cli.Name("region", "REGION", "The same as --location"),
	}
	location = shape.Part{Variable: "location", Flags: locationFlags, Properties: []config.Property{config.Zone, config.Region}}
	cluster  = shape.Part{
		Variable: "cluster", Flags: []*cli.Typed[string]{cli.Name("cluster", "CLUSTER", "Name or URL of the cluster")},
		Properties: []config.Property{"container/cluster"},
	}

	// Everywhere makes a list cover the whole project, unless a flag narrows it.
	Everywhere = shape.Part{Variable: "location", Flags: locationFlags, Default: "-"}
)

// The kinds.
var (
	Cluster   = shape.Kind{Service: gke.Service, Type: "Cluster", Template: gke.Clusters, Parts: []shape.Part{location}, Lasting: true, Unattended: cli.Refuse}
	Pool      = shape.Kind{Service: gke.Service, Type: "NodePool", Template: gke.Pools, Parts: []shape.Part{cluster, location}, Lasting: true, Unattended: cli.Refuse}
	Operation = shape.Kind{Service: gke.Service, Type: "Operation", Template: gke.Operations, Parts: []shape.Part{location}}
)

// ClusterIn reads a cluster's name or URL. With no location, the default zone or region applies.
func ClusterIn(c *cli.Call, name, given string) (resource.Name, error) {
	if given == "" {
		return Cluster.Resolve(c, name)
	}
	return Cluster.With(shape.Part{Variable: "location", Default: given}).Resolve(c, name)
}

// PoolID reads the id or URL of one of a cluster's pools. No id stays none.
func PoolID(cluster resource.Name, text string) (string, error) {
	if !resource.IsURL(text) {
		return text, nil
	}
	pool, err := gke.Pools.Parse(text)
	if err == nil && pool.Parent() != cluster {
		err = fmt.Errorf("%s is not a node pool of %s", text, cluster)
	}
	return pool.ID(), err
}
