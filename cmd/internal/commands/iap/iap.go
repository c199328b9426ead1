// Package iap declares `gcops iap web`.
package iap

import (
	"errors"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/resourcemanager"
	"github.com/gcops/gcops/ops/service"
)

// Group is `gcops iap`.
var Group = &cli.Command{Name: "iap", Summary: "Work with Identity-Aware Proxy", Commands: []*cli.Command{
	{Name: "web", Summary: "Say who may reach web applications", Commands: policyCommands()},
}}

var api = &service.Service{Name: "iap", Path: "v1"}

const appEngine, cloudRun = "app-engine", "cloud-run"

var (
	typeFlag    = cli.Choice("resource-type", "What IAP protects (default all that the project has)", appEngine, "backend-services", "forwarding-rule", cloudRun)
	regionFlag  = cli.Name("region", "REGION", "Its region")
	serviceFlag = cli.Name("service", "SERVICE", "One service, backend service or forwarding rule of that type")
	versionFlag = cli.Name("version", "VERSION", "One version of an App Engine service")
)

func policyCommands() []*cli.Command {
	policy := shape.Policy{Noun: "what IAP protects", Flags: cli.Flags{typeFlag, regionFlag, serviceFlag, versionFlag}, Holder: holder}
	commands := policy.Commands("iap web %s --resource-type=backend-services --service=web")
	for _, command := range commands {
		command.Action.Check = check
		if strings.HasSuffix(command.Name, "-binding") {
			command.Format = "none"
		}
	}
	return commands
}

func check(c *cli.Call) error {
	switch kind := typeFlag.Get(c); {
	case kind == "" && serviceFlag.Given(c):
		return errors.New("--service needs --resource-type")
	case versionFlag.Given(c) && (kind != appEngine || !serviceFlag.Given(c)):
		return errors.New("--version needs --resource-type=app-engine and --service")
	case kind == appEngine && regionFlag.Given(c):
		return errors.New("--region does not go with --resource-type=app-engine")
	case kind == cloudRun && !regionFlag.Given(c):
		return errors.New("--resource-type=cloud-run needs --region")
	default:
		return nil
	}
}

func holder(c *cli.Call) (iam.Holder, error) {
	id, err := c.Project(c)
	if err != nil {
		return iam.Holder{}, err
	}
	project, err := c.Client(resourcemanager.Projects).Get(c, resource.Join("projects", id))
	return iam.Of(c.Client(api), nameIn(c, project), iam.Posted), err
}

func nameIn(c *cli.Call, project resource.Resource) resource.Name {
	name := resource.Join("projects", project.Text("projectNumber"))
	kind, region := typeFlag.Get(c), regionFlag.Get(c)
	if kind == "" && region != "" {
		name = name.Child("locations", region)
	}
	if name = name.Child("iap_web"); kind == "" {
		return name
	}
	id := map[string]string{
		appEngine: "appengine-" + project.Text("projectId"), "backend-services": "compute", "forwarding-rule": "forwarding_rule", cloudRun: "cloud_run",
	}[kind]
	if region != "" {
		id += "-" + region
	}
	if name = name.Child(id); serviceFlag.Given(c) {
		name = name.Child("services", serviceFlag.Get(c))
	}
	if versionFlag.Given(c) {
		name = name.Child("versions", versionFlag.Get(c))
	}
	return name
}
