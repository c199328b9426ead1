// Package sdk answers the commands that ask about the Google Cloud SDK itself.
package sdk

import (
	"runtime/debug"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
)

// Matched is the release of the SDK whose behaviour gcops is tested against.
const Matched = "588.0.0"

// release is set by the linker in a release build.
var release string

// Version starts with the SDK's line, because scripts read the first one.
var Version = &cli.Command{
	Name:     "version",
	Summary:  "Print gcops's version, and the SDK release that it matches",
	Examples: []string{"gcops version", "gcops version --format='value(gcops)'"},
	Format:   `value[separator="` + "\n" + `"](format("Google Cloud SDK ` + Matched + `"), format("gcops {0}", gcops))`,
	Action: cli.Describe(func(*cli.Call) (resource.Resource, error) {
		versions := map[string]string{"Google Cloud SDK": Matched, "gcops": Release()}
		for _, id := range builtIn() {
			versions[id] = Release()
		}
		return resource.From(versions)
	}),
}

// Release is gcops's own version.
func Release() string {
	if build, ok := debug.ReadBuildInfo(); ok && release == "" {
		return strings.Trim(build.Main.Version, "v()")
	}
	return release
}
