// Package target turns a GKE command's names, URLs and location flags into references,
// and supplies the shapes that such commands share.
package target

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/gke"
	"github.com/gcops/gcops/ops/resource"
)

const clusterProperty config.Property = "container/cluster"

var (
	locationFlag = cli.Name("location", "LOCATION", "Zone or region of the cluster")
	zoneFlag     = cli.Name("zone", "ZONE", "The same as --location").Alias("z")
	regionFlag   = cli.Name("region", "REGION", "The same as --location")

	// LocationFlags are three names for one thing.
	LocationFlags = cli.AtMostOne(locationFlag, zoneFlag, regionFlag)
	// ClusterFlag names the cluster where the argument names something else.
	ClusterFlag = cli.Name("cluster", "CLUSTER", "Name or URL of the cluster")
)

// Location is the one that a flag gives, or "".
func Location(c *cli.Call) string {
	return cmp.Or(locationFlag.Get(c), zoneFlag.Get(c), regionFlag.Get(c))
}

// Listed is the place that a list covers: the whole project, unless a flag narrows it.
func Listed(c *cli.Call) (gke.Place, error) { return place(c, cmp.Or(Location(c), gke.Everywhere)) }

// Cluster is the one that the argument names.
func Cluster(c *cli.Call) (gke.Cluster, error) { return ClusterIn(c, c.Args[0], Location(c)) }

// ClusterIn reads a cluster's name or URL. With no location, the default zone or region applies.
func ClusterIn(c *cli.Call, name, location string) (gke.Cluster, error) {
	return resolve(name, func(name string) (gke.Cluster, error) {
		place, err := place(c, location)
		return gke.Cluster{Place: place, Name: name}, err
	})
}

// Parent is the cluster that --cluster or the configuration names.
func Parent(c *cli.Call) (gke.Cluster, error) {
	name := cmp.Or(ClusterFlag.Get(c), c.Config.Get(clusterProperty))
	if name == "" {
		return gke.Cluster{}, errors.New("no cluster is named; give --cluster")
	}
	return ClusterIn(c, name, Location(c))
}

// Pool is the node pool that the argument names.
func Pool(c *cli.Call) (gke.Pool, error) {
	return resolve(c.Args[0], func(name string) (gke.Pool, error) {
		cluster, err := Parent(c)
		return gke.Pool{Cluster: cluster, Name: name}, err
	})
}

// PoolName reads the name or URL of one of a cluster's pools. No name stays none.
func PoolName(cluster gke.Cluster, name string) (string, error) {
	if !resource.IsURL(name) {
		return name, nil
	}
	pool, err := gke.ParseURL[gke.Pool](name)
	if err == nil && pool.Cluster != cluster {
		err = fmt.Errorf("%s is not a node pool of cluster %s in %s of project %s", name, cluster.Name, cluster.Location, cluster.Project)
	}
	return pool.Name, err
}

// Operation is the one that the argument names.
func Operation(c *cli.Call) (gke.Operation, error) {
	return resolve(c.Args[0], func(name string) (gke.Operation, error) {
		place, err := place(c, Location(c))
		return gke.Operation{Place: place, Name: name}, err
	})
}

// resolve lets a URL's project and location beat the flags.
func resolve[T gke.Ref](name string, fromName func(string) (T, error)) (ref T, err error) {
	if name, err = cli.NotEmpty(name); err != nil {
		return ref, fmt.Errorf("the name: %w", err)
	}
	if resource.IsURL(name) {
		return gke.ParseURL[T](name)
	}
	return fromName(name)
}

func place(c *cli.Call, location string) (gke.Place, error) {
	if location = cmp.Or(location, c.Config.Get(config.Zone), c.Config.Get(config.Region)); location == "" {
		return gke.Place{}, errors.New("a name alone does not say where the resource is; give --location, set GOOGLE_REGION, or use its URL")
	}
	project, err := c.Project(c)
	return gke.Place{Project: project, Location: location}, err
}
