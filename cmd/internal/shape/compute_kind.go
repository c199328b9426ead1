package shape

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
)

// ComputeKind is a sort of Compute resource that commands name.
type ComputeKind struct {
	Collection resource.Collection
	Twin       resource.Collection // a URL in this collection names the same thing
	Scopes     []resource.Scope    // with no flag, the first that has a default applies; global only if it leads
	Unattended cli.Unattended      // what the question before a deletion does when no one answers
	Schema     Schema              // set where gcloud checks a filter's keys against the API's type

	future bool // the named resources are yet to be made, so there is no looking for them
}

// The kinds that several command groups share.
var (
	Instance = ComputeKind{Collection: compute.Instances, Scopes: []resource.Scope{resource.Zonal}}
	Group    = ComputeKind{Collection: compute.InstanceGroups, Twin: compute.Managers, Scopes: []resource.Scope{resource.Zonal, resource.Regional}, Schema: groupSchema}
	Manager  = ComputeKind{Collection: compute.Managers, Twin: compute.InstanceGroups, Scopes: Group.Scopes}
)

var (
	zoneFlag   = cli.Name("zone", "ZONE", "Zone of the resource")
	regionFlag = cli.Name("region", "REGION", "Region of the resource")
	globalFlag = cli.Bool("global", "The resource is global")
)

// Flags pick the location. A kind with one possible location has none.
func (k ComputeKind) Flags() cli.Flag {
	return k.perScope(zoneFlag, regionFlag, globalFlag)
}

func (k ComputeKind) perScope(zonal, regional, global cli.Flag) cli.Flag {
	var flags cli.Flags
	for _, scope := range k.Scopes {
		switch {
		case scope == resource.Zonal:
			flags = append(flags, zonal)
		case scope == resource.Regional:
			flags = append(flags, regional)
		case scope == resource.Global && len(k.Scopes) > 1:
			flags = append(flags, global)
		}
	}
	return cli.AtMostOne(flags...)
}

// Refs resolves every argument, each resource once, before anything is changed.
func (k ComputeKind) Refs(c *cli.Call) ([]resource.Ref, error) {
	refs := make([]resource.Ref, len(c.Args))
	var searches errgroup.Group // a name may have to be looked for
	searches.SetLimit(mostSearchesAtOnce)
	for i, name := range c.Args {
		searches.Go(func() (err error) {
			refs[i], err = k.Resolve(c, name)
			return err
		})
	}
	if err := searches.Wait(); err != nil {
		return nil, err
	}
	return distinct(refs), nil
}

// Resolve reads one name or URL. A URL's project and location beat the flags.
func (k ComputeKind) Resolve(c *cli.Call, name string) (resource.Ref, error) {
	switch name = strings.TrimSpace(name); {
	case resource.IsURL(name):
		return k.fromURL(name)
	case !resource.IsID(name):
		return resource.Ref{}, fmt.Errorf("%q is no name; check for an unset variable", name)
	}
	location, err := k.location(c)
	if errors.Is(err, ErrUnplaced) && k.Collection == compute.Instances && !k.future && c.Attended() {
		return findInstance(c, name)
	}
	if err != nil {
		return resource.Ref{}, err
	}
	project, err := c.Project(c)
	return resource.Ref{Project: project, Location: location, Collection: k.Collection, Name: name}, err
}

func (k ComputeKind) fromURL(link string) (resource.Ref, error) {
	ref, err := resource.ParseURL(link)
	if err != nil {
		return ref, err
	}
	if ref.Collection != k.Collection && ref.Collection != k.Twin || !slices.Contains(k.Scopes, ref.Location.Scope) {
		return ref, fmt.Errorf("%s is not one of the %s that this command takes", link, k.Collection)
	}
	return ref.In(k.Collection), nil
}

// location is the one that a flag gives, else the first of the kind's scopes that has a default.
func (k ComputeKind) location(c *cli.Call) (resource.Location, error) {
	switch {
	case zoneFlag.Given(c):
		return located(resource.Zonal, zoneFlag.Get(c)), nil
	case regionFlag.Given(c):
		return located(resource.Regional, regionFlag.Get(c)), nil
	case globalFlag.Get(c):
		return resource.Location{Scope: resource.Global}, nil
	}
	// gcloud does not see Terraform's variables. They must not move a line that works there to another scope.
	for _, withProvider := range []bool{false, true} {
		for _, scope := range k.Scopes {
			property, named := map[resource.Scope]config.Property{resource.Zonal: config.Zone, resource.Regional: config.Region}[scope]
			if !named && scope == k.Scopes[0] {
				return resource.Location{Scope: scope}, nil
			}
			if named && c.Config.Get(property) != "" && (withProvider || GcloudSees(c, property)) {
				return located(scope, c.Config.Get(property)), nil
			}
		}
	}
	return resource.Location{}, k.unplaced()
}

// GcloudSees tells whether a property is set anywhere but in the Terraform provider's variables.
func GcloudSees(c *cli.Call, property config.Property) bool {
	layers := []config.Layer{config.Variables, config.Stored, config.Gcloud}
	return slices.ContainsFunc(layers, func(layer config.Layer) bool { return c.Config.In(layer, property).Value != "" })
}

// located takes a location's name or its URL, which is what `get(zone)` prints.
func located(scope resource.Scope, name string) resource.Location {
	if path.Base(path.Dir(name)) == string(scope) {
		name = path.Base(name)
	}
	return resource.Location{Scope: scope, Name: name}
}

// ErrUnplaced means that a name came with no location.
var ErrUnplaced = errors.New("gcops cannot tell where to look")

func (k ComputeKind) unplaced() error {
	var flags []string
	for _, scope := range k.Scopes {
		flags = append(flags, "--"+singular(scope))
	}
	return fmt.Errorf("%w; give %s, set GOOGLE_%s, or use its URL",
		ErrUnplaced, strings.Join(flags, " or "), strings.ToUpper(singular(k.Scopes[0])))
}

func singular(scope resource.Scope) string { return strings.TrimSuffix(string(scope), "s") }

// GivenLocation is the value of --zone or --region, or "".
func GivenLocation(c *cli.Call) string { return zoneFlag.Get(c) + regionFlag.Get(c) }
