package builds

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/build"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

var (
	trigger = shape.Kind{
		Service: build.Service, Type: "Operation", Parts: []shape.Part{location},
		Template: "projects/{project}/locations/{location}/triggers/{trigger}",
	}
	branchFlag = cli.Name("branch", "BRANCH", "Branch to build")
	gitTagFlag = cli.Name("tag", "TAG", "Git tag to build")
	commitFlag = cli.Name("sha", "SHA", "Commit to build")
)

var runTrigger = &cli.Command{
	Name:     "run",
	Summary:  "Start a trigger's build, without waiting for it",
	Examples: []string{"gcops builds triggers run release --branch=main"},
	Flags:    cli.Flags{cli.AtMostOne(branchFlag, gitTagFlag, commitFlag), substitutionsFlag},
	Action: trigger.One(func(c *cli.Call, name resource.Name) error {
		body := resource.Empty.WithText("triggerId", name.ID())
		for field, flag := range map[string]*cli.Typed[string]{"branchName": branchFlag, "tagName": gitTagFlag, "commitSha": commitFlag} {
			if flag.Given(c) {
				body = body.WithText("source."+field, flag.Get(c))
			}
		}
		client := c.Client(build.Service)
		started, err := client.Start(c, service.Once(client.Post(name, "run", withSubstitutions(c, body, "source.substitutions"))))
		if err != nil {
			return err
		}
		return c.PrintOne(started)
	}),
}
