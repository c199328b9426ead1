package opstest

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A registry's images are stored as registry/HOST/PATH/manifests/DIGEST, …/tags/TAG and …/blobs/DIGEST.
// Like Google's, it takes an access token as a password or as it is.
func init() { hostRoutes["registry"] = routeRegistry }

var registryPath = regexp.MustCompile(`^/v2/(.+)/(manifests|blobs|tags)/([^/]+)/?$`)

type registryCall struct {
	*call
	image, id, content string
}

func routeRegistry(c *call) (string, func(string) reply) {
	parts := registryPath.FindStringSubmatch(c.request.URL.Path)
	if parts == nil || c.principal == "" {
		return "registry.signIn", c.signInToRegistry
	}
	name := "registry." + parts[2] + "." + strings.ToLower(c.request.Method)
	serve := map[string]func(*registryCall) reply{
		"registry.tags.get": listRegistry, "registry.manifests.get": getManifest, "registry.manifests.put": putManifest,
		"registry.manifests.delete": deleteManifest, "registry.blobs.get": getBlob, "registry.blobs.head": getBlob,
		"registry.blobs.post": startBlob, "registry.blobs.patch": putBlob, "registry.blobs.put": putBlob,
	}[name]
	return name, func(body string) reply {
		if serve == nil {
			return errorReply(notFaked(name))
		}
		return serve(&registryCall{c, path.Join("registry", c.request.Host, parts[1]), parts[3], body})
	}
}

func registryError(status int, code string) reply {
	return jsonReply(status, encode(Object{"errors": []any{Object{"code": code, "message": code}}}))
}

func (c *call) signInToRegistry(string) reply {
	if _, token, _ := c.request.BasicAuth(); c.request.URL.Path == "/v2/token" && c.principalOf(token) != "" {
		return jsonReply(http.StatusOK, encode(Object{"token": token}))
	}
	answer := registryError(http.StatusUnauthorized, "UNAUTHORIZED")
	answer.header.Set("WWW-Authenticate", fmt.Sprintf(`Bearer realm="https://%s/v2/token",service="%[1]s"`, c.request.Host))
	return answer
}

func digestOf(content string) string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(content))) }

func (c *registryCall) field(at, name string) string {
	found, _ := c.get(at)
	return text(found, name)
}

func (c *registryCall) tagsOf(digest string) []any {
	tags := []any{}
	for _, at := range c.paths(c.image + "/tags") {
		if c.field(at, "digest") == digest {
			tags = append(tags, path.Base(at))
		}
	}
	return tags
}

func listRegistry(c *registryCall) reply {
	manifests, children := Object{}, []string{}
	for _, at := range c.paths(c.image + "/manifests") {
		manifests[path.Base(at)] = Object{"tag": c.tagsOf(path.Base(at)), "mediaType": c.field(at, "mediaType"), "timeCreatedMs": c.field(at, "created")}
	}
	for _, collection := range c.store.order {
		if below, ok := strings.CutPrefix(path.Dir(collection), c.image+"/"); ok {
			child, _, _ := strings.Cut(below, "/")
			children = append(children, child)
		}
	}
	slices.Sort(children)
	return jsonReply(http.StatusOK, encode(Object{"child": slices.Compact(children), "manifest": manifests, "tags": []any{}}))
}

func getManifest(c *registryCall) reply {
	digest := cmp.Or(c.field(c.image+"/tags/"+c.id, "digest"), c.id)
	manifest, err := c.get(c.image + "/manifests/" + digest)
	if err != nil || !strings.Contains(c.request.Header.Get("Accept"), text(manifest, "mediaType")) {
		return registryError(http.StatusNotFound, "MANIFEST_UNKNOWN")
	}
	answer := replyWith(http.StatusOK, text(manifest, "mediaType"), text(manifest, "content"))
	answer.header.Set("Docker-Content-Digest", digest)
	return answer
}

// partsOf are the paths of what a manifest refers to.
func (c *registryCall) partsOf(content string) (parts []string) {
	manifest, _ := decode(content)
	for _, blob := range append(children(manifest, "layers"), child(manifest, "config")) {
		if blob != nil {
			parts = append(parts, c.image+"/blobs/"+text(blob, "digest"))
		}
	}
	for _, inner := range children(manifest, "manifests") {
		parts = append(parts, c.image+"/manifests/"+text(inner, "digest"))
	}
	return parts
}

func putManifest(c *registryCall) reply {
	digest := digestOf(c.content)
	if slices.ContainsFunc(c.partsOf(c.content), func(at string) bool { return c.store.resources[at] == "" }) {
		return registryError(http.StatusBadRequest, "MANIFEST_BLOB_UNKNOWN")
	}
	if at := c.image + "/manifests/" + digest; c.store.resources[at] == "" {
		c.put(at, Object{"content": c.content, "mediaType": c.request.Header.Get("Content-Type"), "created": "1778076491000"})
	}
	if c.id != digest {
		c.put(c.image+"/tags/"+c.id, Object{"digest": digest})
	}
	return replyWith(http.StatusCreated, "text/plain", "")
}

func deleteManifest(c *registryCall) reply {
	at := c.image + "/tags/" + c.id
	if strings.HasPrefix(c.id, "sha256:") {
		at = c.image + "/manifests/" + c.id
	}
	if c.store.resources[at] == "" {
		return registryError(http.StatusNotFound, "MANIFEST_UNKNOWN")
	}
	inIndex := func(other string) bool { return slices.Contains(c.partsOf(c.field(other, "content")), at) }
	if len(c.tagsOf(c.id)) > 0 || slices.ContainsFunc(c.paths(c.image+"/manifests"), inIndex) {
		return registryError(http.StatusBadRequest, "GOOGLE_MANIFEST_DANGLING_TAG")
	}
	c.remove(at)
	return jsonReply(http.StatusAccepted, `{"errors":[]}`)
}

func getBlob(c *registryCall) reply {
	if content := c.field(c.image+"/blobs/"+c.id, "content"); content != "" {
		return replyWith(http.StatusOK, "application/octet-stream", content)
	}
	return registryError(http.StatusNotFound, "BLOB_UNKNOWN")
}

// startBlob links a blob from another image where it can, and otherwise offers an upload.
func startBlob(c *registryCall) reply {
	if c.content = c.field(path.Join("registry", c.request.Host, c.query.Get("from"), "blobs", c.query.Get("mount")), "content"); c.content != "" {
		c.put(c.image+"/blobs/"+digestOf(c.content), Object{"content": c.content})
		return replyWith(http.StatusCreated, "text/plain", "")
	}
	return c.goOnWithUpload()
}

func (c *registryCall) goOnWithUpload() reply {
	answer := replyWith(http.StatusAccepted, "text/plain", "")
	answer.header.Set("Location", "https://"+c.request.Host+c.request.URL.Path)
	return answer
}

// putBlob takes a blob in one piece, and then the word that it is whole.
func putBlob(c *registryCall) reply {
	if c.content != "" {
		c.put(c.image+"/blobs/"+digestOf(c.content), Object{"content": c.content})
	}
	if c.request.Method == http.MethodPatch {
		return c.goOnWithUpload()
	}
	return replyWith(http.StatusCreated, "text/plain", "")
}
