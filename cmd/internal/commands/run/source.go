package run

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/build"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/run"
	"github.com/gcops/gcops/ops/service"
	"github.com/gcops/gcops/ops/source"
	"github.com/gcops/gcops/ops/storage"
)

var sourceFlag = cli.Name("source", "DIR", "Build this directory, with its Dockerfile or else with buildpacks, in place of --image")

func checkCode(c *cli.Call) error {
	switch {
	case imageFlag.Given(c) == sourceFlag.Given(c):
		return cli.WithExitCode(1, cli.Unsupportedf("give either --image or --source"))
	case strings.HasPrefix(sourceFlag.Get(c), storage.Scheme):
		return cli.Unsupportedf("gcops builds only a local directory with --source")
	default:
		return nil
	}
}

var (
	builder  = &service.Service{Name: "run", Path: "v2"}
	registry = &service.Service{Name: "artifactregistry", Path: "v1"}
)

const (
	repositoryID = "cloud-run-source-deploy"

	// The console reads a deployment's source from the bucket, so it has the rules that gcloud gives it.
	bucketSettings resource.Resource = `{"iamConfiguration":{"uniformBucketLevelAccess":{"enabled":true}},"labels":{"used-by":"cloudrun"},` +
		`"cors":[{"method":["GET"],"origin":["https://*.cloud.google.com","https://*.corp.google.com","https://*.corp.google.com:*","https://*.cloud.google","https://*.byoid.goog"]}]}`
)

// buildSource builds --source, if that is given, and returns the edit that deploys the result.
func buildSource(c *cli.Call, name resource.Name) (func(*run.Draft), error) {
	if !sourceFlag.Given(c) {
		return nil, nil
	}
	tree, err := source.Choose(c, c.Env.Path(sourceFlag.Get(c)), source.Ignoring{})
	if err != nil {
		return nil, err
	}
	if err := ensureRepository(c, name.Parent()); err != nil {
		return nil, err
	}
	archive, err := stage(c, name, tree)
	if err != nil {
		return nil, err
	}
	image := fmt.Sprintf("%s-docker.pkg.dev/%s/%s/%s", name.In("locations"), strings.ReplaceAll(name.In("projects"), ":", "/"), repositoryID, name.ID())
	order := resource.Empty.With("storageSource", source.Reference(archive)).WithText("imageUri", image).WithText("client", "gcloud").
		With("tags", resource.Strings("service_"+name.ID())).With("buildpackBuild", resource.Empty)
	if tree.Has("Dockerfile") {
		order = order.Without("buildpackBuild").With("dockerBuild", resource.Empty)
	}
	submitter := c.Client(builder)
	submitted, err := submitter.Send(c, service.Once(submitter.Post(name.Parent().Child("builds"), "submit", order)))
	if err != nil || submitted == rest.Planned {
		return func(d *run.Draft) { d.Set(d.Container("image"), resource.String(image)) }, err
	}
	builds := &build.Client{Client: c.Client(build.Service), Storage: c.Storage}
	built, err := builds.Await(c, name.Parent().Child("builds", submitted.Text("buildOperation.metadata.build.id")), build.Watch{})
	return func(d *run.Draft) {
		digest := built.Text("results.images.0.digest")
		if digest == "" {
			d.Fail("the build %s names no image", built.Text("id"))
		}
		d.Set(d.Container("image"), resource.String(image+"@"+digest))
		d.Unannotate(run.Own, ours+"build-base-image", ours+"build-function-target")
		for key, value := range map[string]string{
			"id": built.Text("id"), "name": built.Text("name"), "image-uri": image, "enable-automatic-updates": "false",
			"source-location": archive.String(), "base-image": submitted.Text("baseImageUri"),
		} {
			if value != "" {
				d.Annotate(run.Own, ours+"build-"+key, value)
			}
		}
	}, err
}

func ensureRepository(c *cli.Call, place resource.Name) error {
	client, name := c.Client(registry), place.Child("repositories", repositoryID)
	if _, err := client.Get(c, name); !rest.IsStatus(err, http.StatusNotFound) {
		return err
	}
	if err := c.Confirm("The image will go into a new repository, "+string(name)+".", cli.GoAhead); err != nil {
		return err
	}
	wanted := resource.Empty.WithText("description", "Cloud Run Source Deployments").WithText("format", "DOCKER")
	_, err := client.Apply(c, client.Create(name, client.Write(http.MethodPost, name.Collection(), wanted).With("repositoryId", repositoryID), wanted))
	if rest.IsStatus(err, http.StatusConflict) { // a parallel deployment was first
		return nil
	}
	return err
}

func stage(c *cli.Call, name resource.Name, tree *source.Tree) (storage.Object, error) {
	project, region := name.In("projects"), name.In("locations")
	bucket := "run-sources-" + strings.NewReplacer(":", "_", ".", "_", "google", "elgoog").Replace(project) + "-" + region
	staging := source.Staging{Storage: c.Storage, Folder: storage.URL{Bucket: bucket, Name: "services/" + name.ID()}}
	if err := staging.EnsureOwn(c, project, bucketSettings.WithText("location", region)); err != nil {
		return storage.Object{}, err
	}
	return staging.PutTree(c, source.NewName(string(source.Zip)), tree)
}
