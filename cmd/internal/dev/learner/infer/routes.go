package infer

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
)

// mostRouteProbes bounds the search among the combinations of scope inputs.
const mostRouteProbes = 40

// learnRoutes adds and drops one scope input at a time, starting from the anchor, and keeps the lines that work.
func (s *study) learnRoutes() error {
	var scopes []row.Input
	for _, input := range s.inputs {
		if slices.Contains(s.scopes, input.Name) {
			input.Scope, input.Cases = true, nil
			scopes = append(scopes, input)
		}
	}
	s.row.Inputs = append(scopes, s.row.Inputs...)

	working, tried := []probe{s.anchor}, map[string]probe{s.when(s.anchor.given): s.anchor}
	for i := 0; i < len(working); i++ {
		for _, input := range scopes {
			set := s.complete(working[i].given.without(input.Name))
			if !working[i].given.has(input.Name) {
				set = s.with(working[i].given, input.Name)
			}
			if _, known := tried[s.when(set)]; known || len(tried) == mostRouteProbes {
				continue
			}
			p := s.try(set)
			if tried[s.when(set)] = p; p.err != nil && !working[i].given.has(input.Name) {
				p = s.insist(set)
			}
			if p.err == nil && s.usesAllScopes(p) && !slices.ContainsFunc(working, func(other probe) bool { return s.when(other.given) == s.when(p.given) }) {
				working = append(working, p)
			}
		}
	}
	// A property must be able to choose a route before one that has a default in its place.
	// And gcloud looks for a zone before a region.
	zonal := func(p probe) int { return strings.Count(p.request.path, "/zones/") }
	slices.SortStableFunc(working, func(a, b probe) int { return zonal(b) - zonal(a) })
	slices.SortStableFunc(working, func(a, b probe) int {
		return len(strings.Fields(s.when(b.given))) - len(strings.Fields(s.when(a.given)))
	})
	for _, p := range working {
		route, err := s.route(p)
		if err != nil && s.when(p.given) == s.when(s.anchor.given) {
			return err
		} else if err == nil {
			s.row.Routes = append(s.row.Routes, route)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(tried)) {
		if err := s.learnProperties(tried[key]); err != nil {
			return err
		}
	}
	s.row.Inputs = slices.DeleteFunc(s.row.Inputs, func(input row.Input) bool {
		unused := input.Scope && !slices.ContainsFunc(s.row.Routes, func(route row.Route) bool { return slices.Contains(route.When, input.Name) })
		if unused {
			s.leaveOut(input.Name, "it leads to no plain request")
		}
		return unused
	})
	return nil
}

func (s *study) when(set given) string {
	return strings.Join(slices.DeleteFunc(set.names(), func(name string) bool { return !slices.Contains(s.scopes, name) }), " ")
}

// usesAllScopes is false of a line on which gcloud ignores one scope for another.
func (s *study) usesAllScopes(p probe) bool {
	return !slices.ContainsFunc(strings.Fields(s.when(p.given)), func(name string) bool {
		return s.input(name).Kind != row.Switch && !p.request.targetHas(name) && !mentions(p.request.values, name)
	})
}

func (s *study) route(p probe) (row.Route, error) {
	route := row.Route{
		When: strings.Fields(s.when(p.given)), Method: p.request.method, Path: p.request.path,
		Deduplicated: p.request.method != "GET" && p.method.Parameters["requestId"] != nil,
	}
	if p.request.host != s.row.API.Host {
		route.Host = p.request.host
	}
	if p.request.base != s.row.API.Path || p.method.Document != s.anchor.method.Document || (route.Method == "GET") != (s.anchor.request.method == "GET") {
		return route, errors.New("it goes to another API")
	}
	regional := strings.HasSuffix(route.Host, "-"+s.row.API.Host) || strings.HasPrefix(route.Host, s.row.API.Host+".{") && strings.HasSuffix(route.Host, "}.rep")
	if route.Host != "" && !regional {
		return route, fmt.Errorf("the host %s is not plain", route.Host)
	}
	for _, name := range p.given.names() {
		if s.row.Input(name) == nil {
			return route, fmt.Errorf("it needs %s", name)
		}
	}
	fixed := maps.Clone(s.fixed)
	maps.Copy(fixed, s.news(p))
	maps.DeleteFunc(fixed, func(_, value string) bool { return value == "" })
	route.Settings = fixed.settings()
	return route, s.describeResult(&route, p)
}

// learnProperties sets the properties that gcloud looked up on a line. Each that shows in the request must stand in for a flag.
func (s *study) learnProperties(p probe) error {
	for _, property := range p.outcome.Properties {
		if strings.HasPrefix(property, "api_endpoint_overrides/") {
			continue
		}
		set := s.try(p.given.set(property, s.usualValue(property)))
		if set.err != nil && (p.err != nil || len(set.outcome.Requests) == 0) ||
			set.err == nil && p.err == nil && set.request.sameTarget(p.request) && maps.Equal(set.request.values, p.request.values) {
			continue
		}
		if set.err != nil || !s.standsIn(property, set) && p.err == nil {
			return fmt.Errorf("the property %s has no plain effect", property)
		}
	}
	return nil
}

func (s *study) standsIn(property string, p probe) bool {
	for i, input := range s.row.Inputs {
		if !input.Scope || input.Kind != row.Text || p.given.has(input.Name) || input.Property != "" && input.Property != property {
			continue
		}
		rename := strings.NewReplacer("{"+property+"}", "{"+input.Name+"}")
		when := s.when(p.given.set(input.Name, s.values[property]))
		if p.request.targetHas(property) && slices.ContainsFunc(s.row.Routes, func(route row.Route) bool {
			return strings.Join(route.When, " ") == when && route.Path == withoutPolicyVerb(rename.Replace(p.request.path), s.row.Action)
		}) {
			s.row.Inputs[i].Property = property
			return true
		}
	}
	return false
}
