// Package resourcemanager works with projects, the folders and organizations above them, and tags.
package resourcemanager

import (
	"context"
	"fmt"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// The API's versions, each for what gcloud asks of it.
var (
	Projects = &service.Service{Name: "cloudresourcemanager", Path: "v1"}
	Folders  = &service.Service{Name: "cloudresourcemanager", Path: "v2"}
	Tags     = &service.Service{Name: "cloudresourcemanager", Path: "v3", RegionalHost: "%s-cloudresourcemanager"}
)

// ProjectNumber looks up the number of a project. The client is one of Projects.
func ProjectNumber(ctx context.Context, client *service.Client, project string) (string, error) {
	found, err := client.Get(ctx, resource.Join("projects", project))
	return found.Text("projectNumber"), err
}

// OrganizationOf finds the one organization that owns a domain. The client is one of Projects.
func OrganizationOf(ctx context.Context, client *service.Client, domain string) (resource.Name, error) {
	search := client.Post("organizations", "search", resource.Empty.WithText("filter", "domain:"+domain))
	search.Effect = rest.Reads
	found, err := client.API.Do(ctx, search)
	if count := found.Get("organizations.#").Int(); err == nil && count != 1 {
		err = fmt.Errorf("%d organizations that this identity can see have the domain %q; name one by its number", count, domain)
	}
	return resource.Name(found.Text("organizations.0.name")), err
}
