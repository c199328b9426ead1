// Package images declares `gcops compute images`.
package images

import (
	"cmp"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/machine"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// Group is `gcops compute images`.
var Group = &cli.Command{Name: "images", Summary: "Work with disk images", Commands: []*cli.Command{create, list, describeFromFamily}}

var kind = shape.ComputeKind{Collection: compute.Images, Scopes: []resource.Scope{resource.Global}}

const table = "table(name, selfLink.map().scope(projects).segment(0):label=PROJECT, family, deprecated.state:label=DEPRECATED, status)"

var (
	standardFlag   = cli.Bool("standard-images", "Also list the public images (default true)")
	deprecatedFlag = cli.Bool("show-deprecated", "Also list deprecated images")
	zoneFlag       = cli.Name("zone", "ZONE", "Show the newest image that this zone has")
)

var list = &cli.Command{
	Name:     "list",
	Summary:  "List a project's images, and the public ones",
	Examples: []string{"gcops compute images list --filter=family=debian-12", "gcops compute images list --no-standard-images"},
	Flags:    cli.Flags{standardFlag, deprecatedFlag},
	Format:   table,
	Action: kind.ListWith(func(c *cli.Call, query compute.Query) resource.Stream {
		projects := []string{query.Project}
		if standard, given := standardFlag.Lookup(c); standard || !given {
			projects = append(projects, compute.PublicImageProjects...)
		}
		return resource.Keep(c.Compute.ListImages(c, query.Reading("deprecated"), projects), func(image resource.Resource) bool {
			return deprecatedFlag.Get(c) || cmp.Or(image.Text("deprecated.state"), "ACTIVE") == "ACTIVE"
		})
	}),
}

var describeFromFamily = &cli.Command{
	Name:     "describe-from-family",
	Summary:  "Show the newest image of a family that is not deprecated",
	Examples: []string{"gcops compute images describe-from-family debian-12 --project=debian-cloud --format='value(name)'"},
	Flags:    cli.Flags{zoneFlag},
	Check: func(c *cli.Call) error {
		_, err := machine.ParseImage(c.Args[0])
		return err
	},
	Action: cli.Describe(func(c *cli.Call) (resource.Resource, error) {
		project, err := c.Project(c)
		if err != nil {
			return "", err
		}
		family := machine.Image{Family: strings.TrimSpace(c.Args[0])}.Path(project, false)
		if zone, given := zoneFlag.Lookup(c); given {
			family = compute.ZonalImageFamily(family.In("projects"), zone, family.ID())
		}
		return c.Compute.Client.Get(c, family)
	}).With(cli.One("FAMILY")),
}
