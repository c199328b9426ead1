// Package fleet declares `gcops container fleet`, which is also `gcops container hub`.
package fleet

import (
	"errors"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/fleet"
)

// Group is the commands under one of their two names.
func Group(name, summary string) *cli.Command {
	start := "gcops container " + name + " "
	return &cli.Command{
		Name:     name,
		Summary:  summary,
		Commands: []*cli.Command{configManagement(start), ingress(start), memberships(start), mesh(start)},
		Advice: func(err error) string {
			if errors.Is(err, fleet.ErrAmbiguous) {
				return "Give --location, or the whole name."
			}
			return ""
		},
	}
}

func hub(c *cli.Call) fleet.Client { return fleet.Client{Client: c.Client(fleet.Hub)} }
