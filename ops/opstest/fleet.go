package opstest

import (
	"encoding/json"
	"fmt"
	"path"
	"strings"
	"sync"
)

func init() {
	for _, version := range []string{"v1", "v1beta", "v2"} {
		mountAPI("gkehub", "gkehub/"+version)
	}
	mounts["connectgateway"] = []*mount{{sync.OnceValues(func() (*api, error) {
		a := &api{mount: "connectgateway", versionPath: "v1/", routes: map[routeKey][]*method{}}
		err := json.Unmarshal([]byte(gatewayDocument), a)
		a.index(a.section)
		return a, err
	})}}
	aliases["gkehub"], aliases["connectgateway"] = byProjectID, byProjectID
	handlers["gkehub.projects.locations.features.create"] = createFeature
	handlers["gkehub.projects.locations.features.delete"] = deleteFeature
	handlers["gkehub.projects.locations.memberships.features.patch"] = patchMembershipFeature
	handlers["connectgateway.projects.locations.memberships.generateCredentials"] = generateCredentials
	handlers["cloudresourcemanager.projects.testIamPermissions"] = func(c *call) (Object, error) { return c.body, nil }
}

// gatewayDocument describes the one method of an API that google.golang.org/api lacks, as gcloud's client has it.
const gatewayDocument = `{"name": "connectgateway", "parameters": {"alt": {}, "prettyPrint": {}}, "methods": {"generateCredentials": {
	"id": "connectgateway.projects.locations.memberships.generateCredentials", "httpMethod": "GET",
	"flatPath": "v1/projects/{project}/locations/{location}/memberships/{membership}:generateCredentials",
	"parameters": {"forceUseAgent": {"location": "query"}, "operatingSystem": {"location": "query"}},
	"response": {"type": "object"}}}}`

// createFeature needs the feature's API to be on. The ingress controller starts a moment after the operation ends.
func createFeature(c *call) (Object, error) {
	id := c.query.Get("featureId")
	needed := strings.NewReplacer("servicemesh", "meshconfig", "configmanagement", "anthosconfigmanagement").Replace(id) + ".googleapis.com"
	if usage, _ := c.get("serviceusage/projects/" + strings.Split(c.path, "/")[2] + "/services/" + needed); usage["state"] != "ENABLED" {
		return nil, failedPrecondition("The API %s is not enabled.", needed)
	}
	if member := text(descend(c.body, "spec.multiclusteringress"), "configMembership"); member != "" {
		if _, err := c.get("gkehub/" + member); err != nil {
			return nil, invalid("The config membership %s does not exist.", member)
		}
	}
	operation, err := createStandard(c)
	if err == nil && id == "multiclusteringress" {
		c.later(2*c.options.OperationTime, func() {
			c.edit(c.path+"/"+id, func(feature Object) { makePath(feature, "state.state")["code"] = "OK" })
		})
	}
	return operation, err
}

// deleteFeature finds that a feature is in use at state.state.description.
func deleteFeature(c *call) (Object, error) {
	feature, _ := c.get(c.path)
	if text(descend(feature, "state.state"), "description") == "In use" && !strings.EqualFold(c.query.Get("force"), "true") {
		return nil, failedPrecondition("The feature has resources that would be left behind.")
	}
	return deleteStandard(c)
}

func patchMembershipFeature(c *call) (Object, error) {
	if _, err := c.get(path.Dir(path.Dir(c.path))); err != nil {
		return nil, err
	}
	if _, err := c.get(c.path); err != nil && strings.EqualFold(c.query.Get("allowMissing"), "true") {
		return c.create(c.path, c.body)
	}
	return patchStandard(c)
}

func generateCredentials(c *call) (Object, error) {
	membership, err := c.get("gkehub/" + nameOf(c.path))
	if err != nil {
		return nil, err
	}
	parts := strings.Split(c.path, "/")
	project, _ := c.get(projectsPath + "/" + parts[2])
	host, collection := strings.TrimPrefix(parts[4]+"-connectgateway.googleapis.com", "global-"), "memberships"
	if descend(membership, "endpoint.gkeCluster") != nil {
		collection = "gkeMemberships"
	}
	server := fmt.Sprintf("https://%s/v1/projects/%s/locations/%s/%s/%s", host, project["projectNumber"], parts[4], collection, parts[6])
	kubeconfig := fmt.Sprintf(`apiVersion: v1
kind: Config
current-context: %[1]s
clusters: [{name: %[1]s, cluster: {server: "%[2]s"}}]
contexts: [{name: %[1]s, context: {cluster: %[1]s, user: %[1]s}}]
users: [{name: %[1]s, user: {exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: gke-gcloud-auth-plugin, provideClusterInfo: true}}}]
`, strings.Join([]string{"connectgateway", parts[2], parts[4], parts[6]}, "_"), server)
	return Object{"kubeconfig": encodeBytes([]byte(kubeconfig)), "endpoint": server}, nil
}
