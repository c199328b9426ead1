package opstest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Every Compute collection can be read, listed and deleted from.
func init() {
	handlers["*.get"] = func(c *call) (Object, error) { return c.get(c.path) }
	handlers["*.list"] = list
	handlers["*.aggregatedList"] = aggregatedList
	handlers["*.delete"] = func(c *call) (Object, error) {
		doomed, err := c.get(c.path)
		if err != nil {
			return nil, err
		}
		if users, _ := doomed["users"].([]any); len(users) > 0 {
			message := fmt.Sprintf("The resource '%s' is already being used by '%s'", c.path, users[0])
			return nil, apiError{http.StatusBadRequest, "resourceInUseByAnotherResource", message}
		}
		return c.operation(c.path, func() { c.remove(c.path) })
	}
}

func list(c *call) (Object, error) {
	paths, err := c.filtered(c.paths(c.path))
	if err != nil {
		return nil, err
	}
	answer := c.listHead()
	paths, err = onePage(c, answer, paths)
	setList(answer, "items", c.raw(paths))
	return answer, err
}

func aggregatedList(c *call) (Object, error) {
	project, name := path.Dir(path.Dir(c.path))+"/", path.Base(c.path)
	scopeOf := func(collection string) string { return strings.TrimPrefix(path.Dir(collection), project) }
	var scopes, paths []string
	for _, collection := range c.store.order {
		if strings.HasPrefix(collection, project) && path.Base(collection) == name && !strings.HasPrefix(collection, project+"locations/") { // not GKE's
			if scopes = append(scopes, scopeOf(collection)); scopeOf(collection) != c.fault.Unreachable {
				paths = append(paths, c.paths(collection)...)
			}
		}
	}
	paths, err := c.filtered(paths)
	if err != nil {
		return nil, err
	}
	answer := c.listHead()
	if paths, err = onePage(c, answer, paths); err != nil {
		return nil, err
	}
	var items []string // built as text, because the order of scopes matters
	for _, scope := range scopes {
		content := Object{}
		setList(content, name, c.raw(slices.DeleteFunc(slices.Clone(paths), func(at string) bool { return scopeOf(path.Dir(at)) != scope })))
		if scope == c.fault.Unreachable {
			content["warning"] = scopeWarning(scope, "UNREACHABLE", "The scope '%s' is unreachable.")
			answer["unreachables"] = []any{scope}
		} else if len(content) == 0 {
			content["warning"] = scopeWarning(scope, "NO_RESULTS_ON_PAGE", "There are no results for scope '%s' on this page.")
		}
		items = append(items, encode(scope)+":"+encode(content))
	}
	answer["items"] = json.RawMessage("{" + strings.Join(items, ",") + "}")
	return answer, nil
}

func scopeWarning(scope, code, message string) Object {
	return Object{"code": code, "message": fmt.Sprintf(message, scope), "data": []any{Object{"key": "scope", "value": scope}}}
}

func (c *call) listHead() Object {
	return Object{"kind": c.method.response().Properties["kind"].Default, "id": c.path, "selfLink": linkBase + c.path}
}

func (c *call) raw(paths []string) (resources []json.RawMessage) {
	for _, at := range paths {
		resources = append(resources, json.RawMessage(c.store.resources[at]))
	}
	return resources
}

// onePage picks the items that the request asks for, and puts the next token into the answer.
func onePage[T any](c *call, answer Object, items []T) ([]T, error) {
	size, err := strconv.Atoi(cmp.Or(c.query.Get("maxResults"), "0"))
	if err != nil || size < 0 || size > 500 && c.method.api.Name == "compute" {
		return nil, invalid("Invalid value for field 'maxResults': '%s'. Must be from 0 to 500.", c.query.Get("maxResults"))
	}
	if asked, err := strconv.Atoi(c.query.Get("pageSize")); err == nil {
		size = min(max(asked, 0), 500)
	}
	var start, serial int
	if _, err := fmt.Sscanf(cmp.Or(c.query.Get("pageToken"), "0/0"), "%d/%d", &start, &serial); err != nil {
		return nil, invalid("Invalid value for field 'pageToken'.")
	}
	start = min(start, len(items))
	end := min(start+cmp.Or(size, 500), len(items))
	if c.fault.EmptyPage {
		end = start
	}
	if c.fault.Loop {
		answer["nextPageToken"] = c.query.Get("pageToken")
	} else if end < len(items) {
		answer["nextPageToken"] = fmt.Sprintf("%d/%d", end, serial+1)
	}
	return items[start:end], nil
}
