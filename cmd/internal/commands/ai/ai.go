// Package ai declares the commands of `gcops ai` that the catalog cannot supply.
package ai

import (
	"cmp"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

const regionProperty config.Property = "ai/region"

// Group is `gcops ai`.
var Group = &cli.Command{
	Name:       "ai",
	Summary:    "Work with Vertex AI",
	Properties: []config.Property{regionProperty},
	Commands: []*cli.Command{
		{Name: "endpoints", Summary: "Work with endpoints", Commands: []*cli.Command{createEndpoint, deployModel, listEndpoints}},
		{Name: "models", Summary: "Work with models", Commands: []*cli.Command{uploadModel}},
	},
}

var (
	api    = &service.Service{Name: "aiplatform", Path: "v1", RegionalHost: "%s-aiplatform"}
	region = []shape.Part{{
		Variable: "region", Flags: []*cli.Typed[string]{cli.Name("region", "REGION", "Region of the resource")}, Properties: []config.Property{regionProperty},
	}}

	endpoint = shape.Kind{
		Service: api, Type: "GoogleCloudAiplatformV1Endpoint", Template: "projects/{project}/locations/{region}/endpoints/{endpoint}", Parts: region, Lasting: true,
	}
	model = shape.Kind{Service: api, Template: "projects/{project}/locations/{region}/models/{model}", Parts: region, Lasting: true}

	displayNameFlag = cli.Name("display-name", "NAME", "Name that people see").Required()
	descriptionFlag = cli.String("description", "TEXT", "Description")
	labelsFlag      = shape.Labels("labels", "Labels")
)

// described is what an endpoint and a model have in common.
func described(c *cli.Call) resource.Resource {
	return shape.Fields{shape.SetsText("displayName", displayNameFlag), shape.SetsText("description", descriptionFlag), shape.Sets("labels", labelsFlag, shape.Object)}.Into(c, resource.Empty)
}

// adding is the shape of a command that adds to a kind's collection something that the server names.
func adding(kind shape.Kind, request func(*cli.Call, *service.Client, resource.Name) rest.Request) cli.Action {
	return cli.Action{Flags: cli.Flags{kind.Flags(), displayNameFlag, descriptionFlag, labelsFlag}, Run: func(c *cli.Call) error {
		collection, err := kind.Collection(c)
		if err != nil {
			return err
		}
		return finish(c, kind, "Added to", collection, request(c, kind.Client(c, collection), collection))
	}}
}

func finish(c *cli.Call, kind shape.Kind, verb string, name resource.Name, request rest.Request) error {
	finished, err := kind.Make(c, verb, name, service.Once(request))
	if err != nil {
		return err
	}
	return c.PrintOne(cmp.Or(finished.Part("response"), resource.Empty))
}
