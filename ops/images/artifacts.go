package images

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// ArtifactService is Artifact Registry.
var ArtifactService = &service.Service{Name: "artifactregistry", Path: "v1"}

// Artifact is a reference into Artifact Registry, with its names in that API.
type Artifact struct {
	Reference
	Repository resource.Name
	Package    string // the path within the repository; empty for the repository itself
}

// ParseArtifact reads LOCATION-docker.pkg.dev/PROJECT/REPOSITORY, and whatever follows it.
func ParseArtifact(text string) (Artifact, error) {
	reference, err := Parse(strings.TrimSuffix(text, "/"))
	if err != nil {
		return Artifact{}, err
	}
	location, isArtifact := strings.CutSuffix(reference.Host, "-docker.pkg.dev")
	project, rest, _ := strings.Cut(reference.Path, "/")
	if strings.Contains(project, ".") { // example.com/shop is the project example.com:shop
		var within string
		within, rest, _ = strings.Cut(rest, "/")
		project += ":" + within
	}
	repository, image, _ := strings.Cut(rest, "/")
	if !isArtifact || repository == "" || image == "" && reference.Version() != "" {
		return Artifact{}, fmt.Errorf("%q is not of the form LOCATION-docker.pkg.dev/PROJECT/REPOSITORY/IMAGE", text)
	}
	return Artifact{reference, resource.Join("projects", project, "locations", location, "repositories", repository), image}, nil
}

// packageName has the image's slashes escaped, as the API writes them in names too.
func (a Artifact) packageName() resource.Name {
	return a.Repository.Child("packages", strings.ReplaceAll(a.Package, "/", "%2F"))
}

// Artifacts is Artifact Registry's Docker repositories.
type Artifacts struct{ *service.Client }

// at is a request that may be repeated.
func (c Artifacts) at(method string, name resource.Name) rest.Request {
	request := c.Request(method, name)
	request.Effect = rest.ChangesRepeatably
	return request
}

func (c Artifacts) listing(collection resource.Name, pageSize int) rest.Request {
	return c.Listing(collection, cmp.Or(pageSize, 1000))
}

// CheckRepository refuses a repository of another format, whose packages have names of the same form.
func (c Artifacts) CheckRepository(ctx context.Context, a Artifact) error {
	repository, err := c.Get(ctx, a.Repository)
	if format := repository.Text("format"); err == nil && format != "DOCKER" {
		return fmt.Errorf("%s holds %s packages, and no Docker images", a.Repository, format)
	}
	return err
}

// Images are the repository's whose path starts with the prefix.
func (c Artifacts) Images(ctx context.Context, repository Artifact, prefix string) (found []Artifact, _ error) {
	root := strings.TrimSuffix(repository.Path, "/"+repository.Package)
	for each, err := range c.Items(ctx, "packages", c.listing(repository.Repository.Child("packages"), 0)) {
		if err != nil {
			return nil, err
		}
		if path := strings.ReplaceAll(resource.Name(each.Text("name")).ID(), "%2F", "/"); strings.HasPrefix(path, prefix) {
			found = append(found, Artifact{Reference{Host: repository.Host, Path: root + "/" + path}, repository.Repository, path})
		}
	}
	return found, nil
}

// AllVersions are those of every image in the repository, as the API's DockerImage.
func (c Artifacts) AllVersions(ctx context.Context, repository Artifact, pageSize int) resource.Stream {
	return c.Items(ctx, "dockerImages", c.listing(repository.Repository.Child("dockerImages"), pageSize))
}

// Versions are one image's.
func (c Artifacts) Versions(ctx context.Context, image Artifact, withTags bool, pageSize int) resource.Stream {
	request := c.listing(image.packageName().Child("versions"), pageSize)
	if withTags {
		request = request.With("view", "FULL")
	}
	return c.Items(ctx, "versions", request)
}

// Tags are one image's.
func (c Artifacts) Tags(ctx context.Context, image Artifact, pageSize int) resource.Stream {
	return c.Items(ctx, "tags", c.listing(image.packageName().Child("tags"), pageSize))
}

// Resolve finds the version that a tag or a digest names, and its tags.
func (c Artifacts) Resolve(ctx context.Context, a Artifact) (_ Artifact, tags []string, _ error) {
	if a.Tag != "" {
		tag, err := c.Get(ctx, a.packageName().Child("tags", a.Tag))
		if err != nil {
			return a, nil, err
		}
		if a.Reference = a.At(resource.Name(tag.Text("version")).ID()); len(a.Digest) != digestLength {
			return a, nil, fmt.Errorf("the tag %s names no version", tag.Text("name"))
		}
	}
	version, err := c.API.Do(ctx, c.at(http.MethodGet, a.versionName()).With("view", "FULL"))
	return a, TagsOf(version), err
}

func (a Artifact) versionName() resource.Name { return a.packageName().Child("versions", a.Digest) }

// TagsOf are the tags of one of the API's versions.
func TagsOf(version resource.Resource) (tags []string) {
	for _, name := range version.Texts("relatedTags.#.name") {
		tags = append(tags, resource.Name(name).ID())
	}
	return tags
}

// SetTag points a tag at a version. A tag that exists moves in one step, so that no pull finds it missing.
func (c Artifacts) SetTag(ctx context.Context, version Artifact, tag string) error {
	name := version.packageName().Child("tags", tag)
	request := c.at(http.MethodPost, name.Collection()).With("tagId", tag)
	request.Body = resource.Empty.WithText("name", string(name)).WithText("version", string(version.versionName()))
	_, err := c.API.Do(ctx, request)
	if rest.IsStatus(err, http.StatusConflict) {
		move := c.at(http.MethodPatch, name).With("updateMask", "version")
		move.Body = request.Body
		_, err = c.API.Do(ctx, move)
	}
	return err
}

// DeleteTag leaves the version.
func (c Artifacts) DeleteTag(ctx context.Context, image Artifact, tag string) error {
	return goneAnyway(c.API.Do(ctx, c.at(http.MethodDelete, image.packageName().Child("tags", tag))))
}

// Deletion is the change that removes a version, or the whole image if none is named.
// Unless withTags is true, the server keeps a version that has any.
func (c Artifacts) Deletion(a Artifact, withTags bool) service.Change {
	name := a.packageName()
	if a.Version() != "" {
		name = a.versionName()
	}
	request := c.Request(http.MethodDelete, name)
	if withTags && a.Version() != "" {
		request = request.With("force", "true")
	}
	return c.Delete(name, request)
}
