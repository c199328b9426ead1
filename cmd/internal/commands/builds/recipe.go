package builds

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/build"
	"github.com/gcops/gcops/ops/resource"
)

var (
	tagFlag     = cli.Name("tag", "IMAGE", "Build the source's Dockerfile, and push it as this image").Alias("t")
	configFlag  = cli.Name("config", "FILE", "File that lists the build's steps (default cloudbuild.yaml)")
	packFlag    = cli.Value("pack", "image=IMAGE[,builder=IMAGE][,env=NAME=VALUE]", "Build with buildpacks", parsePack).Merging(mergePacks)
	noCacheFlag = cli.Bool("no-cache", "Use no cached layers, where the property builds/use_kaniko is true")

	recipeFlags = cli.Flags{cli.AtMostOne(tagFlag, configFlag, packFlag), noCacheFlag}
)

func parsePack(text string) (pack build.Pack, _ error) {
	pairs, err := cli.ListOf(cli.ParsePair)(text)
	for _, pair := range pairs {
		switch pair.Key {
		case "image":
			pack.Image = pair.Value
		case "builder":
			pack.Builder = pair.Value
		case "env":
			pack.Env = append(pack.Env, pair.Value)
		default:
			return pack, fmt.Errorf("%q is not image, builder or env", pair.Key)
		}
	}
	return pack, err
}

func mergePacks(first, next build.Pack) build.Pack {
	return build.Pack{Image: cmp.Or(first.Image, next.Image), Builder: cmp.Or(first.Builder, next.Builder), Env: append(first.Env, next.Env...)}
}

func checkRecipe(c *cli.Call) error {
	switch {
	case packFlag.Given(c) && packFlag.Get(c).Image == "":
		return errors.New("--pack needs image=IMAGE")
	case noCacheFlag.Get(c) && !tagFlag.Given(c):
		return errors.New("--no-cache goes only with --tag")
	default:
		return nil
	}
}

// recipe is the build's steps, and whatever else its file says.
func recipe(c *cli.Call) (resource.Resource, error) {
	if pack, given := packFlag.Lookup(c); given {
		return pack.Build(), checkRegistry(c, pack.Image)
	}
	if image, given := tagFlag.Lookup(c); given {
		if err := checkRegistry(c, image); err != nil {
			return "", err
		}
		return imageRecipe(c, image)
	}
	path := cmp.Or(configFlag.Get(c), "cloudbuild.yaml")
	text, err := c.ReadText(path, build.MaxConfig)
	if err != nil {
		return "", fmt.Errorf("%w\nGive --config, --tag or --pack to say what to build", err)
	}
	config, err := build.ParseConfig(text)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	if config.Get("source").Exists() && !noSourceFlag.Get(c) {
		return "", fmt.Errorf("%s names a source of its own; add --no-source to build that", path)
	}
	return config, nil
}

func checkRegistry(c *cli.Call, image string) error {
	checks, err := c.Config.Bool(checkTagProperty, true)
	if checks && !strings.Contains(image, "gcr.io") && !strings.Contains(image, "pkg.dev") {
		return fmt.Errorf("%q is in neither gcr.io nor pkg.dev, where the build can push; set the property %s to false to try it all the same", image, checkTagProperty)
	}
	return err
}

func imageRecipe(c *cli.Call, image string) (resource.Resource, error) {
	useKaniko, err := c.Config.Bool(kanikoProperty, false)
	switch {
	case err != nil:
		return "", err
	case !useKaniko && noCacheFlag.Get(c):
		return "", fmt.Errorf("only Kaniko has a cache; drop --no-cache, or set the property %s", kanikoProperty)
	case !useKaniko:
		return build.Docker(image), nil
	}
	hours, err := cli.IntFrom(0)(cmp.Or(c.Config.Get(kanikoCacheProperty), "6"))
	if err != nil {
		return "", fmt.Errorf("%s: %w", kanikoCacheProperty, err)
	}
	if noCacheFlag.Get(c) {
		hours = 0
	}
	return build.Kaniko(image, cmp.Or(c.Config.Get(kanikoImageProperty), "gcr.io/kaniko-project/executor:latest"), hours), nil
}
