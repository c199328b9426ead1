// Package dataflow declares the commands of `gcops dataflow` that the catalog cannot supply.
package dataflow

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

var (
	api = &service.Service{Name: "dataflow", Path: "v1b3"}

	templateFlag   = cli.Name("gcs-location", "URL", "The template, in Cloud Storage").Required()
	regionFlag     = cli.Name("region", "REGION", "Region that runs the job (default us-central1)")
	parametersFlag = shape.Pairs("parameters", "Parameters of the template")
	stagingFlag    = cli.Name("staging-location", "URL", "Folder in Cloud Storage for temporary files")
	accountFlag    = cli.Name("service-account-email", "EMAIL", "Account that the workers run as")
	networkFlag    = cli.Name("network", "NETWORK", "Network of the workers")
	subnetFlag     = cli.Name("subnetwork", "SUBNET", "Subnetwork of the workers")
	machineFlag    = cli.Name("worker-machine-type", "TYPE", "Machine type of the workers")
	firstFlag      = cli.Int("num-workers", 1, "Number of workers at first")
	mostFlag       = cli.Int("max-workers", 1, "Most workers")
	privateFlag    = cli.Bool("disable-public-ips", "Give the workers no public addresses")
	streamingFlag  = cli.Bool("enable-streaming-engine", "Run on Streaming Engine")
)

// Group is `gcops dataflow`.
var Group = &cli.Command{
	Name:       "dataflow",
	Summary:    "Work with Dataflow",
	Properties: []config.Property{privateProperty},
	Commands: []*cli.Command{{Name: "jobs", Summary: "Work with jobs", Commands: []*cli.Command{{
		Name:     "run",
		Summary:  "Start a job from a template",
		Examples: []string{"gcops dataflow jobs run count --gcs-location=gs://templates/word-count --region=us-central1 --parameters=input=gs://texts/a"},
		Flags:    cli.Flags{templateFlag, regionFlag, parametersFlag, stagingFlag, accountFlag, networkFlag, subnetFlag, machineFlag, firstFlag, mostFlag, privateFlag, streamingFlag},
		Action:   cli.Action{Args: cli.One("NAME"), Type: api.Type("Job"), Run: run},
	}}}},
}

const privateProperty config.Property = "dataflow/disable_public_ips"

func run(c *cli.Call) error {
	project, err := c.Project(c)
	private, propertyErr := c.Config.Bool(privateProperty, false)
	name, nameErr := cli.NotEmpty(c.Args[0])
	if err = errors.Join(err, propertyErr, nameErr); err != nil {
		return err
	}
	region := cmp.Or(regionFlag.Get(c), "us-central1")
	body := shape.Fields{
		shape.SetsText("gcsPath", templateFlag), shape.Sets("parameters", parametersFlag, shape.Object),
		shape.SetsText("environment.tempLocation", stagingFlag), shape.SetsText("environment.serviceAccountEmail", accountFlag),
		shape.SetsText("environment.network", networkFlag), shape.SetsText("environment.subnetwork", subnetFlag), shape.SetsText("environment.machineType", machineFlag),
		shape.Sets("environment.numWorkers", firstFlag, resource.Scalar), shape.Sets("environment.maxWorkers", mostFlag, resource.Scalar),
		shape.Sets("environment.enableStreamingEngine", streamingFlag, resource.Scalar),
	}.Into(c, resource.Empty.WithText("jobName", name).WithText("location", region).With("environment.enableStreamingEngine", "false"))
	if on, given := privateFlag.Lookup(c); on || !given && private {
		body = body.WithText("environment.ipConfiguration", "WORKER_IP_PRIVATE")
	}
	client := c.Client(api)
	job, err := client.Send(c, service.Once(client.Write(http.MethodPost, resource.Join("projects", project, "locations", region, "templates"), body)))
	if err != nil {
		return err
	}
	return c.PrintOne(job)
}
