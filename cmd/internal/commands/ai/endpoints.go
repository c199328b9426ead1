package ai

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

var (
	endpointIDFlag = cli.Name("endpoint-id", "ID", "Id of the endpoint, in place of one that the server picks")
	networkFlag    = cli.Name("network", "NETWORK", "Whole name of the VPC network to peer with")

	modelFlag       = cli.Name("model", "MODEL", "Id or name of the model").Required()
	machineTypeFlag = cli.Name("machine-type", "TYPE", "Machine type, for a model that takes dedicated resources")
	leastFlag       = cli.Int("min-replica-count", 1, "Least number of replicas")
	mostFlag        = cli.Int("max-replica-count", 1, "Most replicas")
	accountFlag     = cli.Name("service-account", "EMAIL", "Account that the model runs as")
	splitFlag       = cli.Value("traffic-split", "ID=PERCENT,...", "Shares of the deployed models, where 0 is this one", parseSplit)
)

func parseSplit(text string) (resource.Resource, error) {
	pairs, err := cli.ListOf(cli.ParsePair)(text)
	split := resource.Empty
	for _, pair := range pairs {
		percent, badPercent := cli.IntFrom(0)(pair.Value)
		split, err = split.With(resource.Key(pair.Key), resource.Scalar(percent)), cmp.Or(err, badPercent)
	}
	return split, err
}

var listEndpoints = &cli.Command{
	Name:     "list",
	Summary:  "List a region's endpoints",
	Examples: []string{"gcops ai endpoints list --region=us-central1"},
	Format:   "table(name.basename():label=ENDPOINT_ID, displayName)",
	Action:   endpoint.List(),
}

var createEndpoint = &cli.Command{
	Name:     "create",
	Summary:  "Create an endpoint",
	Examples: []string{"gcops ai endpoints create --region=us-central1 --display-name=scores"},
	Flags:    cli.Flags{endpointIDFlag, networkFlag},
	Format:   "none",
	Action: adding(endpoint, func(c *cli.Call, client *service.Client, collection resource.Name) rest.Request {
		request := client.Write(http.MethodPost, collection, shape.Fields{shape.SetsText("network", networkFlag)}.Into(c, described(c)))
		if id, given := endpointIDFlag.Lookup(c); given {
			return request.With("endpointId", id)
		}
		return request
	}),
}

var deployModel = &cli.Command{
	Name:     "deploy-model",
	Summary:  "Deploy a model to an endpoint",
	Examples: []string{"gcops ai endpoints deploy-model 11 --region=us-central1 --model=21 --display-name=first"},
	Flags:    cli.Flags{modelFlag, displayNameFlag, machineTypeFlag, leastFlag, mostFlag, accountFlag, splitFlag},
	Format:   "none",
	Action: endpoint.One(func(c *cli.Call, name resource.Name) error {
		client, served := endpoint.Client(c, name), name.Parent().Child("models", modelFlag.Get(c))
		var err error
		if resource.IsURL(modelFlag.Get(c)) {
			served, err = model.Template.Parse(modelFlag.Get(c))
		}
		if err != nil {
			return err
		}
		present, err := client.Get(c, served)
		if err != nil {
			return err
		}
		fields := shape.Fields{shape.SetsText("displayName", displayNameFlag), shape.SetsText("serviceAccount", accountFlag)}
		deployed, resources := resource.Empty.WithText("model", string(served)), "automaticResources"
		if slices.Contains(present.Texts("supportedDeploymentResourcesTypes"), "DEDICATED_RESOURCES") {
			resources = "dedicatedResources"
			deployed = deployed.With(resources, `{"machineSpec":{},"minReplicaCount":1,"spot":false}`)
			fields = append(fields, shape.SetsText(resources+".machineSpec.machineType", machineTypeFlag))
		} else if deployed = deployed.With(resources, resource.Empty); machineTypeFlag.Given(c) {
			return fmt.Errorf("%s takes no dedicated resources; leave out --machine-type", served)
		}
		fields = append(fields, shape.Sets(resources+".minReplicaCount", leastFlag, resource.Scalar), shape.Sets(resources+".maxReplicaCount", mostFlag, resource.Scalar))
		body := resource.Empty.With("deployedModel", fields.Into(c, deployed.With("disableContainerLogging", "false").With("enableAccessLogging", "false")))
		if split, given := splitFlag.Lookup(c); given {
			body = body.With("trafficSplit", split)
		}
		return finish(c, endpoint, "Deployed to", name, client.Post(name, "deployModel", body))
	}),
}
