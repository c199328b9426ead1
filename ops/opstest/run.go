package opstest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
)

// An image whose name has this in it never becomes ready, and its executions fail.
const brokenImage = "broken"

func init() {
	mountAPI("run", "run/v1")
	mountAPI("run", "run/v2")
	for _, collection := range []string{"services", "revisions", "jobs", "executions"} {
		method := "run.namespaces." + collection + "."
		handlers[method+"get"] = func(c *call) (Object, error) { return c.get(c.knativePath()) }
		handlers[method+"list"] = listKnative
		handlers[method+"delete"] = deleteKnative
	}
	for _, method := range []string{"services.create", "services.replaceService", "jobs.create", "jobs.replaceJob"} {
		handlers["run.namespaces."+method] = writeKnative
	}
	handlers["run.projects.locations.services.list"] = listKnative
	handlers["run.namespaces.jobs.run"] = runJob
	handlers["run.projects.locations.services.testIamPermissions"] = func(c *call) (Object, error) { return c.body, nil }
	handlers["run.projects.locations.builds.submit"] = submitSource
	handlers["cloudbuild.projects.locations.operations.get"] = func(c *call) (Object, error) {
		build, err := c.get(strings.Replace(c.path, "/operations/", "/builds/", 1))
		return Object{"name": nameOf(c.path), "done": !isOngoing(build), "metadata": Object{"build": build}, "response": build}, err
	}
	handlers["cloudbuild.projects.locations.getDefaultServiceAccount"] = func(*call) (Object, error) {
		return Object{"serviceAccountEmail": "projects/" + Project + "/serviceAccounts/" + Machine}, nil
	}
}

// knativePath is where the store has what a Knative request names. The region is in the host.
func (c *call) knativePath() string {
	_, rest, namespaced := strings.Cut(c.path, "/namespaces/")
	if !namespaced {
		return c.path
	}
	project, rest, _ := strings.Cut(rest, "/")
	return path.Join("run/projects", project, "locations", cmp.Or(strings.TrimSuffix(strings.TrimSuffix(c.request.Host, regionalHost), "-"), "-"), rest)
}

// within is the object at a path of keys, which is made if it is missing.
func within(object Object, keys ...string) Object {
	for _, key := range keys {
		if child(object, key) == nil {
			object[key] = Object{}
		}
		object = child(object, key)
	}
	return object
}

func listKnative(c *call) (Object, error) {
	paths := c.matching(c.knativePath())
	if selector := c.query.Get("labelSelector"); selector != "" {
		key, wanted, _ := strings.Cut(strings.ReplaceAll(selector, " ", ""), "=")
		paths = slices.DeleteFunc(paths, func(at string) bool {
			item, _ := c.get(at)
			return text(within(item, "metadata", "labels"), key) != wanted
		})
	}
	slices.Reverse(paths) // the API promises no order
	answer := Object{"metadata": Object{}}
	setList(answer, "items", c.raw(paths))
	return answer, nil
}

func deleteKnative(c *call) (Object, error) {
	at := c.knativePath()
	if _, err := c.get(at); err != nil {
		return nil, err
	}
	c.removeTree(at)
	return Object{"status": "Success"}, nil
}

// pruned drops the empty objects, lists and strings, which the API does not keep.
func pruned(object Object) Object {
	for key, value := range object {
		switch value := value.(type) {
		case Object:
			if len(pruned(value)) == 0 {
				delete(object, key)
			}
		case string:
			if value == "" {
				delete(object, key)
			}
		case []any:
			for _, item := range children(object, key) {
				pruned(item)
			}
			if len(value) == 0 {
				delete(object, key)
			}
		}
	}
	return object
}

func generationOf(object Object) int64 {
	generation, _ := json.Number(fmt.Sprint(child(object, "metadata")["generation"])).Int64()
	return generation
}

func writeKnative(c *call) (Object, error) {
	at, object := c.knativePath(), pruned(c.body)
	metadata := within(object, "metadata")
	if c.request.Method == http.MethodPost {
		at += "/" + text(metadata, "name")
	}
	present, err := c.get(at)
	switch version := text(metadata, "resourceVersion"); {
	case c.request.Method == http.MethodPost && err == nil:
		return nil, apiError{http.StatusConflict, "ALREADY_EXISTS", "Resource '" + path.Base(at) + "' already exists."}
	case c.request.Method == http.MethodPut && err != nil:
		return nil, err
	case version != "" && version != text(child(present, "metadata"), "resourceVersion"):
		return nil, aborted()
	}
	group, _, _ := strings.Cut(text(object, "apiVersion"), "/")
	annotations := within(metadata, "annotations")
	annotations[group+"/creator"] = cmp.Or(text(child(child(present, "metadata"), "annotations"), group+"/creator"), c.principal)
	annotations[group+"/lastModifier"] = c.principal
	within(metadata, "labels")["cloud.googleapis.com/location"] = path.Base(path.Dir(path.Dir(at)))
	if object["kind"] == "Service" && object["spec"] != nil && child(object, "spec")["traffic"] == nil {
		child(object, "spec")["traffic"] = []any{Object{"latestRevision": true, "percent": 100}}
	}
	generation := generationOf(present)
	if encode(present["spec"]) != encode(object["spec"]) || encode(child(present, "metadata")["labels"]) != encode(metadata["labels"]) ||
		encode(child(present, "metadata")["annotations"]) != encode(annotations) {
		generation++
	}
	maps.Copy(metadata, Object{"generation": generation, "resourceVersion": fmt.Sprint("v", generation), "creationTimestamp": createTime})
	object["status"] = maps.Clone(child(present, "status"))
	revises := encode(child(present, "spec")["template"]) != encode(child(object, "spec")["template"])
	if c.query.Get("dryRun") == "all" {
		return pruned(object), nil
	}
	if c.put(at, pruned(object)); object["kind"] == "Service" && revises {
		c.addRevision(at, object, c.principal)
	}
	c.later(c.options.OperationTime, func() { c.edit(at, func(object Object) { c.reconcile(at, object) }) })
	return object, nil
}

func conditions(message string, kinds ...string) (all []any) {
	for _, kind := range kinds {
		condition := Object{"type": kind, "status": "True", "lastTransitionTime": updateTime}
		if message != "" {
			condition["status"], condition["message"] = "False", message
		}
		all = append(all, condition)
	}
	return all
}

func imageOf(pod Object) string {
	for _, container := range children(pod, "containers") {
		return text(container, "image")
	}
	return ""
}

func (s *Server) addRevision(at string, service Object, creator string) {
	template := child(child(service, "spec"), "template")
	name := cmp.Or(text(child(template, "metadata"), "name"), fmt.Sprintf("%s-%05d-abc", path.Base(at), generationOf(service)))
	image, failure := imageOf(child(template, "spec")), ""
	if strings.Contains(image, brokenImage) {
		failure = "Revision '" + name + "' is not ready: the container failed to start and listen on its port."
	}
	repository, _, _ := strings.Cut(image, ":")
	if !strings.Contains(image, "@") {
		image = fmt.Sprintf("%s@sha256:%064x", repository, len(image))
	}
	labels := Object{"serving.knative.dev/service": path.Base(at)}
	maps.Copy(labels, child(child(template, "metadata"), "labels"))
	s.put(path.Dir(path.Dir(at))+"/revisions/"+name, Object{
		"apiVersion": service["apiVersion"], "kind": "Revision", "spec": template["spec"],
		"metadata": Object{"name": name, "labels": labels, "creationTimestamp": updateTime, "annotations": Object{"serving.knative.dev/creator": creator}},
		"status":   Object{"imageDigest": image, "conditions": conditions(failure, "Ready", "Active")},
	})
	s.edit(at, func(service Object) { within(service, "status")["latestCreatedRevisionName"] = name })
}

// reconcile decides a service's or a job's conditions.
func (s *Server) reconcile(at string, object Object) {
	status := within(object, "status")
	if status["observedGeneration"] = generationOf(object); object["kind"] == "Job" {
		status["conditions"] = conditions("", "Ready")
		return
	}
	revisions, failure := path.Dir(path.Dir(at))+"/revisions/", ""
	latest, _ := s.get(revisions + text(status, "latestCreatedRevisionName"))
	for _, condition := range children(child(latest, "status"), "conditions") {
		failure = text(condition, "message")
	}
	if failure == "" {
		status["latestReadyRevisionName"] = status["latestCreatedRevisionName"]
	}
	host := path.Base(at) + "-abcdef-uc.a.run.app"
	var traffic []any
	for _, wanted := range children(child(object, "spec"), "traffic") {
		target := maps.Clone(wanted)
		if target["latestRevision"] == true {
			target["revisionName"] = status["latestReadyRevisionName"]
		} else if _, err := s.get(revisions + text(target, "revisionName")); err != nil {
			failure = cmp.Or(failure, "Revision '"+text(target, "revisionName")+"' does not exist or is deleted.")
		}
		if tag := text(target, "tag"); tag != "" {
			target["url"] = "https://" + tag + "---" + host
		}
		traffic = append(traffic, target)
	}
	if status["conditions"] = conditions(failure, "Ready", "ConfigurationsReady", "RoutesReady"); failure == "" {
		status["url"], status["address"], status["traffic"] = "https://"+host, Object{"url": "https://" + host}, traffic
	}
}

func runJob(c *call) (Object, error) {
	at := c.knativePath()
	job, err := c.get(at)
	if err != nil {
		return nil, err
	}
	count := len(c.paths(path.Dir(path.Dir(at))+"/executions")) + 1
	name, spec := fmt.Sprintf("%s-run%d", path.Base(at), count), within(job, "spec", "template", "spec")
	maps.Copy(within(job, "status"), Object{"executionCount": count, "latestCreatedExecution": Object{"name": name, "creationTimestamp": updateTime}})
	c.put(at, job)
	overrides := pruned(within(c.body, "overrides"))
	if overrides["taskCount"] != nil {
		spec["taskCount"] = overrides["taskCount"]
	}
	pod := within(spec, "template", "spec")
	if overrides["timeoutSeconds"] != nil {
		pod["timeoutSeconds"] = fmt.Sprint(overrides["timeoutSeconds"])
	}
	for _, override := range children(overrides, "containerOverrides") {
		container := children(pod, "containers")[0]
		if override["args"] != nil || override["clearArgs"] == true {
			container["args"] = override["args"]
		}
		setList(container, "env", append(children(container, "env"), children(override, "env")...))
	}
	execution := Object{"apiVersion": job["apiVersion"], "kind": "Execution", "spec": spec, "metadata": Object{
		"name": name, "namespace": child(job, "metadata")["namespace"], "generation": 1, "annotations": Object{"run.googleapis.com/creator": c.principal},
	}}
	at, failure := path.Dir(path.Dir(at))+"/executions/"+name, ""
	if strings.Contains(imageOf(pod), brokenImage) {
		failure = "Task " + name + "-task0 failed with exit code 1."
	}
	c.put(at, execution)
	c.later(c.options.OperationTime, func() {
		c.edit(at, func(execution Object) {
			execution["status"] = Object{"observedGeneration": 1, "conditions": append(conditions("", "ResourcesAvailable", "Started"), conditions(failure, "Completed")...)}
		})
	})
	return execution, nil
}

// submitSource has Cloud Build make an image of uploaded source.
func submitSource(c *call) (Object, error) {
	builder, image := "docker", text(c.body, "imageUri")
	if c.body["dockerBuild"] == nil {
		builder = "pack"
	}
	collection := "cloudbuild/" + nameOf(c.path)
	operation, err := c.startBuild(collection, Object{
		"steps": []any{Object{"name": builder}}, "source": Object{"storageSource": c.body["storageSource"]}, "images": []any{image}, "tags": c.body["tags"],
	})
	if err != nil {
		return nil, err
	}
	build := child(child(operation, "metadata"), "build")
	c.later(c.options.OperationTime, func() {
		c.edit(collection+"/"+text(build, "id"), func(build Object) {
			for _, pushed := range children(child(build, "results"), "images") {
				pushed["digest"] = fmt.Sprintf("sha256:%064x", len(image))
			}
		})
	})
	return Object{"buildOperation": operation}, nil
}
