package fleet

import (
	"slices"
	"strings"
	"sync"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/fleet"
	"github.com/gcops/gcops/ops/resource"
)

var (
	locationFlag  = cli.Name("location", "LOCATION", "Region of the membership, or global")
	locationFlags = []*cli.Typed[string]{locationFlag}

	membership = shape.Kind{
		Service: fleet.Hub, Type: "Membership", Template: fleet.Memberships, Items: "resources", Lasting: true, Unattended: cli.Refuse,
		Parts: []shape.Part{{Variable: "location", Flags: locationFlags, Properties: []config.Property{"gkehub/location"}, Default: "global"}},
	}
)

// membershipIn is the kind with another location for when --location is not given.
func membershipIn(location string) shape.Kind {
	return membership.With(shape.Part{Variable: "location", Flags: locationFlags, Default: location})
}

// needsSearch tells whether nothing says where a membership is. What is no id is left for Resolve to refuse.
func needsSearch(c *cli.Call, text string) bool {
	return !locationFlag.Given(c) && resource.IsID(strings.TrimSpace(text))
}

func roll(c *cli.Call) (fleet.Roll, error) {
	project, err := c.Project(c)
	if err != nil {
		return nil, err
	}
	return hub(c).Roll(c, project)
}

// searching makes a shape look for its argument in every location, unless one is named.
func searching(action cli.Action) cli.Action {
	run := action.Run
	action.Run = func(c *cli.Call) error {
		if !needsSearch(c, c.Args[0]) {
			return run(c)
		}
		all, err := roll(c)
		if err != nil {
			return err
		}
		name, err := all.Find(strings.TrimSpace(c.Args[0]))
		if err != nil {
			return err
		}
		c.Args = []string{string(name)}
		return run(c)
	}
	return action
}

// liveMemberships finds each of several memberships, and fails unless all exist.
func liveMemberships(c *cli.Call, texts []string, search bool) ([]resource.Name, error) {
	everywhere := sync.OnceValues(func() (fleet.Roll, error) { return roll(c) })
	names, err := cli.Each(texts, func(text string) (resource.Name, error) {
		if search && needsSearch(c, text) {
			all, err := everywhere()
			if err != nil {
				return "", err
			}
			return all.Live().Find(text)
		}
		name, err := membershipIn("global").Resolve(c, text)
		if err == nil {
			_, err = hub(c).Get(c, name)
		}
		return name, err
	})
	slices.Sort(names)
	return slices.Compact(names), err
}
