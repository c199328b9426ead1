package compute

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// Guest is an instance and its project, which together say how to log in to it.
type Guest struct {
	Ref               resource.Ref
	Instance, Project resource.Resource
}

// Guest reads both at once.
func (c *Client) Guest(ctx context.Context, instance resource.Ref) (Guest, error) {
	guest := Guest{Ref: instance}
	var project errgroup.Group
	project.Go(func() (err error) {
		guest.Project, err = c.Get(ctx, resource.Ref{Project: instance.Project})
		return err
	})
	found, err := c.Get(ctx, instance)
	err = cmp.Or(err, project.Wait())
	guest.Instance = found
	return guest, err
}

// Enabled tells whether a switch in the metadata is on. The instance's beats the project's.
func (g Guest) Enabled(key string) bool {
	return strings.EqualFold(cmp.Or(Metadata.read(g.Instance).Text(key), ProjectMetadata.read(g.Project).Text(key)), "true")
}

// UsesOSLogin tells whether the guest takes keys from accounts' profiles, and not from metadata.
func (g Guest) UsesOSLogin() bool {
	windows := slices.Contains(g.Instance.Texts("disks.0.guestOsFeatures.#.type"), "WINDOWS")
	return g.Enabled("enable-oslogin") && !windows
}

// InternalIP is the address of the first interface.
func (g Guest) InternalIP() string {
	return cmp.Or(g.Instance.Text("networkInterfaces.0.networkIP"), g.Instance.Text("networkInterfaces.0.ipv6Address"))
}

// ExternalIP is the first external address, or "".
func (g Guest) ExternalIP() string {
	for nic := range g.Instance.Items("networkInterfaces") {
		if address := cmp.Or(nic.Text("accessConfigs.0.natIP"), nic.Text("ipv6AccessConfigs.0.externalIpv6")); address != "" {
			return address
		}
	}
	return ""
}

// Booting tells whether the instance started so lately that it may not take logins yet.
func (g Guest) Booting() bool {
	started, _ := time.Parse(time.RFC3339, g.Instance.Text("lastStartTimestamp"))
	return time.Since(started) < 3*time.Minute || slices.Contains([]string{"PROVISIONING", "STAGING"}, g.Instance.Text("status"))
}

// Halted tells whether the instance is down, or on its way there.
func (g Guest) Halted() bool {
	return slices.Contains([]string{"STOPPING", "STOPPED", "TERMINATED", "SUSPENDING", "SUSPENDED"}, g.Instance.Text("status"))
}

// HostKeys are those that the guest has published, each as TYPE DATA. They are the guest's own words, and unchecked.
func (c *Client) HostKeys(ctx context.Context, guest Guest) (keys []string, err error) {
	if !guest.Enabled("enable-guest-attributes") {
		return nil, nil
	}
	attributes, err := c.API.Do(ctx, c.Request(http.MethodGet, guest.Ref.Path("getGuestAttributes")).With("queryPath", "hostkeys/"))
	if rest.IsStatus(err, http.StatusNotFound) {
		return nil, nil
	}
	for item := range attributes.Items("queryValue.items") {
		keys = append(keys, item.Text("key")+" "+item.Text("value"))
	}
	return keys, err
}

// RegionOf is the region that a zone is in. Any other location is itself.
func RegionOf(location resource.Location) resource.Location {
	if end := strings.LastIndex(location.Name, "-"); location.Scope == resource.Zonal && end > 0 {
		return resource.Region(location.Name[:end])
	}
	return location
}
