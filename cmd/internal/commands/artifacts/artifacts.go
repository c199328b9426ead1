// Package artifacts declares the commands of `gcops artifacts` that the catalog lacks.
package artifacts

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/artifacts/docker"
)

// Group is `gcops artifacts`.
var Group = &cli.Command{
	Name:       "artifacts",
	Summary:    "Work with Artifact Registry",
	Commands:   []*cli.Command{docker.Group, packages, repositories},
	Properties: docker.Properties,
}
