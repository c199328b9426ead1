package machine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// Image names what a disk is made from, by name or by family.
type Image struct{ Name, Family, Project string }

// ParseImage takes a name, family/NAME, or the URL of either.
func ParseImage(text string) (string, error) {
	text, err := cli.NotEmpty(text)
	isURL := strings.Contains(text, "projects/") && strings.Contains(text, "/global/images/")
	if err == nil && !isURL && !resource.IsID(strings.TrimPrefix(text, "family/")) {
		err = cli.Rejected(fmt.Errorf("%q is neither a name nor the URL of an image", text))
	}
	return text, err
}

// Path is the image's name in the API. With zonal, a public family gives what the disk's zone has, which may lag.
func (i Image) Path(project string, zonal bool) resource.Name {
	name := cmp.Or(i.Name, i.Family)
	project = cmp.Or(i.Project, project)
	if _, below, isURL := strings.Cut(name, "projects/"); isURL {
		project, name, _ = strings.Cut(below, "/global/images/")
	}
	switch {
	case i.Family != "" && zonal:
		return compute.ZonalImageFamily(project, "-", name)
	case i.Family != "", strings.HasPrefix(name, "family/"):
		return compute.ImageFamily(project, name)
	default:
		return resource.Join("projects", project, "global", "images", name)
	}
}

var (
	imageFlag        = cli.Value("image", "IMAGE", "The image to start from", ParseImage)
	familyFlag       = cli.Value("image-family", "FAMILY", "Start from the newest image of this family", ParseImage)
	imageProjectFlag = cli.Name("image-project", "PROJECT", "The project of the image or family")
	familyScopeFlag  = cli.Choice("image-family-scope", "Whether the newest image is the zone's, as for public families, or the project's", "zonal", "global")
	snapshotFlag     = fields.Snapshot.Flag("source-snapshot", "The snapshot to start from")
	sourceFlags      = cli.Flags{imageFlag, familyFlag, snapshotFlag}
)

// SourceFlags say what a new disk starts from.
var SourceFlags = cli.Flags{cli.AtMostOne(sourceFlags...), imageProjectFlag, familyScopeFlag}

// CheckSource finds the mistakes in SourceFlags.
func CheckSource(c *cli.Call) error {
	if imageProjectFlag.Given(c) && !imageFlag.Given(c) && !familyFlag.Given(c) {
		return errors.New("--image-project needs --image or --image-family")
	}
	return nil
}

// Source is sourceImage or sourceSnapshot, as SourceFlags ask, in an object. That is empty if they are not given.
func Source(c *cli.Call, owner resource.Ref) (resource.Resource, error) {
	return source(c, owner, Image{imageFlag.Get(c), familyFlag.Get(c), imageProjectFlag.Get(c)}, snapshotFlag.Get(c))
}

func source(c *cli.Call, owner resource.Ref, image Image, snapshot string) (resource.Resource, error) {
	if snapshot != "" {
		link, err := fields.Snapshot.Link(c, owner, snapshot)
		return resource.Empty.With("sourceSnapshot", link), err
	}
	if image.Name+image.Family == "" {
		return resource.Empty, nil
	}
	zonal := slices.Contains(compute.PublicImageProjects, image.Project) && owner.Location.Scope == resource.Zonal
	if scope, given := familyScopeFlag.Lookup(c); given {
		zonal = scope == "zonal"
	}
	return resource.Empty.WithText("sourceImage", c.Compute.Client.Link(image.Path(owner.Project, zonal))), nil
}
