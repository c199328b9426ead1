package fields

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
)

// Other says how to find a resource that a request refers to. A URL says all. A bare name is in the owner's project,
// and where a flag says; failing that in Scope, where the owner is or the configuration says.
type Other struct {
	Collection   resource.Collection
	Scope        resource.Scope // the owner's own when unscoped
	Zone, Region *cli.Typed[string]
	Global       *cli.Typed[bool]
}

// The resources that many requests refer to.
var (
	Network  = Other{Collection: "networks", Scope: resource.Global}
	Subnet   = Other{Collection: "subnetworks", Scope: resource.Regional}
	Snapshot = Other{Collection: "snapshots", Scope: resource.Global}
)

// Parse takes a name, or a URL in the collection.
func (o Other) Parse(text string) (string, error) {
	text, err := cli.NotEmpty(text)
	if err != nil || resource.IsID(text) {
		return text, err
	}
	if ref, err := resource.ParseURL(text); err != nil || ref.Collection != o.Collection {
		return "", cli.Rejected(fmt.Errorf("%q is neither a name nor the URL of one of a project's %s", text, o.Collection))
	}
	return text, nil
}

// Flag declares the flag that names the resource.
func (o Other) Flag(name, usage string) *cli.Typed[string] {
	return cli.Value(name, "NAME", usage, o.Parse)
}

// Places are the flags that say where it is.
func (o Other) Places() cli.Flag {
	var flags cli.Flags
	for _, flag := range []*cli.Typed[string]{o.Zone, o.Region} {
		if flag != nil {
			flags = append(flags, flag)
		}
	}
	if o.Global != nil {
		flags = append(flags, o.Global)
	}
	return cli.AtMostOne(flags...)
}

// Resolve finds what Parse has taken.
func (o Other) Resolve(c *cli.Call, owner resource.Ref, name string) (resource.Ref, error) {
	if !resource.IsID(name) {
		return resource.ParseURL(name)
	}
	location := o.location(c, owner.Location)
	if location.Scope != resource.Global && location.Name == "" {
		return resource.Ref{}, fmt.Errorf("nothing says which %s %s is in; give the flag for that, or its URL", strings.TrimSuffix(string(o.Scope), "s"), name)
	}
	return resource.Ref{Project: owner.Project, Location: location, Collection: o.Collection, Name: name}, nil
}

// InProject is Resolve for a resource that has no owner but the project.
func (o Other) InProject(c *cli.Call, name string) (resource.Ref, error) {
	if name = strings.TrimSpace(name); !resource.IsID(name) {
		return resource.ParseURL(name)
	}
	project, err := c.Project(c)
	if err != nil {
		return resource.Ref{}, err
	}
	return o.Resolve(c, resource.Ref{Project: project}, name)
}

func (o Other) location(c *cli.Call, owners resource.Location) resource.Location {
	switch scope := cmp.Or(o.Scope, owners.Scope); {
	case o.Zone != nil && o.Zone.Given(c):
		return resource.Zone(path.Base(o.Zone.Get(c)))
	case o.Region != nil && o.Region.Given(c):
		return resource.Region(path.Base(o.Region.Get(c)))
	case o.Global != nil && o.Global.Get(c), scope == resource.Global:
		return resource.Location{Scope: resource.Global}
	case scope == owners.Scope:
		return owners
	case scope == resource.Zonal:
		return resource.Zone(c.Config.Get(config.Zone))
	default:
		return resource.Region(cmp.Or(compute.RegionOf(owners).Name, c.Config.Get(config.Region)))
	}
}

// Link is Resolve as the value of a field.
func (o Other) Link(c *cli.Call, owner resource.Ref, name string) (resource.Resource, error) {
	ref, err := o.Resolve(c, owner, name)
	return resource.String(c.Compute.Link(ref)), err
}

// Field is a flag that names the resource, with those that say where it is.
func (o Other) Field(path string, flag *cli.Typed[string]) Field {
	return Field{o.placed(flag), path, func(c *cli.Call, owner resource.Ref) (resource.Resource, error) {
		if flag.Get(c) == "" {
			return "", nil
		}
		return o.Link(c, owner, flag.Get(c))
	}}
}

// List is Field for several of them.
func (o Other) List(path, name, usage string) Field {
	flag := cli.Value(name, "NAME,...", usage, AtLeastOne(o.Parse))
	return Field{o.placed(flag), path, func(c *cli.Call, owner resource.Ref) (resource.Resource, error) {
		links := make([]resource.Resource, len(flag.Get(c)))
		for i, name := range flag.Get(c) {
			var err error
			if links[i], err = o.Link(c, owner, name); err != nil {
				return "", err
			}
		}
		return resource.List(links...), nil
	}}
}

func (o Other) placed(flag cli.Flag) cli.Flag { return cli.Dependent(flag, o.Places()) }
