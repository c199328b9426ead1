package opstest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Every Compute collection can be inserted into, patched and updated.
func init() {
	handlers["*.insert"] = inserting(func(*call, string, Object) error { return nil })
	handlers["*.patch"] = changing(func(c *call, resource Object) error { return c.rewrite(resource, false) })
	handlers["*.update"] = changing(func(c *call, resource Object) error { return c.rewrite(resource, true) })
}

// inserting serves a method that makes a resource of its body, once prepare has checked and completed that.
func inserting(prepare func(c *call, at string, resource Object) error) handler {
	return func(c *call) (Object, error) {
		at := c.path + "/" + text(c.body, "name")
		if err := c.checkVacant(at); err != nil {
			return nil, err
		}
		if err := prepare(c, at, normalized(c.body)); err != nil {
			return nil, err
		}
		return c.operation(at, func() { c.put(at, c.body) })
	}
}

func (c *call) checkVacant(at string) error {
	if name := path.Base(at); !validName.MatchString(name) {
		return invalid("Invalid value for field 'resource.name': '%s'.", name)
	}
	if c.store.resources[at] != "" {
		return apiError{http.StatusConflict, "alreadyExists", fmt.Sprintf("The resource '%s' already exists", at)}
	}
	return nil
}

// changing serves a method that edits the resource at its path.
func changing(edit func(c *call, resource Object) error) handler {
	return func(c *call) (Object, error) {
		resource, err := c.get(c.path)
		if err == nil {
			err = edit(c, resource)
		}
		if err != nil {
			return nil, err
		}
		return c.operation(c.path, func() { c.put(c.path, normalized(resource)) })
	}
}

// copying serves a method that sets one field of a resource to one of its body.
func copying(from, to string) handler {
	return changing(func(c *call, resource Object) error {
		mergePatch(resource, Object{to: c.body[from]})
		return nil
	})
}

// rewrite merges the body into a resource, or puts it in its place. A fingerprint is checked if the request has one.
func (c *call) rewrite(resource Object, whole bool) error {
	if sent, ok := c.body["fingerprint"]; ok && sent != resource["fingerprint"] {
		return conditionNotMet("Invalid fingerprint.")
	}
	if whole {
		clear(resource)
	}
	mergePatch(resource, c.body)
	return checkDistinct(resource)
}

// checkDistinct rejects a list that has two members of one name.
func checkDistinct(resource Object) error {
	for list, key := range map[string]string{"backends": "group", "interfaces": "name", "bgpPeers": "name", "peerings": "name", "secondaryIpRanges": "rangeName"} {
		var seen []string
		for _, member := range children(resource, list) {
			name := relative(text(member, key))
			if slices.Contains(seen, name) {
				return invalid("Invalid value for field 'resource.%s': '%s'. Duplicates are not allowed.", list, name)
			}
			seen = append(seen, name)
		}
	}
	return nil
}

var computeLink = regexp.MustCompile(`^(https?://[^/]+/compute/v1/)?projects/[^/]+/(global|regions|zones)/`)

// normalized changes an object in place into what the API stores: whole links, numbers in one spelling, and no empty list or null.
func normalized(object Object) Object {
	for key, value := range object {
		if list, isList := value.([]any); value == nil || isList && len(list) == 0 {
			delete(object, key)
		} else if key != "value" && key != "description" {
			object[key] = normalizedValue(value)
		}
	}
	return object
}

func normalizedValue(value any) any {
	switch value := value.(type) {
	case Object:
		normalized(value)
	case []any:
		for i, item := range value {
			value[i] = normalizedValue(item)
		}
	case json.Number:
		return json.Number(strings.TrimSuffix(string(value), ".0"))
	case string:
		if computeLink.MatchString(value) {
			return linkBase + relative(value)
		}
	}
	return value
}

// memberNamed finds the object of a list whose key has a value.
func memberNamed(object Object, list, key, value string) (Object, error) {
	for _, member := range children(object, list) {
		if fmt.Sprint(member[key]) == value {
			return member, nil
		}
	}
	return nil, invalid("The resource has no member of '%s' whose %s is '%s'.", list, key, value)
}

// dropMember removes what memberNamed finds.
func dropMember(object Object, list, key, value string) error {
	_, err := memberNamed(object, list, key, value)
	setList(object, list, slices.DeleteFunc(children(object, list), func(member Object) bool { return fmt.Sprint(member[key]) == value }))
	return err
}
