package transform

import (
	"fmt"
	"slices"

	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

// Builds is the transforms of the Cloud Build commands.
func Builds(c *keypath.Call) keypath.Func {
	describe := map[string]func(value.Value) string{"build_images": buildImages, "build_source": buildSource}[c.Name]
	if describe == nil {
		return nil
	}
	c.ReadsNames("results", "source")
	return described(c, describe)
}

func buildImages(build value.Value) string {
	switch images := slices.Collect(build.Field("results").Field("images").Items); len(images) {
	case 0:
		return ""
	case 1:
		return images[0].Field("name").Text()
	default:
		return fmt.Sprintf("%s (+%d more)", images[0].Field("name").Text(), len(images)-1)
	}
}

func buildSource(build value.Value) string {
	source := build.Field("source")
	for _, kind := range []string{"storageSource", "storageSourceManifest"} {
		if stored := source.Field(kind); stored.Truthy() {
			return "gs://" + stored.Field("bucket").Text() + "/" + stored.Field("object").Text()
		}
	}
	for kind, place := range map[string]string{"gitSource": "url", "connectedRepository": "repository", "developerConnectConfig": "gitRepositoryLink"} {
		if repository := source.Field(kind); repository.Truthy() {
			return repository.Field(place).Text() + "@" + repository.Field("revision").String()
		}
	}
	repository, name := source.Field("repoSource"), "default"
	if repository.Field("repoName").Truthy() {
		name = repository.Field("repoName").Text()
	}
	for _, revision := range []string{"branchName", "tagName", "commitSha"} {
		if at := repository.Field(revision); !at.IsNull() {
			return name + "@" + at.Text()
		}
	}
	return ""
}
