package opstest

import (
	"cmp"
	"fmt"
	"path"
)

// Vertex AI, Dataflow and Datastore. What a request asks for is stored, so that recordings hold it.
func init() {
	mountAPI("aiplatform", "aiplatform/v1")
	mountAPI("aiplatform", "aiplatform/v1beta1") // where gcloud looks at operations
	mountAPI("dataflow", "dataflow/v1b3")
	mountAPI("datastore", "datastore/v1")
	mountAPI("tpu", "tpu/v2")

	const ai = "aiplatform.projects.locations."
	handlers[ai+"endpoints.create"] = func(c *call) (Object, error) { return c.addNumbered(c.query.Get("endpointId"), c.body) }
	handlers[ai+"models.upload"] = func(c *call) (Object, error) { return c.addNumbered(text(c.body, "modelId"), c.body) }
	handlers[ai+"endpoints.deployModel"] = func(c *call) (Object, error) {
		endpoint, err := c.get(c.path)
		if err != nil {
			return nil, err
		}
		setList(endpoint, "deployedModels", append(children(endpoint, "deployedModels"), child(c.body, "deployedModel")))
		endpoint["trafficSplit"] = c.body["trafficSplit"]
		return c.conclude(c.path, Object{"deployedModel": c.body["deployedModel"]}, func() { c.put(c.path, endpoint) })
	}
	handlers["dataflow.projects.locations.templates.create"] = func(c *call) (Object, error) {
		jobs := path.Dir(c.path) + "/jobs"
		id := fmt.Sprint("job-", len(c.paths(jobs))+1)
		c.put(jobs+"/"+id, c.body)
		return Object{"id": id, "name": c.body["jobName"], "projectId": Project, "location": c.body["location"], "createTime": updateTime}, nil
	}
	handlers["datastore.projects.import"] = func(c *call) (Object, error) {
		at := fmt.Sprint(c.path, "/imports/", len(c.paths(c.path+"/imports"))+1)
		return c.conclude(at, Object{}, func() { c.put(at, c.body) })
	}
}

// addNumbered stores a resource under an id, or else under the next number.
func (c *call) addNumbered(id string, object Object) (Object, error) {
	at := c.path + "/" + cmp.Or(id, fmt.Sprint(100+len(c.paths(c.path))))
	return c.conclude(at, Object{"name": nameOf(at)}, func() { c.put(at, object) })
}
