package fleet

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// ErrAmbiguous is an id that memberships in several locations have.
var ErrAmbiguous = errors.New("several memberships have that id")

// Roll is all of a project's memberships.
type Roll []resource.Resource

// Roll reads the memberships of every location, and fails if one cannot be reached.
func (c Client) Roll(ctx context.Context, project string) (Roll, error) {
	return resource.Collect(c.Items(ctx, "resources", c.Listing(resource.Join("projects", project, "locations", "-", "memberships"), 0)))
}

// Live leaves out the memberships whose cluster is gone.
func (r Roll) Live() Roll {
	return slices.DeleteFunc(slices.Clone(r), func(membership resource.Resource) bool {
		return membership.Get("endpoint.gkeCluster.clusterMissing").Bool()
	})
}

// Find picks the one membership that has an id.
func (r Roll) Find(id string) (resource.Name, error) {
	var found []string
	for _, membership := range r {
		if name := membership.Text("name"); resource.Name(name).ID() == id {
			found = append(found, name)
		}
	}
	switch len(found) {
	case 0:
		return "", fmt.Errorf("the fleet has no membership %q; check the name and the project", id)
	case 1:
		return Memberships.Parse(found[0])
	default:
		return "", fmt.Errorf("%w: %s", ErrAmbiguous, strings.Join(found, ", "))
	}
}

// Clusters is the form of a GKE cluster's name in a membership.
const Clusters resource.Template = "projects/{project}/locations|zones|regions/{location}/clusters/{cluster}"

const (
	clusterHost = "//container.googleapis.com/"
	clusterLink = "endpoint.gkeCluster.resourceLink"
)

// RegionOf is where a cluster's membership belongs unless the user says otherwise.
func RegionOf(cluster resource.Name) string {
	words := strings.Split(cluster.In("locations"), "-")
	return strings.Join(words[:min(len(words), 2)], "-")
}

func checkCluster(membership resource.Resource, cluster resource.Name) error {
	if linked, _ := Clusters.Parse(membership.Text(clusterLink)); linked != cluster {
		return fmt.Errorf("%s stands for another cluster than %s, so it stays as it is; check both names", membership.Text("name"), cluster)
	}
	return nil
}

// Register makes a GKE cluster a member, or finds that it is one. It returns the membership.
func (c Client) Register(ctx context.Context, name, cluster resource.Name, workloadIdentity bool) (resource.Resource, error) {
	wanted := resource.Empty.WithText(clusterLink, clusterHost+string(cluster))
	issuer := "https:" + clusterHost + "v1/" + string(cluster)
	if workloadIdentity {
		wanted = wanted.WithText("authority.issuer", issuer)
	}
	ended, err := c.Apply(ctx, once(c.Write(http.MethodPost, name.Collection(), wanted).With("membershipId", name.ID())))
	if !isTaken(err) {
		return operation.Result(ended), err
	}
	present, err := c.Get(ctx, name)
	if err == nil {
		err = checkCluster(present, cluster)
	}
	if err != nil || !workloadIdentity || present.Text("authority.issuer") == issuer {
		return present, err
	}
	ended, err = c.Apply(ctx, once(c.Write(http.MethodPatch, name, wanted).With("updateMask", "authority")))
	return operation.Result(ended), err
}

// Remove deletes a membership, whichever cluster it stands for.
func (c Client) Remove(name resource.Name) service.Change {
	return once(c.Request(http.MethodDelete, name))
}

// Unregister deletes the first of the candidates that stands for the cluster. It returns "" if none of them exists,
// and fails if all that do are other clusters'.
func (c Client) Unregister(ctx context.Context, cluster resource.Name, candidates ...resource.Name) (resource.Name, error) {
	var mismatch error
	for _, name := range candidates {
		present, err := c.Get(ctx, name)
		if rest.IsStatus(err, http.StatusNotFound) {
			continue
		}
		if err != nil {
			return "", err
		}
		if mismatch = checkCluster(present, cluster); mismatch == nil {
			_, err = c.Apply(ctx, c.Remove(name))
			return name, err
		}
	}
	return "", mismatch
}
