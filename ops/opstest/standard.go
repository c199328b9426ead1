package opstest

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
)

// A mounted API is served below /NAME/, where NAME is gcloud's for it, and its resources are stored as NAME/projects/….
// With no handler of its own, each method does what its name says: get, list, create, patch, delete or a policy's.
var mounts = map[string][]*mount{}

// mountAPI serves the API whose discovery document is in that folder of google.golang.org/api, such as secretmanager/v1.
// The versions of one API share their resources.
func mountAPI(name, folder string) { mounts[name] = append(mounts[name], newMount(name, folder)) }

// mounted are the versions of the API of that name.
func mounted(name string) (apis []*api) {
	for _, version := range mounts[name] {
		if a, err := version.load(); err == nil {
			apis = append(apis, a)
		}
	}
	return apis
}

// aliases give the stored path for one that names a resource in another way, by the API's mount.
var aliases = map[string]func(s *Server, at string) string{}

const (
	createTime = "2025-03-04T13:06:07.890123Z"
	updateTime = "2026-05-06T14:08:11.123456Z"
)

var standardHandlers = map[string]handler{
	"get": func(c *call) (Object, error) { return c.get(c.path) }, "list": listStandard,
	"create": createStandard, "patch": patchStandard, "delete": deleteStandard,
	"getIamPolicy": getPolicy, "setIamPolicy": setPolicy,
}

// nameOf is the relative name of what is stored at a path.
func nameOf(at string) string {
	_, name, _ := strings.Cut(at, "/")
	return name
}

func listStandard(c *call) (Object, error) {
	if c.query.Get("orderBy") != "" {
		return nil, notFaked("an order for " + c.method.ID)
	}
	return c.filteredPage(c.matching(c.path), hasPart)
}

// matching are the paths in a collection, where a segment of - stands for any.
func (s *Server) matching(collection string) (paths []string) {
	for _, each := range s.store.order {
		if slices.EqualFunc(strings.Split(collection, "/"), strings.Split(each, "/"), func(want, have string) bool { return want == have || want == "-" }) {
			paths = append(paths, s.paths(each)...)
		}
	}
	return paths
}

// page answers a list with the stored resources that the request asks for.
func (c *call) page(paths []string) (Object, error) {
	answer := Object{}
	paths, err := onePage(c, answer, paths)
	properties := c.method.response().Properties
	for _, field := range slices.Sorted(maps.Keys(properties)) {
		if items := properties[field].Items; items != nil && items.Ref != "" && (field == path.Base(c.path) || properties[path.Base(c.path)] == nil) {
			setList(answer, field, c.raw(paths))
			break
		}
	}
	return answer, err
}

func createStandard(c *call) (Object, error) {
	id := path.Base(text(c.body, "name"))
	for name := range c.method.Parameters {
		if strings.HasSuffix(name, "Id") && name != "requestId" && c.query.Has(name) {
			id = c.query.Get(name)
		}
	}
	at := c.path + "/" + id
	if c.request.Method == http.MethodPut {
		at = c.path
	} else if id == "." || id == "" {
		return nil, required("id")
	}
	return c.create(at, c.body)
}

// create stores a new resource of the method's own type, and answers with it or with an operation.
func (c *call) create(at string, object Object) (Object, error) {
	if c.store.resources[at] != "" {
		return nil, apiError{http.StatusConflict, "ALREADY_EXISTS", fmt.Sprintf("Resource [%s] already exists.", nameOf(at))}
	}
	if c.method.api.resolve(c.method.Request).field("createTime") != nil {
		object["createTime"] = createTime
	}
	return c.conclude(at, object, func() { c.put(at, object) })
}

func patchStandard(c *call) (Object, error) {
	present, err := c.get(c.path)
	if err != nil {
		return nil, err
	}
	if etag := text(c.body, "etag"); etag != "" && etag != text(present, "etag") {
		return nil, aborted()
	}
	fields := slices.Collect(maps.Keys(c.body))
	if mask := c.query.Get("updateMask"); mask != "" && mask != "*" {
		fields = strings.Split(mask, ",")
	}
	for _, field := range fields {
		copyField(present, c.body, strings.Split(camelCase(field), "."))
	}
	if c.method.api.resolve(c.method.Request).field("updateTime") != nil {
		present["updateTime"] = updateTime
	}
	return c.conclude(c.path, present, func() { c.put(c.path, present) })
}

// copyField sets a field to what from has there, or clears it.
func copyField(to, from Object, field []string) {
	value, set := from[field[0]]
	switch {
	case len(field) > 1:
		inner := child(to, field[0])
		if inner == nil {
			inner = Object{}
		}
		copyField(inner, child(from, field[0]), field[1:])
		to[field[0]] = inner
	case set:
		to[field[0]] = value
	default:
		delete(to, field[0])
	}
}

func camelCase(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words[1:] {
		words[i+1] = strings.ToUpper(word[:min(len(word), 1)]) + word[min(len(word), 1):]
	}
	return strings.Join(words, "")
}

func deleteStandard(c *call) (Object, error) {
	doomed, err := c.get(c.path)
	if err != nil {
		return nil, err
	}
	if etag := c.query.Get("etag"); etag != "" && etag != text(doomed, "etag") {
		return nil, aborted()
	}
	return c.conclude(c.path, Object{}, func() { c.removeTree(c.path) })
}

// removeTree removes a resource with all that is below it.
func (s *Server) removeTree(at string) {
	for each := range s.store.resources {
		if each == at || strings.HasPrefix(each, at+"/") {
			s.remove(each)
		}
	}
}

// conclude applies a checked change to target. It answers with the result or, if the method does, with a running operation.
func (c *call) conclude(target string, result Object, change func()) (Object, error) {
	if c.method.response().field("done") == nil {
		change()
		return result, nil
	}
	at := c.operationPath(target)
	operation := Object{"name": nameOf(at), "metadata": Object{"@type": "type.googleapis.com/OperationMetadata", "target": nameOf(target)}}
	fault := c.fault
	if fault.Operation == "" {
		change()
	}
	if id := c.query.Get("requestId"); id != "" {
		c.started[id] = at
	}
	c.put(at, operation)
	c.later(c.options.OperationTime, func() {
		c.edit(at, func(operation Object) {
			if operation["done"] = true; fault.Operation != "" {
				operation["error"] = Object{"code": 9, "message": cmp.Or(fault.Message, fault.Operation)}
				return
			}
			response := Object{"@type": "type.googleapis.com/Result"}
			maps.Copy(response, result)
			operation["response"] = response
		})
	})
	return operation, nil
}

// operationPath is a new one in the nearest place above the target where the API has operations.
func (c *call) operationPath(target string) string {
	place := path.Dir(path.Dir(target))
	version, _, _ := strings.Cut(c.method.FlatPath, "/")
	for strings.Contains(place, "/") && c.route(http.MethodGet, "/"+c.method.api.mount+"/"+version+"/"+nameOf(place)+"/operations/x") == nil {
		place = path.Dir(place)
	}
	if !strings.Contains(place, "/") {
		place = c.method.api.mount
	}
	var at string
	for serial := 1; at == "" || c.store.resources[at] != ""; serial++ {
		at = fmt.Sprintf("%s/operations/operation-%08x-%d", place, crc32.ChecksumIEEE([]byte(c.method.ID+target)), serial)
	}
	return at
}

// completeStandard fills in a stored resource's name and etag, where its type has them.
func (s *Server) completeStandard(at string, object Object) {
	name, _, _ := strings.Cut(at, "/")
	var method *method
	for _, served := range mounted(name) {
		method = cmp.Or(method, s.route(http.MethodGet, "/"+name+"/"+served.ServicePath+served.versionPath+nameOf(at)))
	}
	if method == nil {
		return
	}
	if _, named := object["name"]; !named && method.response().field("name") != nil {
		object["name"] = nameOf(at)
	}
	if method.response().field("etag") != nil {
		delete(object, "etag")
		object["etag"] = fingerprint(object)
	}
}
