package opstest

import (
	"fmt"
	"hash/crc32"
	"net/http"
	"path"
	"regexp"
	"strings"
)

const projectsPath = "cloudresourcemanager/projects"

func init() {
	for _, version := range []string{"v1", "v2", "v3"} {
		mountAPI("cloudresourcemanager", "cloudresourcemanager/"+version)
	}
	mountAPI("cloudbilling", "cloudbilling/v1")
	aliases["cloudresourcemanager"], aliases["cloudbilling"] = byProjectID, byProjectID
	handlers["cloudresourcemanager.projects.list"] = listProjects
	handlers["cloudresourcemanager.projects.create"] = createProject
	handlers["cloudresourcemanager.projects.update"] = updateProject
	handlers["cloudresourcemanager.projects.delete"] = moveProject("ACTIVE", "DELETE_REQUESTED")
	handlers["cloudresourcemanager.projects.undelete"] = moveProject("DELETE_REQUESTED", "ACTIVE")
	handlers["cloudresourcemanager.organizations.search"] = searchOrganizations
	handlers["cloudbilling.projects.getBillingInfo"] = standardHandlers["get"]
	handlers["cloudbilling.projects.updateBillingInfo"] = updateBillingInfo
}

// byProjectID replaces a project's number in a path.
func byProjectID(s *Server, at string) string {
	for _, each := range s.paths(projectsPath) {
		project, _ := s.get(each)
		if numbered := "/projects/" + text(project, "projectNumber") + "/"; strings.Contains(at+"/", numbered) {
			return path.Clean(strings.Replace(at+"/", numbered, "/projects/"+path.Base(each)+"/", 1))
		}
	}
	return at
}

func failedPrecondition(format string, args ...any) error {
	return apiError{http.StatusBadRequest, "FAILED_PRECONDITION", fmt.Sprintf(format, args...)}
}

func alreadyExists(name string) error {
	return apiError{http.StatusConflict, "ALREADY_EXISTS", fmt.Sprintf("Resource [%s] already exists.", name)}
}

// listProjects takes a colon as the method's description does: equality in any case, with a wildcard.
func listProjects(c *call) (Object, error) {
	filter := regexp.MustCompile(`(^|[ (])id\b`).ReplaceAllString(c.query.Get("filter"), "${1}projectId")
	paths, err := c.selected(c.paths(projectsPath), filter, isLike)
	if err != nil {
		return nil, err
	}
	return c.page(paths)
}

func createProject(c *call) (Object, error) {
	id := text(c.body, "projectId")
	c.body["projectNumber"], c.body["lifecycleState"] = fmt.Sprint(crc32.ChecksumIEEE([]byte(id))), "ACTIVE"
	return c.create(projectsPath+"/"+id, c.body)
}

func updateProject(c *call) (Object, error) {
	project, err := c.get(c.path)
	if err != nil {
		return nil, err
	}
	for _, field := range []string{"name", "labels", "parent"} {
		copyField(project, c.body, []string{field})
	}
	c.put(c.path, project)
	return project, nil
}

func moveProject(from, to string) handler {
	return func(c *call) (Object, error) {
		project, err := c.get(c.path)
		if err != nil {
			return nil, err
		}
		if project["lifecycleState"] != from {
			return nil, failedPrecondition("The project's state is not %s.", from)
		}
		project["lifecycleState"] = to
		c.put(c.path, project)
		return Object{}, nil
	}
}

func searchOrganizations(c *call) (Object, error) {
	paths, err := c.selected(c.paths("cloudresourcemanager/organizations"), strings.Replace(text(c.body, "filter"), "domain:", "displayName:", 1), isLike)
	answer := Object{}
	setList(answer, "organizations", c.raw(paths))
	return answer, err
}

func updateBillingInfo(c *call) (Object, error) {
	info, err := c.get(c.path)
	account := text(c.body, "billingAccountName")
	if err == nil && account != "" {
		_, err = c.get("cloudbilling/" + account)
	}
	if err != nil {
		return nil, err
	}
	info["billingAccountName"], info["billingEnabled"] = account, account != ""
	c.put(c.path, info)
	return info, nil
}
