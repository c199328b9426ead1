package auth

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/script"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/images"
	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
)

// DockerHelperArgs are the words that make gcops act as docker-credential-gcloud.
var DockerHelperArgs = []string{"auth", "docker-helper"}

const (
	anyRegistryProperty config.Property = "artifacts/allow_unrecognized_registry"
	dockerUser                          = "_dcgcloud_token"
	pushTime                            = 55 * time.Minute // Docker asks once, before it sends the layers
)

var configureDocker = &cli.Command{
	Name:    "configure-docker",
	Summary: "Have Docker get its credentials for Google's registries from gcops",
	Details: `With no argument, that is gcr.io and its regional hosts. The rest of Docker's configuration stays as it is.
Docker then runs docker-credential-gcloud, which can be a link to gcops. In a script under gcops -c, it is there already.`,
	Examples: []string{"gcops auth configure-docker us-docker.pkg.dev,europe-west1-docker.pkg.dev --quiet"},
	Action:   cli.Action{Args: cli.Args{Usage: "[REGISTRY,...]", Max: 1}, Run: runConfigureDocker},
}

func runConfigureDocker(c *cli.Call) error {
	registries, err := namedRegistries(c)
	if err != nil {
		return err
	}
	file, err := images.FindDockerConfig(c.Env)
	if err != nil {
		return err
	}
	if _, err := interp.LookPathDir(c.Env.Path("."), expand.ListEnviron(c.Env.Vars...), script.DockerHelper); err != nil {
		c.Warn(script.DockerHelper + " is not on PATH, and Docker needs it. Make a link of that name to gcops, or run Docker under `gcops -c`.")
	}
	lacking, err := file.Lacking(registries)
	if err != nil || len(lacking) == 0 {
		return err
	}
	if c.DryRun() {
		c.API.Progress.Report(progress.Planned, "WRITE "+string(file), strings.Join(lacking, ","))
		return nil
	}
	if err := c.Confirm(fmt.Sprintf("This will change the credential helper of %s in %s.", strings.Join(lacking, ", "), file), cli.GoAhead); err != nil {
		return err
	}
	if err := file.UseHelper(c, lacking); err != nil {
		return err
	}
	c.Changed("Updated", string(file))
	return nil
}

func namedRegistries(c *cli.Call) (registries []string, _ error) {
	if len(c.Args) == 0 || c.Args[0] == "" {
		return images.UsualRegistries(), nil
	}
	for _, registry := range strings.FieldsFunc(c.Args[0], func(r rune) bool { return r == ',' || r == ' ' }) {
		switch allowed, err := mayHaveToken(c, registry); {
		case err != nil:
			return nil, err
		case allowed:
			registries = append(registries, registry)
		default:
			c.Warn(fmt.Sprintf("%q was left out: it is not the host of one of Google's registries, such as us-docker.pkg.dev", registry))
		}
	}
	return registries, nil
}

func mayHaveToken(c *cli.Call, registry string) (bool, error) {
	anyRegistry, err := c.Config.Bool(anyRegistryProperty, false)
	return anyRegistry || images.IsGoogleRegistry(registry), err
}

var dockerHelper = &cli.Command{
	Name:     "docker-helper",
	Summary:  "Answer Docker's request for credentials",
	Details:  "METHOD is get or list. Nothing is stored, so Docker's store and erase do nothing. Only Google's registries get a token.",
	Examples: []string{"echo us-docker.pkg.dev | gcops auth docker-helper get"},
	Format:   "json",
	Action:   cli.Action{Args: cli.One("METHOD"), ReadOnly: true, Run: runDockerHelper},
}

func runDockerHelper(c *cli.Call) error {
	switch c.Args[0] {
	case "get":
		return printDockerCredentials(c)
	case "list":
		users := resource.Empty
		for _, registry := range images.UsualRegistries() {
			users = users.WithText(resource.Key("https://"+registry), dockerUser)
		}
		return c.PrintOne(users)
	case "store", "erase":
		return nil
	default:
		return fmt.Errorf("%q is not get, list, store or erase", c.Args[0])
	}
}

func printDockerCredentials(c *cli.Call) error {
	address, err := c.ReadText("-", host.MiB)
	if err != nil {
		return err
	}
	registry := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(address), "https://"), "/")
	if allowed, err := mayHaveToken(c, registry); err != nil || !allowed {
		return cmp.Or(err, fmt.Errorf("%.100q is not one of Google's registries, so it gets no token", registry))
	}
	token, err := c.Identity.LastingToken(c, pushTime)
	if err != nil {
		return err
	}
	return c.PrintOne(resource.Empty.WithText("Secret", token.AccessToken).WithText("Username", dockerUser))
}
