package images

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// Registry speaks the registry protocol, with the listing that Google's registries add to it.
// They take an access token as it is, which spares the protocol's two requests to sign in.
type Registry struct{ API *rest.Client }

func (r Reference) request(method, path string) rest.Request {
	return rest.Request{Method: method, Endpoint: "https://" + r.Host + "/v2/" + r.Path + "/" + path, Effect: rest.ChangesRepeatably}
}

// Version is one manifest of an image.
type Version struct {
	Digest  string
	Tags    []string
	Created time.Time
	IsIndex bool // it lists other versions, one for each platform
}

// Listing is what lies at a path.
type Listing struct {
	Children []string
	Versions []Version
}

// List reads the images below a path, and the versions at it.
func (r Registry) List(ctx context.Context, at Reference) (Listing, error) {
	answer, err := r.API.Do(ctx, at.request(http.MethodGet, "tags/list"))
	listing := Listing{Children: answer.Texts("child")}
	for digest, details := range answer.Get("manifest").ForEach {
		version := resource.Resource(details.Raw)
		listing.Versions = append(listing.Versions, Version{
			Digest: digest.Str, Tags: version.Texts("tag"), Created: time.UnixMilli(version.Get("timeCreatedMs").Int()),
			IsIndex: slices.Contains([]string{ociIndex, dockerIndex}, version.Text("mediaType")),
		})
	}
	return listing, err
}

// Find is the version that a tag, a digest or the start of one names.
func (l Listing) Find(wanted Reference) (Version, error) {
	found := slices.DeleteFunc(slices.Clone(l.Versions), func(v Version) bool {
		return !slices.Contains(v.Tags, wanted.Tag) && (wanted.Digest == "" || !strings.HasPrefix(v.Digest, wanted.Digest))
	})
	switch len(found) {
	case 0:
		return Version{}, fmt.Errorf("%s does not exist", wanted)
	case 1:
		return found[0], nil
	default:
		return Version{}, fmt.Errorf("%s fits %d versions; give more of the digest", wanted, len(found))
	}
}

// Manifest is a version's description, in the very bytes that its digest is taken of.
type Manifest struct {
	Reference // by digest
	content   resource.Resource
}

const (
	ociManifest    = "application/vnd.oci.image.manifest.v1+json"
	ociIndex       = "application/vnd.oci.image.index.v1+json"
	dockerManifest = "application/vnd.docker.distribution.manifest.v2+json"
	dockerIndex    = "application/vnd.docker.distribution.manifest.list.v2+json"
)

// Manifest reads the version that a reference names.
func (r Registry) Manifest(ctx context.Context, at Reference) (Manifest, error) {
	if at.Digest != "" && len(at.Digest) < digestLength {
		listing, err := r.List(ctx, at)
		if err != nil {
			return Manifest{}, err
		}
		version, err := listing.Find(at)
		if at = at.At(version.Digest); err != nil {
			return Manifest{}, err
		}
	}
	request := at.request(http.MethodGet, "manifests/"+at.Version())
	request.Header = http.Header{"Accept": {strings.Join([]string{ociIndex, ociManifest, dockerIndex, dockerManifest}, ",")}}
	content, err := r.API.Do(ctx, request)
	digest := fmt.Sprintf("%s%x", digestStart, sha256.Sum256([]byte(content)))
	switch {
	case err != nil:
		return Manifest{}, err
	case content.Get("schemaVersion").Int() != 2:
		return Manifest{}, fmt.Errorf("%s has a manifest of the retired first schema; push it again with a current client", at)
	case at.Digest != "" && at.Digest != digest:
		return Manifest{}, fmt.Errorf("the registry answered for %s with another manifest, %s", at, digest)
	}
	return Manifest{at.At(digest), content}, nil
}

func (m Manifest) mediaType() string {
	if named := m.content.Text("mediaType"); named != "" {
		return named
	}
	if m.content.Get("manifests").Exists() {
		return ociIndex
	}
	return ociManifest
}

// Put gives a version another name on the same host. For another image, the registry links the layers there.
func (r Registry) Put(ctx context.Context, manifest Manifest, to Reference) error {
	if to.Path != manifest.Path {
		if err := r.linkParts(ctx, manifest, to); err != nil {
			return err
		}
	}
	request := to.request(http.MethodPut, "manifests/"+to.Version())
	request.Header, request.Body, request.Opaque = http.Header{"Content-Type": {manifest.mediaType()}}, manifest.content, true
	_, err := r.API.Do(ctx, request)
	return err
}

func (r Registry) linkParts(ctx context.Context, manifest Manifest, to Reference) error {
	var group errgroup.Group
	for _, digest := range manifest.content.Texts("manifests.#.digest") {
		group.Go(func() error {
			part, err := r.Manifest(ctx, manifest.At(url.PathEscape(digest)))
			if err != nil {
				return err
			}
			return r.Put(ctx, part, to.At(part.Digest))
		})
	}
	for _, blob := range append(slices.Collect(manifest.content.Items("layers")), manifest.content.Part("config")) {
		if blob != "" && !blob.Get("urls").Exists() { // a layer with URLs is kept elsewhere
			group.Go(func() error { return r.link(ctx, blob.Text("digest"), manifest.Reference, to) })
		}
	}
	return group.Wait()
}

func (r Registry) link(ctx context.Context, digest string, from, to Reference) error {
	request := to.request(http.MethodPost, "blobs/uploads/").With("mount", digest).With("from", from.Path)
	_, err := r.API.Stream(ctx, request, rest.Media{Receive: func(response *http.Response) error {
		if response.StatusCode != http.StatusCreated {
			return fmt.Errorf("the registry will not link the layers of %s to %s, and gcops does not copy layers; use crane or docker", from.Image(), to.Image())
		}
		return nil
	}})
	return err
}

// Delete removes a tag, or a version that has none.
func (r Registry) Delete(ctx context.Context, at Reference) error {
	request := at.request(http.MethodDelete, "manifests/"+at.Version())
	request.Opaque = true
	return goneAnyway(r.API.Do(ctx, request))
}

// goneAnyway takes it as success when the repeat of a deletion whose answer was lost finds nothing.
func goneAnyway(_ resource.Resource, err error) error {
	if failure, ok := errors.AsType[*rest.Error](err); ok && failure.Uncertain && failure.Status == http.StatusNotFound {
		return nil
	}
	return err
}
