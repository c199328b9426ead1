package ai

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

var (
	imageFlag        = cli.Name("container-image-uri", "IMAGE", "Image that serves the model").Required()
	artifactFlag     = cli.Name("artifact-uri", "URL", "Folder in Cloud Storage that holds the model's files")
	healthRouteFlag  = cli.Name("container-health-route", "PATH", "Path for health checks")
	predictRouteFlag = cli.Name("container-predict-route", "PATH", "Path for predictions")
	modelIDFlag      = cli.Name("model-id", "ID", "Id of the model, in place of one that the server picks")
	parentFlag       = cli.Name("parent-model", "MODEL", "Whole name of the model of which this is a new version")
)

var uploadModel = &cli.Command{
	Name:     "upload",
	Summary:  "Register a model",
	Examples: []string{"gcops ai models upload --region=us-central1 --display-name=scorer --container-image-uri=us-docker.pkg.dev/demo/apps/scorer"},
	Flags:    cli.Flags{imageFlag, artifactFlag, healthRouteFlag, predictRouteFlag, modelIDFlag, parentFlag},
	Format:   "none",
	Action: adding(model, func(c *cli.Call, client *service.Client, collection resource.Name) rest.Request {
		return client.Post(collection, "upload", shape.Fields{
			shape.SetsText("model.artifactUri", artifactFlag), shape.SetsText("model.containerSpec.imageUri", imageFlag),
			shape.SetsText("model.containerSpec.healthRoute", healthRouteFlag), shape.SetsText("model.containerSpec.predictRoute", predictRouteFlag),
			shape.SetsText("modelId", modelIDFlag), shape.SetsText("parentModel", parentFlag),
		}.Into(c, resource.Empty.With("model", described(c))))
	}),
}
