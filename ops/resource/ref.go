package resource

import (
	"fmt"
	"slices"
	"strings"
)

// Scope is a kind of location, spelled as its segment in a Compute URL.
type Scope string

// The scopes of Compute resources. Zones and regions themselves have none.
const (
	Unscoped Scope = ""
	Global   Scope = "global"
	Regional Scope = "regions"
	Zonal    Scope = "zones"
)

// Location is where a resource lives. Zonal and regional operations differ in nothing else.
type Location struct {
	Scope Scope
	Name  string
}

// Zone is the location of a zonal resource.
func Zone(name string) Location { return Location{Zonal, name} }

// Region is the location of a regional resource.
func Region(name string) Location { return Location{Regional, name} }

// Segments is the location's part of a URL path.
func (l Location) Segments() []string {
	switch l.Scope {
	case Unscoped:
		return nil
	case Global:
		return []string{string(Global)}
	default:
		return []string{string(l.Scope), l.Name}
	}
}

func (l Location) String() string { return strings.Join(l.Segments(), "/") }

// Collection is a kind of resource, spelled as its segment in a URL.
type Collection string

// Ref names one Compute resource or, with no field but Project, the project itself.
type Ref struct {
	Project    string
	Location   Location
	Collection Collection
	Name       string
}

// In is the resource of the same name and place in another collection, such as a manager's group.
func (r Ref) In(collection Collection) Ref {
	r.Collection = collection
	return r
}

// Path is the resource's name, followed by any further segments.
func (r Ref) Path(more ...string) Name {
	if r == (Ref{Project: r.Project}) {
		return Join(append([]string{"projects", r.Project}, more...)...)
	}
	return Join(slices.Concat([]string{"projects", r.Project}, r.Location.Segments(), []string{string(r.Collection), r.Name}, more)...)
}

// String is the relative URL, which the API accepts wherever it takes a link.
func (r Ref) String() string { return string(r.Path()) }

// ParseURL reads a resource's full URL, or one that starts at "projects/". The host is dropped, never contacted.
func ParseURL(text string) (Ref, error) {
	for _, location := range []Location{Zone("{zone}"), Region("{region}"), {Scope: Global}, {}} {
		form := Template(Ref{"{project}", location, "{collection}", "{name}"}.Path())
		if ids, ok := form.Match(text); ok {
			if location.Name != "" {
				location.Name = ids[1]
			}
			return Ref{ids[0], location, Collection(ids[len(ids)-2]), ids[len(ids)-1]}, nil
		}
	}
	return Ref{}, fmt.Errorf("%q is neither a name nor a URL of the form projects/PROJECT/zones/ZONE/COLLECTION/NAME", text)
}

// Ref reads the resource's own link.
func (r Resource) Ref() (Ref, error) { return ParseURL(r.Text("selfLink")) }
