package compute

import (
	"context"
	"fmt"
	"path"

	api "google.golang.org/api/compute/v1"

	"github.com/gcops/gcops/ops/resource"
)

// MemberQuery narrows a list of a group's instances. The zero value lists them all.
type MemberQuery struct {
	Pattern  string // an RE2 expression that the server matches against the whole field "instance"
	PageSize int    // the largest when 0
}

// Members lists the instances of a managed or unmanaged group.
func (c *Client) Members(ctx context.Context, group resource.Ref, query MemberQuery) resource.Stream {
	request := c.postedListing(group.In(InstanceGroups).Path("listInstances"), query.PageSize)
	if query.Pattern != "" {
		request.Query.Set("filter", "instance eq "+query.Pattern)
	}
	request.Body = api.InstanceGroupsListInstancesRequest{}
	return c.Items(ctx, "items", request)
}

// AddMembers puts instances into an unmanaged group.
func (c *Client) AddMembers(ctx context.Context, group resource.Ref, instances []resource.Ref) error {
	members, err := c.memberReferences(group, instances)
	if err != nil {
		return err
	}
	return c.Apply(ctx, Change{Target: group, Verb: "addInstances", Body: api.InstanceGroupsAddInstancesRequest{Instances: members}})
}

// RemoveMembers takes instances out of an unmanaged group, and leaves them running.
func (c *Client) RemoveMembers(ctx context.Context, group resource.Ref, instances []resource.Ref) error {
	members, err := c.memberReferences(group, instances)
	if err != nil {
		return err
	}
	return c.Apply(ctx, Change{Target: group, Verb: "removeInstances", Body: api.InstanceGroupsRemoveInstancesRequest{Instances: members}})
}

func (c *Client) memberReferences(group resource.Ref, instances []resource.Ref) ([]*api.InstanceReference, error) {
	var members []*api.InstanceReference
	for _, instance := range instances {
		if instance.Collection != Instances || instance.Location != group.Location {
			return nil, fmt.Errorf("%s is not an instance in the group's zone, %s", instance, group.Location.Name)
		}
		if path.Clean(instance.String()) != instance.String() {
			return nil, fmt.Errorf("%q is no name; check for an unset variable", instance.Name)
		}
		members = append(members, &api.InstanceReference{Instance: c.Link(instance)})
	}
	return members, nil
}
