package opstest

import (
	"net/url"
	"path"
	"strings"
)

const tagBindingsPath = "cloudresourcemanager/tagBindings"

func init() {
	handlers["cloudresourcemanager.tagValues.getNamespaced"] = func(c *call) (Object, error) { return c.tagValue(c.query.Get("name")) }
	handlers["cloudresourcemanager.tagBindings.create"] = createTagBinding
	handlers["cloudresourcemanager.tagBindings.list"] = listTagBindings
	handlers["cloudresourcemanager.effectiveTags.list"] = listEffectiveTags
}

// tagValue finds one by either of its names.
func (s *Server) tagValue(name string) (Object, error) {
	for _, at := range s.paths("cloudresourcemanager/tagValues") {
		if value, _ := s.get(at); value["name"] == name || value["namespacedName"] == name {
			return value, nil
		}
	}
	return nil, notFound(name)
}

func tagBindingPath(parent, value string) string {
	return tagBindingsPath + "/" + url.QueryEscape(parent) + "/tagValues/" + path.Base(value)
}

func createTagBinding(c *call) (Object, error) {
	value, err := c.tagValue(text(c.body, "tagValue") + text(c.body, "tagValueNamespacedName"))
	parent := text(c.body, "parent")
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(parent, "//") {
		return nil, invalid("The parent %s is not a full resource name.", parent)
	}
	at := tagBindingPath(parent, text(value, "name"))
	return c.create(at, Object{"name": nameOf(at), "parent": parent, "tagValue": value["name"], "tagValueNamespacedName": value["namespacedName"]})
}

func (c *call) tagBindings() []string {
	return c.paths(path.Dir(tagBindingPath(c.query.Get("parent"), "any")))
}

func listTagBindings(c *call) (Object, error) { return c.page(c.tagBindings()) }

func listEffectiveTags(c *call) (Object, error) {
	answer, tags := Object{}, []Object{}
	for _, at := range c.tagBindings() {
		binding, _ := c.get(at)
		tags = append(tags, Object{"tagValue": binding["tagValue"], "namespacedTagValue": binding["tagValueNamespacedName"]})
	}
	setList(answer, "effectiveTags", tags)
	return answer, nil
}
