package compute

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	api "google.golang.org/api/compute/v1"

	"github.com/gcops/gcops/ops/resource"
)

// Templates is the collection of instance templates, global or regional.
const Templates resource.Collection = "instanceTemplates"

// RolloutType says whether a group updates its instances of its own accord.
type RolloutType string

// Disruption is how much an update disturbs an instance.
type Disruption string

// Replacement says whether a replaced instance keeps its name.
type Replacement string

// The words of an update policy.
const (
	Proactive     RolloutType = "PROACTIVE"
	Opportunistic RolloutType = "OPPORTUNISTIC"

	ByRefresh Disruption = "REFRESH"
	ByRestart Disruption = "RESTART"
	ByReplace Disruption = "REPLACE"

	Substitute Replacement = "SUBSTITUTE"
	Recreate   Replacement = "RECREATE"
)

// RolloutPolicy is how a managed group updates its instances. A zero field keeps the group's own setting.
type RolloutPolicy struct {
	Type                     RolloutType
	MaxSurge, MaxUnavailable *Amount
	Least, Most              Disruption
	Replacement              Replacement
}

// Version is a template that a managed group runs.
type Version struct {
	Template resource.Ref
	Name     string
	Size     *Amount // nil takes the instances that the other version leaves
}

// SetInstanceTemplate makes one template the group's only version.
func (c *Client) SetInstanceTemplate(ctx context.Context, manager, template resource.Ref) error {
	return c.Apply(ctx, Change{Target: manager.In(Managers), Method: http.MethodPatch, Body: api.InstanceGroupManager{
		InstanceTemplate: c.Link(template), Versions: c.versionBodies([]Version{{Template: template}}),
	}})
}

// RollInstances restarts or replaces every instance, as policy.Least says, on the templates that the group has.
func (c *Client) RollInstances(ctx context.Context, manager resource.Ref, policy RolloutPolicy) error {
	// New version names are what starts the roll. They are chosen once, so that no repeat starts a second one.
	stamp := time.Now().UTC().Format("2006-01-02 15:04:05.000000-07:00")
	policy.Type = Proactive
	return c.rollOut(ctx, manager, policy, policy.Least == ByReplace, func(versions []Version) ([]Version, error) {
		for i := range versions {
			versions[i].Name = fmt.Sprint(i, "/", stamp)
		}
		return versions, nil
	})
}

// StartUpdate moves a group to a version, or to a version and a canary. A version without a name keeps the one
// that its template has, so that a rerun disturbs nothing. Only force lets three templates run at once.
func (c *Client) StartUpdate(ctx context.Context, manager resource.Ref, wanted []Version, policy RolloutPolicy, force bool) error {
	if len(wanted) == 2 && wanted[0].Template == wanted[1].Template {
		return errors.New("the canary needs another template than the main version")
	}
	return c.rollOut(ctx, manager, policy, true, func(present []Version) ([]Version, error) {
		versions, names := slices.Clone(wanted), map[resource.Ref]string{}
		for _, version := range present {
			names[version.Template] = version.Name
		}
		for i, version := range versions {
			versions[i].Name = cmp.Or(version.Name, names[version.Template])
			names[version.Template] = versions[i].Name
		}
		if len(names) > 2 && !force {
			return nil, fmt.Errorf("%s would run %d templates at once: %w", manager, len(names), ErrMidUpdate)
		}
		return versions, nil
	})
}

// rollOut rewrites a group's versions under its fingerprint, so that an update made meanwhile is not undone.
func (c *Client) rollOut(ctx context.Context, manager resource.Ref, policy RolloutPolicy, mayReplace bool,
	rewrite func(present []Version) ([]Version, error),
) error {
	manager = manager.In(Managers)
	return c.Edit(ctx, manager, "fingerprint", func(current resource.Resource, fingerprint string) (*Change, error) {
		versions, err := versionsOf(current)
		if err != nil {
			return nil, fmt.Errorf("the templates of %s: %w", manager, err)
		}
		if versions, err = rewrite(versions); err != nil {
			return nil, err
		}
		policy := policy
		if current.Get("status.stateful.hasStatefulConfig").Bool() {
			if policy.Replacement == Substitute || policy.MaxSurge != nil && policy.MaxSurge.Count > 0 {
				return nil, fmt.Errorf("%s: %w", manager, ErrStateful)
			}
			if policy.MaxSurge = cmp.Or(policy.MaxSurge, &Amount{}); mayReplace {
				policy.Replacement = Recreate
			}
		}
		return &Change{Target: manager, Method: http.MethodPatch, Body: api.InstanceGroupManager{
			Fingerprint: fingerprint, Versions: c.versionBodies(versions), UpdatePolicy: policy.body(),
		}}, nil
	})
}

func versionsOf(manager resource.Resource) ([]Version, error) {
	items := slices.Collect(manager.Items("versions"))
	if len(items) == 0 {
		template, err := resource.ParseURL(manager.Text("instanceTemplate"))
		return []Version{{Template: template}}, err
	}
	var versions []Version
	for _, item := range items {
		template, err := resource.ParseURL(item.Text("instanceTemplate"))
		if err != nil {
			return nil, err
		}
		versions = append(versions, Version{template, item.Text("name"), amountAt(item, "targetSize")})
	}
	return versions, nil
}

func (c *Client) versionBodies(versions []Version) (bodies []*api.InstanceGroupManagerVersion) {
	for _, version := range versions {
		bodies = append(bodies, &api.InstanceGroupManagerVersion{
			InstanceTemplate: c.Link(version.Template), Name: version.Name, TargetSize: version.Size.body(),
		})
	}
	return bodies
}

func (p RolloutPolicy) body() *api.InstanceGroupManagerUpdatePolicy {
	return &api.InstanceGroupManagerUpdatePolicy{
		Type: string(p.Type), MaxSurge: p.MaxSurge.body(), MaxUnavailable: p.MaxUnavailable.body(),
		MinimalAction: string(p.Least), MostDisruptiveAllowedAction: string(p.Most), ReplacementMethod: string(p.Replacement),
	}
}

// The reasons for which a rollout is refused.
var (
	ErrMidUpdate = errors.New("its present update must be finished or rolled back first")
	ErrStateful  = errors.New("the group is stateful, so its instances must keep their names")
)
