package iam

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gcops/gcops/ops/resource"
)

// Condition limits when a binding applies. The zero value is none.
type Condition struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	Expression  string `json:"expression,omitempty"`
}

// Grant is one member's role.
type Grant struct {
	Member, Role string
	Condition    *Condition // nil where the caller has not said, which will do only while the policy has no conditions
}

// The ways in which an edit does not fit a policy.
var (
	ErrConditionUnsaid = errors.New("the policy has bindings with conditions, so this one must name its condition or say that it has none")
	ErrNoSuchBinding   = errors.New("the policy has no such binding")
)

// Edit changes a policy's JSON, and keeps whatever it does not know. again says that an earlier attempt may have been made.
type Edit func(policy resource.Resource, again bool) (resource.Resource, error)

// Add grants a role.
func Add(grant Grant) Edit {
	return func(policy resource.Resource, again bool) (resource.Resource, error) {
		if err := grant.check(policy, again); err != nil {
			return "", err
		}
		bindings := slices.Collect(policy.Items("bindings"))
		if slices.ContainsFunc(bindings, func(binding resource.Resource) bool { return grant.fits(binding) && grant.isIn(binding) }) {
			return policy, nil
		}
		if i := slices.IndexFunc(bindings, grant.fits); i >= 0 {
			bindings[i] = bindings[i].WithText("members.-1", grant.Member)
			return withBindings(policy, bindings), nil
		}
		binding := resource.Empty.WithText("role", grant.Role).With("members", resource.Strings(grant.Member))
		if grant.condition() != (Condition{}) {
			condition, err := resource.From(grant.Condition)
			if err != nil {
				return "", err
			}
			binding = binding.With("condition", condition)
		}
		return withBindings(policy, append(bindings, binding)), nil
	}
}

// Remove takes a role away.
func Remove(grant Grant) Edit {
	return func(policy resource.Resource, again bool) (resource.Resource, error) {
		if err := grant.check(policy, again); err != nil {
			return "", err
		}
		return grant.remove(policy, again, grant.fits)
	}
}

// RemoveAll takes a role away under every condition.
func RemoveAll(grant Grant) Edit {
	return func(policy resource.Resource, again bool) (resource.Resource, error) {
		return grant.remove(policy, again, func(binding resource.Resource) bool { return binding.Text("role") == grant.Role })
	}
}

func (g Grant) remove(policy resource.Resource, again bool, fits func(binding resource.Resource) bool) (resource.Resource, error) {
	var kept []resource.Resource
	found := false
	for binding := range policy.Items("bindings") {
		if fits(binding) && g.isIn(binding) {
			found = true
			others := slices.DeleteFunc(binding.Texts("members"), func(member string) bool { return member == g.Member })
			binding = binding.With("members", resource.Strings(others...))
		}
		if binding.Get("members.0").Exists() {
			kept = append(kept, binding)
		}
	}
	switch {
	case found:
		return withBindings(policy, kept), nil
	case again:
		return policy, nil
	default:
		return "", fmt.Errorf("%w: %s for %s", ErrNoSuchBinding, g.Role, g.Member)
	}
}

// check judges only the policy as it first was, so that a parallel writer's condition fails nobody.
func (g Grant) check(policy resource.Resource, again bool) error {
	if g.Condition == nil && !again && policy.Get("bindings.#(condition)").Exists() {
		return ErrConditionUnsaid
	}
	return nil
}

func (g Grant) condition() Condition {
	if g.Condition == nil {
		return Condition{}
	}
	return *g.Condition
}

func (g Grant) fits(binding resource.Resource) bool {
	condition := Condition{binding.Text("condition.title"), binding.Text("condition.description"), binding.Text("condition.expression")}
	return binding.Text("role") == g.Role && condition == g.condition()
}

func (g Grant) isIn(binding resource.Resource) bool {
	return slices.Contains(binding.Texts("members"), g.Member)
}

func withBindings(policy resource.Resource, bindings []resource.Resource) resource.Resource {
	if len(bindings) == 0 {
		return policy.Without("bindings")
	}
	return policy.With("bindings", resource.List(bindings...))
}
