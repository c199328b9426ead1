package opstest

import (
	"fmt"
	"net/http"
	"path"
	"strings"
)

func init() {
	mountAPI("artifactregistry", "artifactregistry/v1")
	const repositories = "artifactregistry.projects.locations.repositories."
	for method, serve := range map[string]handler{
		"dockerImages.list":     listDockerImages,
		"packages.versions.get": getImageVersion, "packages.versions.list": listImageVersions, "packages.versions.delete": deleteImageVersion,
		"packages.tags.list": listInPackage, "packages.tags.create": pointingAtVersion(createStandard), "packages.tags.patch": pointingAtVersion(patchStandard),
	} {
		handlers[repositories+method] = serve
	}
	mountAPI("containeranalysis", "containeranalysis/v1")
	handlers["containeranalysis.projects.occurrences.list"] = func(c *call) (Object, error) {
		paths, err := c.selected(c.matching(c.path), strings.ReplaceAll(c.query.Get("filter"), "resourceUrl", "resourceUri"), hasPart)
		if err != nil {
			return nil, err
		}
		return c.page(paths)
	}
}

func listInPackage(c *call) (Object, error) {
	if _, err := c.get(path.Dir(c.path)); err != nil {
		return nil, err
	}
	return c.filteredPage(c.paths(c.path), hasPart)
}

func (s *Server) tagsAt(version string) (tags []Object) {
	for _, at := range s.paths(path.Dir(path.Dir(version)) + "/tags") {
		if tag, _ := s.get(at); text(tag, "version") == nameOf(version) {
			tags = append(tags, tag)
		}
	}
	return tags
}

func (c *call) viewOfVersion(at string) (Object, error) {
	version, err := c.get(at)
	if err == nil && c.query.Get("view") == "FULL" {
		setList(version, "relatedTags", c.tagsAt(at))
	}
	return version, err
}

func getImageVersion(c *call) (Object, error) { return c.viewOfVersion(c.path) }

func listImageVersions(c *call) (Object, error) {
	if _, err := c.get(path.Dir(c.path)); err != nil {
		return nil, err
	}
	var versions []Object
	for _, at := range c.paths(c.path) {
		version, _ := c.viewOfVersion(at)
		versions = append(versions, version)
	}
	return pageOfObjects(c, "versions", versions)
}

func pageOfObjects(c *call, field string, all []Object) (Object, error) {
	answer := Object{}
	items, err := onePage(c, answer, all)
	setList(answer, field, items)
	return answer, err
}

func listDockerImages(c *call) (Object, error) {
	var images []Object
	repository := path.Dir(c.path)
	place := strings.Split(repository, "/")
	for _, at := range c.matching(repository + "/packages/-/versions") {
		version, _ := c.get(at)
		id := path.Base(path.Dir(path.Dir(at))) + "@" + path.Base(at)
		image := mergePatch(Object{"uploadTime": version["createTime"], "updateTime": version["updateTime"]}, child(version, "metadata"))
		image["name"] = nameOf(c.path) + "/" + id
		image["uri"] = fmt.Sprintf("%s-docker.pkg.dev/%s/%s/%s", place[4], strings.ReplaceAll(place[2], ":", "/"), place[6], strings.ReplaceAll(id, "%2F", "/"))
		var tags []string
		for _, tag := range c.tagsAt(at) {
			tags = append(tags, path.Base(text(tag, "name")))
		}
		setList(image, "tags", tags)
		images = append(images, image)
	}
	return pageOfObjects(c, "dockerImages", images)
}

func deleteImageVersion(c *call) (Object, error) {
	tags := c.tagsAt(c.path)
	if len(tags) > 0 && c.query.Get("force") != "true" {
		return nil, apiError{http.StatusBadRequest, "FAILED_PRECONDITION", "The version is tagged."}
	}
	if _, err := c.get(c.path); err != nil {
		return nil, err
	}
	return c.conclude(c.path, Object{}, func() {
		c.remove(c.path)
		for _, tag := range tags {
			c.remove("artifactregistry/" + text(tag, "name"))
		}
	})
}

func pointingAtVersion(serve handler) handler {
	return func(c *call) (Object, error) {
		if _, err := c.get("artifactregistry/" + text(c.body, "version")); err != nil {
			return nil, err
		}
		return serve(c)
	}
}
