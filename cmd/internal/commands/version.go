package commands

import (
	"runtime/debug"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
)

// release is set by the linker in a release build.
var release string

var version = &cli.Command{
	Name:     "version",
	Summary:  "Print gcops's version",
	Examples: []string{"gcops version"},
	Format:   `value(format("gcops {0}", gcops))`,
	Action: cli.Describe(func(*cli.Call) (resource.Resource, error) {
		return resource.From(map[string]string{"gcops": currentVersion()})
	}),
}

func currentVersion() string {
	if build, ok := debug.ReadBuildInfo(); ok && release == "" {
		return strings.Trim(build.Main.Version, "v()")
	}
	return release
}
