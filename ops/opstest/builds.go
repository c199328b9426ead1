package opstest

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
)

const (
	defaultLogs = "gs://1234.cloudbuild-logs.googleusercontent.com"
	startedAt   = "2026-05-06T14:08:12.000000Z"
	finishedAt  = "2026-05-06T14:09:47.250000Z"
)

func init() {
	mountAPI("cloudbuild", "cloudbuild/v1")
	const builds = "cloudbuild.projects.locations.builds."
	handlers[builds+"create"] = func(c *call) (Object, error) { return c.startBuild(c.path, c.body) }
	handlers[builds+"list"], handlers[builds+"cancel"] = listBuilds, cancelBuild
	handlers["cloudbuild.projects.locations.triggers.run"] = runTrigger
}

// startBuild queues a build, which logs its steps and succeeds. A fault's Operation is the status that it ends with instead.
func (c *call) startBuild(collection string, build Object) (Object, error) {
	if len(children(build, "steps")) == 0 {
		return nil, invalid("invalid build: no build steps are specified")
	}
	if stored := child(child(build, "source"), "storageSource"); stored != nil {
		if _, err := c.findVersion(text(stored, "bucket"), text(stored, "object"), text(stored, "generation")); err != nil {
			return nil, invalid("could not resolve source: %v", err)
		}
	}
	project := strings.Split(collection, "/")[2]
	id := fmt.Sprintf("b1d00000-0000-4000-8000-%012d", len(c.paths(collection))+1)
	at, outcome := collection+"/"+id, cmp.Or(c.fault.Operation, "SUCCESS")
	build = mergePatch(build, Object{
		"id": id, "projectId": project, "status": "QUEUED", "createTime": updateTime,
		"logUrl": "https://console.cloud.google.com/cloud-build/builds/" + id,
	})
	if slices.Contains([]string{"", "LEGACY", "GCS_ONLY"}, text(child(build, "options"), "logging")) {
		build["logsBucket"] = cmp.Or(text(build, "logsBucket"), defaultLogs)
	}
	c.put(at, build)
	c.later(0, func() { c.advanceBuild(at, "WORKING") })
	c.later(c.options.OperationTime, func() { c.advanceBuild(at, outcome) })
	return Object{
		"name":     "operations/build/" + project + "/" + base64.StdEncoding.EncodeToString([]byte(id)),
		"metadata": Object{"@type": "type.googleapis.com/google.devtools.cloudbuild.v1.BuildOperationMetadata", "build": build},
	}, nil
}

func isOngoing(build Object) bool {
	return slices.Contains([]string{"PENDING", "QUEUED", "WORKING"}, text(build, "status"))
}

func (s *Server) advanceBuild(at, status string) {
	s.edit(at, func(build Object) {
		if !isOngoing(build) {
			return
		}
		log := fmt.Sprintf("starting build %q\n\nBUILD\n", build["id"])
		if build["status"], build["startTime"] = status, startedAt; !isOngoing(build) {
			build["finishTime"] = finishedAt
			for i, step := range children(build, "steps") {
				log += fmt.Sprintf("Step #%d: ✓ %s\n", i, step["name"])
			}
			log += status + "\n"
		}
		if images, _ := build["images"].([]any); status == "SUCCESS" && len(images) > 0 {
			var pushed []any
			for _, image := range images {
				pushed = append(pushed, Object{"name": image})
			}
			build["results"] = Object{"images": pushed}
		}
		if status == "FAILURE" {
			build["failureInfo"] = Object{"type": "USER_BUILD_STEP", "detail": "Build step failure: step 0 exited with status 1"}
		}
		if folder := text(build, "logsBucket"); folder != "" {
			s.putStorage(fmt.Sprintf("%s/log-%s.txt", folder, build["id"]), Object{"content": log})
		}
	})
}

func cancelBuild(c *call) (Object, error) {
	build, err := c.get(c.path)
	if err != nil {
		return nil, err
	}
	if !isOngoing(build) {
		return nil, apiError{http.StatusBadRequest, "FAILED_PRECONDITION", "The build has already finished."}
	}
	c.advanceBuild(c.path, "CANCELLED")
	return c.get(c.path)
}

func listBuilds(c *call) (Object, error) {
	filter := strings.NewReplacer("build_id=", "id=", "trigger_id=", "buildTriggerId=", "tags=", "tags:").Replace(c.query.Get("filter"))
	paths, err := c.selected(c.matching(c.path), filter, hasPart)
	if err != nil {
		return nil, err
	}
	created := map[string]string{}
	for _, at := range paths {
		build, _ := c.get(at)
		created[at] = text(build, "createTime") + at
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Compare(created[b], created[a]) })
	return c.page(paths)
}

func runTrigger(c *call) (Object, error) {
	trigger, err := c.get(c.path)
	if err != nil {
		return nil, err
	}
	build, source := child(trigger, "build"), child(c.body, "source")
	if build["buildTriggerId"] = trigger["id"]; source != nil {
		build["source"] = Object{"repoSource": source}
	}
	return c.startBuild(path.Dir(path.Dir(c.path))+"/builds", build)
}
