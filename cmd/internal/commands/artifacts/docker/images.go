package docker

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/images"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

var includeTagsFlag = cli.Bool("include-tags", "Show each version's tags")

var listImages = &cli.Command{
	Name:     "list",
	Summary:  "List the versions in a repository, of an image, or of the images in a folder",
	Examples: []string{"gcops artifacts docker images list us-docker.pkg.dev/demo/apps --include-tags"},
	Flags:    cli.Flags{includeTagsFlag},
	Action:   listImagesAction(),
}

func listImagesAction() cli.Action {
	action := listAt(versionRows)
	action.Display = func(c *cli.Call, options *output.Options) error {
		tags := ""
		if includeTagsFlag.Get(c) {
			tags = "tags.list(), "
		}
		options.DefaultFormat = "table(package:label=IMAGE, version:label=DIGEST, " + tags +
			"createTime.date(tz=LOCAL), updateTime.date(tz=LOCAL), metadata.imageSizeBytes:label=SIZE)"
		return nil
	}
	return action
}

func versionRows(c *cli.Call, at images.Artifact) resource.Stream {
	client, withTags := clientOf(c), wantsTags(c)
	if at.Package == "" {
		return rowsOf(client.AllVersions(c, at, c.PageSize()), func(item resource.Resource) resource.Resource { return dockerImageRow(item, withTags) })
	}
	ofImage := func(image images.Artifact) resource.Stream {
		return rowsOf(client.Versions(c, image, withTags, c.PageSize()), func(item resource.Resource) resource.Resource { return versionRow(image, item) })
	}
	return func(yield func(resource.Resource, error) bool) {
		first := true
		for row, err := range ofImage(at) {
			if first && rest.IsStatus(err, http.StatusNotFound) { // the path may be a folder
				ofEach(c, at, at.Package+"/", ofImage)(yield)
				return
			}
			if first = false; !yield(row, err) {
				return
			}
		}
	}
}

// wantsTags is also true where the filter reads tags: without them, -tags:* would pick every version for a cleanup to delete.
func wantsTags(c *cli.Call) bool {
	return includeTagsFlag.Get(c) || strings.Contains(strings.ToLower(c.Filter()), "tags")
}

const null resource.Resource = "null"

func versionRow(image images.Artifact, version resource.Resource) resource.Resource {
	row := resource.Empty.WithText("package", image.String()).WithText("version", resource.Name(version.Text("name")).ID()).
		With("tags", resource.Strings(images.TagsOf(version)...)).
		With("createTime", cmp.Or(version.Part("createTime"), null)).With("updateTime", cmp.Or(version.Part("updateTime"), null))
	if metadata := version.Part("metadata"); metadata != "" {
		return row.With("metadata", metadata)
	}
	return row
}

func dockerImageRow(item resource.Resource, withTags bool) resource.Resource {
	image, digest, _ := strings.Cut(item.Text("uri"), "@")
	row := resource.Empty.WithText("package", image).WithText("version", digest).WithText("tags", "").
		With("createTime", cmp.Or(item.Part("uploadTime"), null)).With("updateTime", cmp.Or(item.Part("updateTime"), null)).
		WithText("metadata.imageSizeBytes", cmp.Or(item.Text("imageSizeBytes"), "None"))
	for _, field := range []string{"buildTime", "mediaType", "name"} {
		row = row.With("metadata."+field, cmp.Or(item.Part(field), null))
	}
	if withTags {
		return row.With("tags", resource.Strings(item.Texts("tags")...))
	}
	return row
}

var describeImage = &cli.Command{
	Name:     "describe",
	Summary:  "Show the digest of an image's version, and what is known of its build",
	Examples: []string{"gcops artifacts docker images describe us-docker.pkg.dev/demo/apps/web:v1 --format='value(image_summary.digest)'"},
	Format:   "yaml",
	Action:   describeAction(),
}

func describeAction() cli.Action {
	action := onImages(cli.One("IMAGE"), nil, func(c *cli.Call, named []images.Artifact) error {
		named[0].Reference = named[0].OrLatest()
		version, _, err := clientOf(c).Resolve(c, named[0])
		if err != nil {
			return err
		}
		provenance, err := images.ProvenanceOf(c, c.Client(images.AnalysisService), version)
		if err != nil {
			return err
		}
		summary := resource.Empty.WithText("digest", version.Digest).WithText("fully_qualified_digest", version.String()).
			WithText("registry", version.Host).WithText("repository", version.Repository.ID()).WithText("slsa_build_level", "unknown")
		if provenance.Level != nil {
			summary = summary.With("slsa_build_level", resource.Scalar(*provenance.Level))
		}
		if len(provenance.SBOMs) > 0 {
			summary = summary.With("sbom_locations", resource.Strings(provenance.SBOMs...))
		}
		return c.PrintOne(resource.Empty.With("image_summary", summary))
	})
	action.ReadOnly = true
	return action
}

var deleteTagsFlag = cli.Bool("delete-tags", "Also delete the version's other tags")

var deleteImage = &cli.Command{
	Name:     "delete",
	Summary:  "Delete one version, or an image with all its versions",
	Examples: []string{"gcops artifacts docker images delete us-docker.pkg.dev/demo/apps/web:v1 --delete-tags --quiet"},
	Flags:    cli.Flags{deleteTagsFlag, shape.AsyncFlag},
	Action:   onImages(cli.One("IMAGE"), nil, runDelete),
}

func runDelete(c *cli.Call, named []images.Artifact) (err error) {
	client, doomed, namedTag := clientOf(c), named[0], named[0].Tag
	question := fmt.Sprintf("This will delete every version and tag of %s.", doomed.Reference)
	if doomed.Version() != "" {
		var tags []string
		if doomed, tags, err = client.Resolve(c, doomed); err != nil {
			return err
		}
		question = fmt.Sprintf("This will delete %s, with the tags %v.", doomed.Reference, tags)
		if others := slices.DeleteFunc(tags, func(tag string) bool { return tag == namedTag }); len(others) > 0 && !deleteTagsFlag.Get(c) {
			return &images.TaggedError{Version: doomed.Reference, Tags: others}
		}
	}
	if err := c.Confirm(question, cli.GoAhead); err != nil {
		return err
	}
	if namedTag != "" && !deleteTagsFlag.Get(c) { // the server then keeps a version that has gained another tag meanwhile
		if err := client.DeleteTag(c, doomed, namedTag); err != nil {
			return err
		}
	}
	lasting := shape.Kind{Service: images.ArtifactService, Lasting: true}
	if _, err = lasting.Make(c, "Deleted", resource.Name(doomed.String()), client.Deletion(doomed, deleteTagsFlag.Get(c))); err != nil {
		return err
	}
	return shape.PrintNothing(c)
}
