package terraform

import (
	"path/filepath"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/sdk"
	"github.com/gcops/gcops/cmd/internal/terraform/module"
)

var (
	platformsFlag = cli.Value("platforms", "PLATFORM,...", "Platforms to add, such as linux_amd64 (default this machine's)", cli.ListOf(module.ParsePlatform))
	fromFlag      = cli.Name("from", "DIR", "Directory with this version's release archives, for the other platforms")
)

func initCommand(standIns func() []module.StandIn) *cli.Command {
	return &cli.Command{
		Name:    "init",
		Summary: "Write or upgrade DIR/gcops, the Terraform module with its binaries",
		Details: `This machine's binary is the running one. Any other comes from a release's archive. An upgrade replaces the binary of
every platform that is there, or changes nothing.`,
		Examples: []string{"gcops terraform init", "gcops terraform init infra --dry-run"},
		Flags:    cli.Flags{platformsFlag, fromFlag},
		Action: cli.Action{Args: dirArg, Run: func(c *cli.Call) error {
			dir, release := filepath.Join(dirOf(c), module.Name), module.Release{Version: sdk.Release()}
			if from, given := fromFlag.Lookup(c); given {
				release.Dir = c.Env.Path(from)
			}
			wanted, given := platformsFlag.Lookup(c)
			if !given {
				wanted = []module.Platform{module.Host}
			}
			files, err := module.Files(dir, wanted, release, standIns())
			if err != nil {
				return err
			}
			if c.DryRun() {
				for _, file := range files {
					c.Status("Would write %s.", filepath.Join(dir, file.Path))
				}
				return nil
			}
			if err := module.Write(dir, files); err != nil {
				return err
			}
			present := module.PlatformsAt(dir)
			c.Status("Wrote %s for %s. Commit it.", dir, present)
			if !given && !slices.Contains(present, module.Runner) {
				c.Warn("most runners need linux_amd64 too; add it with --platforms and --from")
			}
			return nil
		}},
	}
}
