package shape

import (
	"fmt"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
)

const mostSearchesAtOnce = 16

// findInstance searches the project for an instance that was named without a zone. It never picks among several.
func findInstance(c *cli.Call, name string) (resource.Ref, error) {
	project, err := c.Project(c)
	if err != nil {
		return resource.Ref{}, err
	}
	found, err := c.Compute.FindInstances(c, project, name)
	switch {
	case err != nil:
		return resource.Ref{}, fmt.Errorf("cannot find the zone of %s, so give --zone: %w", name, err)
	case len(found) == 0:
		return resource.Ref{}, fmt.Errorf("no zone of project %s has an instance named %s; check the name and the project", project, name)
	case len(found) > 1:
		var zones []string
		for _, ref := range found {
			zones = append(zones, ref.Location.Name)
		}
		return resource.Ref{}, fmt.Errorf("there is an instance named %s in each of %s; pick one with --zone", name, strings.Join(zones, ", "))
	}
	c.Status("Found %s in zone %s.", name, found[0].Location.Name)
	return found[0], nil
}
