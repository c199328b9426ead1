package opstest

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
)

// A function is stored as its own generation's API shows it. Only the second generation has the field environment.
func init() {
	mountAPI("cloudfunctions", "cloudfunctions/v2")
	mountAPI("cloudfunctions", "cloudfunctions/v1")
	for method, serve := range map[string]handler{
		"get": func(c *call) (Object, error) { return c.function(c.path) }, "list": listFunctions, "create": createFunction, "patch": patchFunction,
		"delete": deleteFunction, "generateUploadUrl": offerUpload, "call": callFunction,
	} {
		handlers["cloudfunctions.projects.locations.functions."+method] = serve
	}
	handlers["cloudfunctions.projects.locations.runtimes.list"] = func(c *call) (Object, error) {
		return c.filteredPage(c.paths("cloudfunctions/runtimes"), hasPart)
	}
	hostRoutes["function"] = func(c *call) (string, func(string) reply) { return "function.invoke", c.serveFunction }
}

const (
	functionUploads = "gcf-uploads"
	functionHost    = "functions-abc123-uc.a.run.app"
)

func (c *call) inFirstAPI() bool { return c.method.api.versionPath == "v1/" }

// function is a function as the asked API shows it.
func (c *call) function(at string) (Object, error) {
	function, err := c.get(at)
	switch isSecond := function["environment"] != nil; {
	case err != nil, isSecond != c.inFirstAPI():
		return function, err
	case isSecond:
		return nil, notFound(at)
	}
	shown := Object{
		"name": function["name"], "environment": "GEN_1", "state": function["status"], "labels": function["labels"],
		"buildConfig":   Object{"runtime": function["runtime"], "entryPoint": function["entryPoint"]},
		"serviceConfig": Object{"uri": child(function, "httpsTrigger")["url"], "environmentVariables": function["environmentVariables"]},
	}
	if trigger := child(function, "eventTrigger"); trigger != nil {
		shown["eventTrigger"] = Object{"eventType": trigger["eventType"], "pubsubTopic": trigger["resource"]}
	}
	dropZeroes(shown)
	return shown, nil
}

// dropZeroes does what a trip through protocol buffers does. A message that is empty stays, and a map does not.
func dropZeroes(object Object) {
	for key, value := range object {
		isMap := key == "labels" || strings.HasSuffix(key, "nvironmentVariables")
		if inner, ok := value.(Object); ok && !isMap {
			dropZeroes(inner)
		}
		for _, item := range children(object, key) {
			dropZeroes(item)
		}
		if spelled := encode(value); slices.Contains([]string{"null", `""`, "0", "false", "[]"}, spelled) || spelled == "{}" && (isMap || key == "eventTrigger") {
			delete(object, key)
		}
	}
}

func listFunctions(c *call) (Object, error) {
	var functions []Object
	for _, at := range c.matching(c.path) {
		function, err := c.function(at)
		if filter := c.query.Get("filter"); err == nil && (filter == "" || filter == fmt.Sprintf("environment=%q", function["environment"])) {
			functions = append(functions, function)
		}
	}
	answer, err := pageOfObjects(c, "functions", functions)
	if c.fault.Unreachable != "" {
		answer["unreachable"] = []any{c.fault.Unreachable}
	}
	return answer, err
}

func createFunction(c *call) (Object, error) {
	at := c.path + "/" + cmp.Or(c.query.Get("functionId"), path.Base(text(c.body, "name")))
	if c.store.resources[at] != "" {
		return nil, apiError{http.StatusConflict, "ALREADY_EXISTS", "Function " + nameOf(at) + " already exists."}
	}
	return c.deployFunction(at, c.body)
}

func patchFunction(c *call) (Object, error) {
	function, err := c.function(c.path)
	if err != nil {
		return nil, err
	}
	for field := range strings.SplitSeq(c.query.Get("updateMask"), ",") {
		if strings.HasPrefix(field, "source") { // the three are one choice
			maps.DeleteFunc(function, func(key string, _ any) bool { return strings.HasPrefix(key, "source") })
		}
		copyField(function, c.body, strings.Split(camelCase(field), "."))
	}
	return c.deployFunction(c.path, function)
}

// deployFunction takes one change at a time, and fills in what the server decides.
func (c *call) deployFunction(at string, function Object) (Object, error) {
	if c.deploying[at] {
		return nil, apiError{http.StatusConflict, "ABORTED", "unable to queue the operation"}
	}
	if err := c.checkFunctionSource(function); err != nil {
		return nil, err
	}
	dropZeroes(function)
	place := strings.Split(at, "/")
	address, service := fmt.Sprintf("https://%s-%s.cloudfunctions.net/%s", place[4], place[2], place[6]), ""
	if function["updateTime"] = updateTime; c.inFirstAPI() {
		if function["status"] = "ACTIVE"; function["httpsTrigger"] != nil {
			child(function, "httpsTrigger")["url"] = address
		}
	} else {
		service = runServiceOf(at)
		function = mergePatch(function, Object{
			"environment": "GEN_2", "state": "ACTIVE", "url": address, "serviceConfig": Object{"service": nameOf(service), "uri": "https://" + functionHost},
		})
	}
	if c.deploying == nil {
		c.deploying = map[string]bool{}
	}
	c.deploying[at] = true
	failed := c.fault.Operation != ""
	c.later(c.options.OperationTime, func() {
		if delete(c.deploying, at); failed {
			return
		}
		if c.put(at, function); service != "" && c.store.resources[service] == "" {
			c.put(service, Object{"metadata": Object{"name": path.Base(service)}})
		}
	})
	return c.conclude(at, function, func() {})
}

func runServiceOf(function string) string {
	return "run/" + nameOf(path.Dir(path.Dir(function))) + "/services/" + strings.ToLower(path.Base(function))
}

func (c *call) checkFunctionSource(function Object) error {
	source := child(child(function, "buildConfig"), "source")
	bucket, object := text(child(source, "storageSource"), "bucket"), text(child(source, "storageSource"), "object")
	if address := text(function, "sourceArchiveUrl") + text(function, "sourceUploadUrl"); address != "" {
		address, _, _ = strings.Cut(strings.NewReplacer("gs://", "", "https://storage.googleapis.com/", "").Replace(address), "?")
		bucket, object, _ = strings.Cut(address, "/")
	}
	if source["repoSource"] != nil || function["sourceRepository"] != nil {
		return nil
	}
	if _, err := c.findVersion(bucket, object, ""); err != nil {
		return invalid("The function's source cannot be read: %v", err)
	}
	return nil
}

func deleteFunction(c *call) (Object, error) {
	if _, err := c.function(c.path); err != nil {
		return nil, err
	}
	return c.conclude(c.path, Object{}, func() {
		c.removeTree(c.path)
		c.removeTree(runServiceOf(c.path))
	})
}

// offerUpload names the next free object, so that asking twice changes nothing.
func offerUpload(c *call) (Object, error) {
	b, err := c.bucket(functionUploads)
	if err != nil {
		return nil, err
	}
	object := fmt.Sprintf("upload%d.zip", len(b.objects))
	address := "https://storage.googleapis.com/" + functionUploads + "/" + object + "?Signature=signed"
	if c.inFirstAPI() {
		return Object{"uploadUrl": address + "&LengthRange=0,104857600"}, nil
	}
	return Object{"uploadUrl": address, "storageSource": Object{"bucket": functionUploads, "object": object}}, nil
}

// noteCall keeps each call in the state, so that a second one shows.
func (c *call) noteCall(fields Object) {
	c.put(fmt.Sprintf("cloudfunctions/calls/%d", len(c.paths("cloudfunctions/calls"))+1), fields)
}

func callFunction(c *call) (Object, error) {
	if _, err := c.function(c.path); err != nil {
		return nil, err
	}
	if c.noteCall(Object{"function": nameOf(c.path), "data": text(c.body, "data")}); c.fault.Operation != "" {
		return Object{"executionId": "e1", "error": c.fault.Operation}, nil
	}
	return Object{"executionId": "e1", "result": "Hello " + text(c.body, "data")}, nil
}

// serveFunction is the code of every function of the second generation. It wants an identity token, and greets what it is sent.
func (c *call) serveFunction(body string) reply {
	if c.principal != "" || strings.Count(c.request.Header.Get("Authorization"), ".") != 2 {
		return replyWith(http.StatusForbidden, "text/html", "<title>403 Forbidden</title>")
	}
	if object, err := decode(body); err == nil {
		body = encode(object)
	}
	fields := Object{"body": body}
	for name := range c.request.Header {
		if strings.HasPrefix(name, "Ce-") || name == "Content-Type" {
			fields[name] = c.request.Header.Get(name)
		}
	}
	if c.noteCall(fields); body == "" {
		return replyWith(http.StatusOK, "text/plain", "OK")
	}
	return replyWith(http.StatusOK, "text/plain", "Hello "+body+"\n")
}
