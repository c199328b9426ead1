package build

import (
	"cmp"
	"fmt"

	"github.com/gcops/gcops/ops/resource"
)

func step(image, entrypoint string, args ...string) resource.Resource {
	made := resource.Empty.WithText("name", image).With("args", resource.Strings(args...))
	if entrypoint == "" {
		return made
	}
	return made.WithText("entrypoint", entrypoint)
}

func pushing(image string, steps ...resource.Resource) resource.Resource {
	return resource.Empty.With("images", resource.Strings(image)).With("steps", resource.List(steps...))
}

// Docker is the build that makes an image of a Dockerfile.
func Docker(image string) resource.Resource {
	return pushing(image, step("gcr.io/cloud-builders/gcb-internal", "", "docker", "build", "--network", "cloudbuild", "--no-cache", "-t", image, "."))
}

// Kaniko is the same with the given Kaniko executor, which keeps layers for so many hours.
func Kaniko(image, executor string, cacheHours int) resource.Resource {
	only := step(executor, "", "--destination", image, "--cache", "--cache-ttl", fmt.Sprintf("%dh", cacheHours), "--cache-dir", "")
	return resource.Empty.With("steps", resource.List(only))
}

// Pack makes an image with buildpacks.
type Pack struct {
	Image   string
	Builder string   // Google's latest when empty
	Env     []string // NAME=value
}

// Build is the build that does it. Its tags are those by which Google counts the uses of each builder.
func (p Pack) Build() resource.Resource {
	const pack, google = "gcr.io/k8s-skaffold/pack", "gcr.io/buildpacks/builder"
	tag := func(builder string) string { return "gcp-runtimes-builder-" + builder + "-gcloudsubmits" }
	args := []string{"build", p.Image, "--network", "cloudbuild", "--publish"}
	for _, variable := range p.Env {
		args = append(args, "--env", variable)
	}
	pull := step("gcr.io/cloud-builders/docker", "docker", "pull", p.Image)
	if p.Builder == "" {
		choose := step(pack, "pack", "config", "default-builder", google+":latest")
		return pushing(p.Image, choose, step(pack, "pack", args...), pull).With("tags", resource.Strings(tag("default"), tag("latest")))
	}
	known := map[string]string{google: "latest", google + ":latest": "latest", google + ":google-22": "google22", google + ":v1": "v1"}
	return pushing(p.Image, step(pack, "pack", append(args, "--builder", p.Builder)...), pull).With("tags", resource.Strings(tag(cmp.Or(known[p.Builder], "other"))))
}
