package compute

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/resource"
)

// Images is the collection of disk images.
const Images resource.Collection = "images"

// PublicImageProjects hold the images that Google offers to everyone.
var PublicImageProjects = []string{
	"almalinux-cloud", "centos-cloud", "cos-cloud", "debian-cloud", "fedora-coreos-cloud", "opensuse-cloud", "oracle-linux-cloud",
	"rhel-cloud", "rhel-sap-cloud", "rocky-linux-accelerator-cloud", "rocky-linux-cloud", "suse-cloud", "suse-sap-cloud",
	"ubuntu-os-accelerator-images", "ubuntu-os-cloud", "ubuntu-os-pro-cloud", "windows-cloud", "windows-sql-cloud",
}

// ImageFamily names the newest image of a family, whether or not every zone has it yet.
func ImageFamily(project, family string) resource.Name {
	return resource.Join("projects", project, "global", "images", "family", strings.TrimPrefix(family, "family/"))
}

// ZonalImageFamily names the newest that a zone has. The zone - is that of the disk to be made.
func ZonalImageFamily(project, zone, family string) resource.Name {
	return resource.Join("projects", project, "zones", zone, "imageFamilyViews", strings.TrimPrefix(family, "family/"))
}

// ListImages is List over several projects, in the order of their names. It asks all of them at once.
func (c *Client) ListImages(ctx context.Context, query Query, projects []string) resource.Stream {
	type answer struct {
		images []resource.Resource
		err    error
	}
	return func(yield func(resource.Resource, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		var answers []chan answer
		for _, project := range slices.Compact(slices.Sorted(slices.Values(projects))) {
			each, answered := query, make(chan answer, 1)
			each.Project, answers = project, append(answers, answered)
			go func() {
				images, err := resource.Collect(c.List(ctx, each))
				answered <- answer{images, err}
			}()
		}
		for _, answered := range answers {
			got := <-answered
			for _, image := range got.images {
				if !yield(image, nil) {
					return
				}
			}
			if got.err != nil {
				yield("", got.err)
				return
			}
		}
	}
}

// ContainerImage is the newest stable release of Container-Optimized OS.
func (c *Client) ContainerImage(ctx context.Context) (resource.Ref, error) {
	image, err := c.Client.Get(ctx, ImageFamily("cos-cloud", "cos-stable"))
	if err != nil {
		return resource.Ref{}, fmt.Errorf("finding the image of Container-Optimized OS: %w", err)
	}
	return image.Ref()
}
