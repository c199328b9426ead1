// Package gke reads and changes Kubernetes Engine clusters, and waits for the result.
package gke

import (
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// Service describes the API.
var Service = &service.Service{Name: "container", Path: "v1", Operations: operation.GKE, Busy: isBusy}

// The forms of its names.
const (
	Clusters   resource.Template = "projects/{project}/locations|zones/{location}/clusters/{cluster}"
	Pools                        = Clusters + "/nodePools/{pool}"
	Operations resource.Template = "projects/{project}/locations|zones/{location}/operations/{operation}"
)

// Pool names one of a cluster's node pools.
func Pool(cluster resource.Name, id string) resource.Name { return cluster.Child("nodePools", id) }

// Client is the Kubernetes Engine API.
type Client struct {
	*service.Client
	Compute *compute.Client // only a pool's groups know its size
}
