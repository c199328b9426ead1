// Package anthos declares `gcops anthos`.
package anthos

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/credentials"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/gke"
	"github.com/gcops/gcops/ops/resource"
)

// Group is `gcops anthos`.
var Group = &cli.Command{
	Name:    "anthos",
	Summary: "Work with Anthos",
	Commands: []*cli.Command{{
		Name:     "config",
		Summary:  "Manage configuration",
		Commands: []*cli.Command{{Name: "controller", Summary: "Work with Config Controller instances", Commands: []*cli.Command{getCredentials}}},
	}},
}

var controller = shape.Kind{
	Service: gke.Service, Template: "projects/{project}/locations/{location}/krmApiHosts/{instance}",
	Parts: []shape.Part{{Variable: "location", Flags: []*cli.Typed[string]{cli.Name("location", "REGION", "Region of the instance").Required()}}},
}

var getCredentials = &cli.Command{
	Name:     "get-credentials",
	Summary:  "Add an instance's cluster to the kubeconfig, and make it the current one",
	Examples: []string{"gcops anthos config controller get-credentials main --location=us-central1"},
	Action: controller.One(func(c *cli.Call, instance resource.Name) error {
		return credentials.WriteCluster(c, instance.Parent().Child("clusters", "krmapihost-"+instance.ID()), gke.UsualRoute, "")
	}),
}
