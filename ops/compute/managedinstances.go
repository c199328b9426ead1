package compute

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	api "google.golang.org/api/compute/v1"

	"github.com/gcops/gcops/ops/resource"
)

// mostInstancesPerRequest is the API's limit.
const mostInstancesPerRequest = 1000

// ManagedInstances lists a managed group's instances, with what the group is doing to each.
// A pageSize of 0 is the largest.
func (c *Client) ManagedInstances(ctx context.Context, manager resource.Ref, pageSize int) resource.Stream {
	request := c.postedListing(manager.In(Managers).Path("listManagedInstances"), pageSize)
	return c.Items(ctx, "managedInstances", request)
}

// ManagerErrors lists what went wrong in a managed group's work on its instances. A pageSize of 0 is the largest.
func (c *Client) ManagerErrors(ctx context.Context, manager resource.Ref, pageSize int) resource.Stream {
	return c.Items(ctx, "items", c.Listing(manager.In(Managers).Path("listErrors"), min(pageSize, maxPageSize)))
}

// InstanceAction is something that a managed group does to chosen instances.
type InstanceAction string

// The actions. Deleting and abandoning shrink the group.
const (
	RecreateInstances InstanceAction = "recreateInstances"
	DeleteInstances   InstanceAction = "deleteInstances"
	AbandonInstances  InstanceAction = "abandonInstances"
)

// InstanceOrder asks a managed group to act on some of its instances.
type InstanceOrder struct {
	Action      InstanceAction
	Instances   []string // names or URLs
	Shutdown    Shutdown // not for AbandonInstances
	SkipInvalid bool     // passes over non-members and those already leaving; only for DeleteInstances
}

// OrderStatus is how an order went for one instance.
type OrderStatus string

// The statuses, spelled as gcloud prints them.
const (
	OrderAccepted OrderStatus = "SUCCESS"
	OrderFailed   OrderStatus = "FAIL"
	OrderSkipped  OrderStatus = "SKIPPED"
	NotAMember    OrderStatus = "MEMBER_NOT_FOUND"
)

// InstanceOutcome is one instance's part of an order.
type InstanceOutcome struct {
	Name       string
	Link       string // empty for NotAMember
	Status     OrderStatus
	SkipReason string
}

// OrderInstances returns once the group has scheduled the action. Where a request fails,
// the outcomes come with the error and say which instances it held.
func (c *Client) OrderInstances(ctx context.Context, manager resource.Ref, order InstanceOrder) ([]InstanceOutcome, error) {
	manager = manager.In(Managers)
	links, err := c.instanceLinks(ctx, manager, order)
	if err != nil {
		return nil, err
	}
	var (
		members             []string
		outcomes, strangers []InstanceOutcome
		failures            []error
	)
	for i, link := range links {
		if link == "" {
			strangers = append(strangers, InstanceOutcome{Name: lastSegment(order.Instances[i]), Status: NotAMember})
		} else {
			members = append(members, link)
		}
	}
	for batch := range slices.Chunk(members, mostInstancesPerRequest) {
		// The other actions take the same body, less the field that they never set.
		body := api.InstanceGroupManagersDeleteInstancesRequest{Instances: batch, SkipInstancesOnValidationError: order.SkipInvalid}
		operation, err := c.Finish(ctx, Change{Target: manager, Verb: string(order.Action), Query: order.Shutdown.query(), Body: body})
		failures = append(failures, err)
		skipped := skipReasons(operation)
		for _, link := range batch {
			outcome := InstanceOutcome{Name: lastSegment(link), Link: link, Status: OrderAccepted}
			if reason, found := skipped[outcome.Name]; found {
				outcome.Status, outcome.SkipReason = OrderSkipped, reason
			} else if err != nil {
				outcome.Status = OrderFailed
			}
			outcomes = append(outcomes, outcome)
		}
	}
	return append(outcomes, strangers...), errors.Join(failures...)
}

// instanceLinks gives each ordered instance's URL, or "" where a regional group has no such member.
func (c *Client) instanceLinks(ctx context.Context, manager resource.Ref, order InstanceOrder) ([]string, error) {
	linkOf := func(name string) (string, error) {
		return c.Link(resource.Ref{Project: manager.Project, Location: manager.Location, Collection: Instances, Name: url.PathEscape(name)}), nil
	}
	if manager.Location.Scope == resource.Regional { // only the group knows each member's zone
		members := map[string]string{}
		for member, err := range c.ManagedInstances(ctx, manager, 0) {
			if err != nil {
				return nil, err
			}
			if link := member.Text("instance"); link != "" {
				members[lastSegment(link)] = link
			} else {
				members[member.Text("name")] = ""
			}
		}
		linkOf = func(name string) (string, error) {
			if link, isMember := members[name]; link != "" || !isMember || order.SkipInvalid {
				return link, nil
			}
			return "", fmt.Errorf("instance %s of %s has no zone yet, so nothing was changed; try again once it has one", name, manager)
		}
	}
	var links []string
	for _, given := range order.Instances {
		name := lastSegment(given)
		if name == "" || name == "." || name == ".." {
			return nil, fmt.Errorf("%q names no instance; check for an unset variable", given)
		}
		link, err := linkOf(name)
		if err != nil {
			return nil, err
		}
		if link != "" && pointsElsewhere(given, link) {
			return nil, fmt.Errorf("%s is not in %s, whose instance of that name would be %s; nothing was changed", given, manager, link)
		}
		links = append(links, link)
	}
	return links, nil
}

// pointsElsewhere tells whether a whole or partial URL names another zone or project than the link.
// A project's number cannot be told from its ID without a request, so it matches any.
func pointsElsewhere(given, link string) bool {
	after := func(segment, text string) string {
		_, rest, _ := strings.Cut("/"+text, "/"+segment+"/")
		name, _, _ := strings.Cut(rest, "/")
		return name
	}
	return slices.ContainsFunc([]string{"zones", "projects"}, func(segment string) bool {
		a, b := after(segment, given), after(segment, link)
		return a != b && strings.Trim(a, "0123456789") != "" && strings.Trim(b, "0123456789") != ""
	})
}

// skipReasons reads an operation's validation warnings, by instance name.
func skipReasons(operation resource.Resource) map[string]string {
	reasons := map[string]string{}
	for warning := range operation.Items("warnings") {
		instance := warning.Text(`data.#(key=="instance").value`)
		if warning.Text("code") == "NOT_CRITICAL_ERROR" && instance != "" && warning.Get(`data.#(key%"validation_*")`).Exists() {
			reasons[lastSegment(instance)] = warning.Text("message")
		}
	}
	return reasons
}
