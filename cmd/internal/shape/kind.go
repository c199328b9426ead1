// Package shape turns a command's names, URLs and location flags into resources, and supplies what commands on any
// resource have in common: list, describe, delete, change, the IAM verbs and --async.
//
// A Kind has names that follow a template. Compute's resources are zonal, regional or global by turns, and its lists
// divide their filter with the server, so they have a ComputeKind.
package shape

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// Kind is a sort of resource that commands name.
type Kind struct {
	Service    *service.Service
	Type       string // in the API's discovery document
	Template   resource.Template
	Parts      []Part         // for each variable but the last, which is the argument, and {project}
	Lasting    bool           // its changes answer with an operation
	Unattended cli.Unattended // what the question before a deletion does when no one answers

	Items  string                                    // the field of a list's page, where it is not the collection's name
	NameOf func(row resource.Resource) resource.Name // for --uri, where a row's field "name" is not that
}

// Part says where one variable of a name comes from when the argument is a plain id. The first source that has a value
// gives it. That value may itself be a whole name, whose project and location then beat the flags.
type Part struct {
	Variable   string
	Flags      []*cli.Typed[string] // of which at most one may be given
	Properties []config.Property
	Default    string
	Lookup     func(*cli.Call) (string, error) // asks a server, where nothing else gives a value
	Optional   bool                            // with no value, names lack the variable and its collection
}

// Flagged is a part that comes from the flag of its own name, or else from the properties.
func Flagged(variable, usage string, properties ...config.Property) Part {
	return Part{Variable: variable, Flags: []*cli.Typed[string]{cli.Name(variable, strings.ToUpper(variable), usage)}, Properties: properties}
}

// Flags fill the kind's parts.
func (k Kind) Flags() (flags cli.Flags) {
	for _, part := range k.Parts {
		var names cli.Flags
		for _, flag := range part.Flags {
			names = append(names, flag)
		}
		if len(names) > 1 {
			names = cli.Flags{cli.AtMostOne(names...)}
		}
		flags = append(flags, names...)
	}
	return flags
}

// With is the kind with one part replaced or added, for a command that finds it otherwise.
func (k Kind) With(part Part) Kind {
	k.Parts = append(slices.DeleteFunc(slices.Clone(k.Parts), func(p Part) bool { return p.Variable == part.Variable }), part)
	return k
}

// Client is the kind's API, at the regional host of the resource or collection if the API has such hosts.
func (k Kind) Client(c *cli.Call, name resource.Name) *service.Client {
	client := c.Client(k.Service)
	if location := name.In("locations"); k.Service.RegionalHost != "" && !slices.Contains([]string{"", "global", "-"}, location) {
		return client.In(location)
	}
	return client
}

// Resolve reads an id, a relative name or a URL.
func (k Kind) Resolve(c *cli.Call, text string) (resource.Name, error) {
	return k.resolve(c, k.Template, text)
}

// Names resolves every argument, each resource once, before anything is changed.
func (k Kind) Names(c *cli.Call) (names []resource.Name, err error) {
	for _, text := range c.Args {
		name, err := k.Resolve(c, text)
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return distinct(names), nil
}

// Collection is where the flags and properties say that resources of this kind are.
func (k Kind) Collection(c *cli.Call) (resource.Name, error) {
	return k.Whole(c, resource.Template(resource.Name(k.Template).Collection()))
}

// Whole fills every variable of a template from the kind's parts.
func (k Kind) Whole(c *cli.Call, template resource.Template) (resource.Name, error) {
	variables := template.Variables()
	if len(variables) == 0 {
		return template.Fill(), nil
	}
	last := variables[len(variables)-1]
	text, err := k.valueOf(c, last)
	if err != nil {
		return "", err
	}
	if text == "" && last != "project" {
		return k.Whole(c, template.Without(last))
	}
	name, err := k.resolve(c, template.Through(last), text)
	return name + template[len(template.Through(last)):].Fill(), err
}

// resolve takes the text for the template's last variable.
func (k Kind) resolve(c *cli.Call, template resource.Template, text string) (resource.Name, error) {
	if text = strings.TrimSpace(text); resource.IsURL(text) {
		return k.parse(c, template, text)
	}
	if !resource.IsID(text) {
		return "", fmt.Errorf("%q is no name; check for an unset variable", text)
	}
	variables := template.Variables()
	through := template.Through(variables[len(variables)-1])
	collection, err := k.Whole(c, resource.Template(resource.Name(through).Collection()))
	return collection.Child(text) + template[len(through):].Fill(), err
}

// parse reads a whole name. One that lacks an optional part takes it from the flags.
func (k Kind) parse(c *cli.Call, template resource.Template, text string) (resource.Name, error) {
	for _, part := range k.Parts {
		shorter := template.Without(part.Variable)
		ids, fits := shorter.Match(text)
		if !part.Optional || shorter == template || !fits {
			continue
		}
		value, err := k.valueOf(c, part.Variable)
		if value == "" {
			return shorter.Fill(ids...), err
		}
		return template.Fill(slices.Insert(ids, slices.Index(template.Variables(), part.Variable), value)...), nil
	}
	return template.Parse(text)
}

func (k Kind) valueOf(c *cli.Call, variable string) (string, error) {
	i := slices.IndexFunc(k.Parts, func(part Part) bool { return part.Variable == variable })
	if i < 0 {
		return c.Project(c)
	}
	part := k.Parts[i]
	var sources, ways []string
	for _, flag := range part.Flags {
		sources = append(sources, flag.Get(c))
	}
	for _, property := range part.Properties {
		sources = append(sources, c.Config.Get(property))
	}
	if value := cmp.Or(append(sources, part.Default)...); value != "" || part.Optional {
		return value, nil
	}
	if part.Lookup != nil {
		if value, err := part.Lookup(c); value != "" || err != nil {
			return value, err
		}
	}
	if len(part.Flags) > 0 {
		ways = append(ways, "give --"+part.Flags[0].Name())
	}
	if len(part.Properties) > 0 {
		ways = append(ways, "set the property "+string(part.Properties[0]))
	}
	return "", fmt.Errorf("%w: no %s is named; %s", ErrUnplaced, variable, strings.Join(append(ways, "use the resource's whole name"), ", or "))
}

func distinct[T comparable](items []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(items, func(item T) (repeated bool) {
		repeated, seen[item] = seen[item], true
		return repeated
	})
}
