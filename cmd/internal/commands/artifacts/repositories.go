package artifacts

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/images"
	"github.com/gcops/gcops/ops/resource"
)

var repository = shape.Kind{
	Service: images.ArtifactService, Type: "Repository", Lasting: true,
	Template: "projects/{project}/locations/{location}/repositories/{repository}",
	Parts:    []shape.Part{shape.Flagged("location", "The repository's location", "artifacts/location")},
}

var repositories = &cli.Command{Name: "repositories", Summary: "Work with repositories", Commands: []*cli.Command{createRepository, {
	Name:     "describe",
	Summary:  "Show a repository",
	Examples: []string{"gcops artifacts repositories describe libraries --location=us-east1"},
	Action: repository.DescribeWith(func(c *cli.Call, name resource.Name) (resource.Resource, error) {
		found, err := c.Client(repository.Service).Get(c, name)
		if err != nil {
			return "", err
		}
		c.Status("It holds %.3f MB.", found.Get("sizeBytes").Float()/1e6)
		return withAddress(found).Without("sizeBytes"), nil
	}),
}}}

// withAddress adds the registry's address where the server gave none.
func withAddress(found resource.Resource) resource.Resource {
	name := resource.Name(found.Text("name"))
	if found.Text("registryUri") != "" || name.Collection().ID() != "repositories" {
		return found
	}
	return found.WithText("registryUri", fmt.Sprintf("%s-%s.pkg.dev/%s/%s",
		name.In("locations"), strings.ToLower(found.Text("format")), strings.ReplaceAll(name.In("projects"), ":", "/"), name.ID()))
}

const remoteMode = "remote-repository"

var (
	formatFlag = cli.Name("repository-format", "FORMAT", "What it holds, such as docker, maven, npm, python, apt, yum, go or generic").Required()
	modeFlag   = cli.Choice("mode", "Whether it stores, caches or combines", "standard-repository", remoteMode, "virtual-repository")

	repositoryFields = shape.Fields{
		shape.Sets("format", formatFlag, shape.Constant),
		shape.Sets("mode", modeFlag, shape.Constant),
		shape.SetsText("description", cli.String("description", "TEXT", "What it is for")),
		shape.Sets("labels", shape.Labels("labels", "Its labels"), shape.Object),
		shape.SetsText("kmsKeyName", cli.Name("kms-key", "KEY", "Whole name of the key that encrypts it, which the service agent must be able to use")),
		shape.Sets("dockerConfig.immutableTags", cli.Bool("immutable-tags", "Let no Docker tag move or go"), resource.Scalar),
		shape.Sets("mavenConfig.allowSnapshotOverwrites", cli.Bool("allow-snapshot-overwrites", "Let a Maven snapshot be published again"), resource.Scalar),
		shape.Sets("mavenConfig.versionPolicy", cli.Choice("version-policy", "Take only this sort of Maven version", "release", "snapshot"), shape.Constant),
	}
	scanOnFlag  = cli.Bool("allow-vulnerability-scanning", "Scan it if the project scans")
	scanOffFlag = cli.Bool("disable-vulnerability-scanning", "Never scan it")

	upstreams = shape.Fields{
		upstream("docker", "dockerRepository", "docker-hub"), upstream("mvn", "mavenRepository", "maven-central"),
		upstream("npm", "npmRepository", "npmjs"), upstream("python", "pythonRepository", "pypi"),
	}
	remoteFields = shape.Fields{
		shape.SetsText(remote+".description", cli.String("remote-repo-config-desc", "TEXT", "What the upstream is")),
		shape.SetsText(remoteLogin+".username", cli.Name("remote-username", "NAME", "Who signs in to the upstream")),
		shape.SetsText(remoteLogin+".passwordSecretVersion", cli.Name("remote-password-secret-version", "VERSION", "The secret version with the password")),
		shape.Sets(remote+".disableUpstreamValidation", cli.Bool("disable-remote-validation", "Do not try the upstream first"), resource.Scalar),
	}
)

const (
	remote      = "remoteRepositoryConfig"
	remoteLogin = remote + ".upstreamCredentials.usernamePasswordCredentials"
)

// upstream is the flag for one format's upstream: the public one by its name, or any other by its address.
func upstream(format, field, public string) shape.Field {
	flag := cli.Value("remote-"+format+"-repo", "UPSTREAM", "What a remote repository caches: "+public+", a URL or another repository's whole name",
		func(text string) (resource.Resource, error) {
			if shape.Constant(text) == shape.Constant(public) {
				return resource.Empty.With(field+".publicRepository", shape.Constant(public)), nil
			}
			if strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "projects/") {
				return resource.Empty.WithText("commonRepository.uri", text), nil
			}
			return "", cli.Rejected(fmt.Errorf("it is neither %s, nor a URL, nor a repository's whole name", public))
		})
	return shape.Sets(remote, flag, func(config resource.Resource) resource.Resource { return config })
}

var createRepository = &cli.Command{
	Name:     "create",
	Summary:  "Create a repository",
	Examples: []string{"gcops artifacts repositories create hub --location=us-east1 --repository-format=docker --mode=remote-repository --remote-docker-repo=docker-hub"},
	Flags: cli.Flags{
		repositoryFields.Flags(), cli.AtMostOne(scanOnFlag, scanOffFlag), cli.AtMostOne(upstreams.Flags()...), remoteFields.Flags(), shape.AsyncFlag,
	},
	Format: "none",
	Check: func(c *cli.Call) error {
		if isRemote := modeFlag.Get(c) == remoteMode; isRemote != upstreams.Flags().Given(c) || !isRemote && remoteFields.Flags().Given(c) {
			return cli.Usagef("--mode=%s needs an upstream such as --remote-docker-repo, and the flags for an upstream need that mode", remoteMode)
		}
		return nil
	},
	Action: repository.One(func(c *cli.Call, name resource.Name) error {
		wanted := slices.Concat(repositoryFields, upstreams, remoteFields).Into(c, resource.Empty.WithText("name", string(name)))
		if scanOnFlag.Get(c) {
			wanted = wanted.WithText("vulnerabilityScanningConfig.enablementConfig", "INHERITED")
		} else if scanOffFlag.Get(c) {
			wanted = wanted.WithText("vulnerabilityScanningConfig.enablementConfig", "DISABLED")
		}
		client := c.Client(repository.Service)
		request := client.Write(http.MethodPost, name.Collection(), wanted).With("repositoryId", name.ID())
		answer, err := repository.Make(c, "Created", name, client.Create(name, request, wanted))
		if err != nil {
			return err
		}
		return c.PrintOne(withAddress(repository.Result(c, answer)))
	}),
}
