package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
)

const projectVariable = "project"

// route picks the route that a line's scope inputs choose, and completes them from a whole name and from properties.
func (l *learned) route(c *cli.Call, given values) (row.Route, values, error) {
	// gcloud does not see Terraform's variables. They must not move a line that works there to another route.
	for _, withProvider := range []bool{false, true} {
		property := func(name string) string {
			if name == "" || !withProvider && !shape.GcloudSees(c, config.Property(name)) {
				return ""
			}
			return c.Config.Get(config.Property(name))
		}
		for _, route := range l.Routes {
			if filled, fits := l.fit(route, given, property); fits {
				return route, filled, nil
			}
		}
	}
	return row.Route{}, nil, l.noRoute(given)
}

func (l *learned) fit(route row.Route, given values, property func(string) string) (filled values, fits bool) {
	filled, named := maps.Clone(given), false
	for _, name := range route.When {
		if input := l.Input(name); filled[name].items == nil && input.Kind != row.Switch {
			if text := property(input.Property); text != "" {
				filled[name] = single(text)
			}
		}
	}
	// From the end of the path, so that a whole name beats the flags for its project and location.
	for _, name := range slices.Backward(resource.Template(pathOf(route)).Variables()) {
		input, text := l.Input(name), filled[name].text()
		if input == nil || !resource.IsURL(text) {
			continue
		}
		form := resource.Template(pathOf(route)).Through(name)
		ids, matches := form.Match(text)
		if !matches || !input.Names {
			return nil, false
		}
		for i, variable := range form.Variables() {
			filled[variable] = single(ids[i])
		}
		named = true
		break
	}
	for _, input := range l.Inputs {
		_, has := filled[input.Name]
		switch wanted := slices.Contains(route.When, input.Name); {
		case !input.Scope, has == wanted:
		case named && (input.Kind == row.Switch || has && l.isPlace(input.Name)): // the name has said where
		default:
			return nil, false
		}
	}
	return filled, true
}

// isPlace tells whether an input comes before another in some path, as a zone or a folder does.
func (l *learned) isPlace(name string) bool {
	return slices.ContainsFunc(l.Routes, func(route row.Route) bool {
		_, after, _ := strings.Cut(route.Path, "{"+name+"}")
		return strings.Contains(after, "{")
	})
}

// pathOf is a route's path without its custom verb.
func pathOf(route row.Route) string {
	path, _ := splitVerb(route.Path)
	return path
}

func splitVerb(template string) (path, verb string) {
	if i := strings.LastIndex(template, ":"); i >= 0 && !strings.ContainsAny(template[i:], "{/") {
		return template[:i], template[i+1:]
	}
	return template, ""
}

func (l *learned) noRoute(given values) error {
	var ways []string
	for _, route := range l.Routes {
		for _, name := range route.When {
			if text := given[name].text(); resource.IsURL(text) && strings.Contains(route.Path, "{"+name+"}") {
				if !l.Input(name).Names {
					return cli.Unsupportedf("%s takes only an id here, and %q has a slash", spell("", name), text)
				}
				ways = append(ways, resource.Template(pathOf(route)).Through(name).String())
			}
		}
	}
	if len(ways) > 0 {
		return fmt.Errorf("a name with slashes must have the form %s", strings.Join(slices.Compact(ways), " or "))
	}
	for _, route := range l.Routes {
		flags := slices.DeleteFunc(slices.Clone(route.When), func(name string) bool { return l.Input(name).IsArgument() })
		ways = append(ways, cmp.Or(spell(" and ", flags...), "none of these"))
	}
	return fmt.Errorf("%w; give %s", shape.ErrUnplaced, strings.Join(slices.Compact(ways), ", or "))
}
