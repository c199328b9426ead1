// Package images works with container images in Google's registries: through the registry protocol, through
// Artifact Registry's API, and by making gcops Docker's source of credentials.
package images

import (
	"fmt"
	"regexp"
	"strings"
)

// Reference names an image or a folder of images, and perhaps one version.
type Reference struct {
	Host, Path  string
	Tag, Digest string // at most one; a digest may be only the start of one
}

const (
	digestStart  = "sha256:"
	digestLength = len(digestStart) + 64
)

// IsGoogleRegistry tells whether a host is Google's, and so may be given a token.
func IsGoogleRegistry(host string) bool {
	return regexp.MustCompile(`^(([a-z0-9-]+\.)?gcr\.io|[a-z0-9-]+-docker\.pkg\.dev|docker\.[a-z0-9-]+\.rep\.pkg\.dev)$`).MatchString(host)
}

// Parse reads HOST/PATH, with :TAG or @DIGEST. Each part is safe to write into a URL as it is.
func Parse(text string) (Reference, error) {
	const segment = `/[a-z0-9][a-z0-9._-]*`
	form := regexp.MustCompile(`^(?:https://)?([^/]+)((?:` + segment + `)+)(?::(\w[\w.-]{0,127}))?(?:@(sha256:[0-9a-f]{1,64}))?$`)
	parts := form.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return Reference{}, fmt.Errorf("%q is not HOST/PATH, HOST/PATH:TAG or HOST/PATH@sha256:DIGEST; check for an unset variable", text)
	}
	r := Reference{Host: parts[1], Path: parts[2][1:], Tag: parts[3], Digest: parts[4]}
	if r.Digest != "" {
		r.Tag = "" // as in Docker, the digest decides
	}
	if !IsGoogleRegistry(r.Host) {
		return Reference{}, fmt.Errorf("%s is not one of Google's registries, such as gcr.io or us-docker.pkg.dev", r.Host)
	}
	return r, nil
}

// Version is the tag or the digest, or "".
func (r Reference) Version() string { return r.Tag + r.Digest }

// OrLatest gives a reference that names no version the tag latest.
func (r Reference) OrLatest() Reference {
	if r.Version() == "" {
		r.Tag = "latest"
	}
	return r
}

// Image is the reference without its version.
func (r Reference) Image() Reference { return Reference{Host: r.Host, Path: r.Path} }

// Tagged is another tag of the same image.
func (r Reference) Tagged(tag string) Reference {
	return Reference{Host: r.Host, Path: r.Path, Tag: tag}
}

// At is another version of the same image.
func (r Reference) At(digest string) Reference {
	return Reference{Host: r.Host, Path: r.Path, Digest: digest}
}

func (r Reference) String() string {
	switch image := r.Host + "/" + r.Path; {
	case r.Digest != "":
		return image + "@" + r.Digest
	case r.Tag != "":
		return image + ":" + r.Tag
	default:
		return image
	}
}

// TaggedError is a deletion that would take tags with it which were not named.
type TaggedError struct {
	Version Reference
	Tags    []string
}

func (e *TaggedError) Error() string {
	return fmt.Sprintf("%s also has the tags %s, so nothing was deleted", e.Version, strings.Join(e.Tags, ", "))
}
