package verify

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/ops/resource"
)

func pathOf(route row.Route) resource.Template {
	path, _, _ := strings.Cut(route.Path, ":")
	return resource.Template(path)
}

// subject is the last input in a route's path, or "".
func subject(route row.Route) string {
	variables := pathOf(route).Variables()
	if len(variables) == 0 {
		return ""
	}
	return variables[len(variables)-1]
}

// nameOf is the form of the relative names that end in an input, in the path or in a setting, or "".
func nameOf(route row.Route, input row.Input) resource.Template {
	forms := []string{string(pathOf(route))}
	if !input.Scope {
		forms = nil
		for _, setting := range slices.Concat(input.Settings, route.Settings) {
			for _, item := range gjson.Parse(setting.Value).Array() {
				forms = append(forms, item.Str[strings.Index(item.Str, "/projects/")+1:])
			}
		}
	}
	for _, form := range forms {
		if strings.Contains(form, "/{"+input.Name+"}") && slices.Contains(resource.Template(form).Variables(), input.Name) {
			return resource.Template(form).Through(input.Name)
		}
	}
	return ""
}

// borrows tells whether an input's settings hold a variable of a route's path.
func borrows(input row.Input, route row.Route) bool {
	return slices.ContainsFunc(input.AllSettings(), func(setting row.Setting) bool {
		return slices.ContainsFunc(pathOf(route).Variables(), func(name string) bool { return strings.Contains(setting.Value, "{"+name+"}") })
	})
}

// optional lists the inputs that a line may or may not have.
func optional(r *row.Row) (names []string) {
	for _, input := range r.Inputs {
		if !input.Scope && !input.Required {
			names = append(names, input.Name)
		}
	}
	return names
}

// emptiable lists the inputs whose kind has an empty value or a zero.
func emptiable(r *row.Row) (names []string) {
	for _, input := range r.Inputs {
		if !input.Scope && len(input.Cases) == 0 && input.Kind != row.File && (!input.Required || input.Kind != row.Text) {
			names = append(names, input.Name)
		}
	}
	return names
}

func zeroOf(input row.Input) string {
	if slices.Contains([]row.Kind{row.Text, row.Texts, row.Map}, input.Kind) {
		return ""
	}
	return "0"
}

// drop takes an input out of a row, with those that need it, and lists them.
func drop(r *row.Row, name string) (dropped []string) {
	isIt := func(other string) bool { return other == name }
	r.Inputs = slices.DeleteFunc(r.Inputs, func(input row.Input) bool { return isIt(input.Name) })
	for i := range r.OneOf {
		r.OneOf[i] = slices.DeleteFunc(r.OneOf[i], isIt)
	}
	for i := range r.Inputs {
		r.Inputs[i].Excludes = slices.DeleteFunc(r.Inputs[i].Excludes, isIt)
	}
	for _, input := range slices.Clone(r.Inputs) {
		if slices.Contains(input.Needs, name) && r.Input(input.Name) != nil {
			dropped = append(dropped, drop(r, input.Name)...)
		}
	}
	return append(dropped, name)
}

// dropAsync leaves a row with the manner that it has by default.
func dropAsync(r *row.Row) {
	if async := r.Async; async.Default {
		r.Waits, r.Prints, r.Listed, r.Format, r.Unasked = false, async.Prints, async.Listed, async.Format, async.Unasked
	}
	r.Async = nil
}
