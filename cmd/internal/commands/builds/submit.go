package builds

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/build"
	"github.com/gcops/gcops/ops/resource"
)

var (
	suppressFlag = cli.Bool("suppress-logs", "Do not print the build's log")
	intervalFlag = cli.Int("polling-interval", 0, "Least number of seconds between two looks at the build")
)

var submit = &cli.Command{
	Name:    "submit",
	Summary: "Upload a source and build it",
	Details: `SOURCE is a directory (default .), an archive, a gs:// object, the URL of a git repository, or a connected repository's name.
The build's log is printed as it grows, and the command fails unless the build succeeds. Ctrl-C cancels the build.`,
	Examples: []string{
		"mkdir app && echo 'FROM scratch' >app/Dockerfile && gcops builds submit app --tag=us-docker.pkg.dev/demo/apps/web",
		"echo 'steps: [{name: bash, args: [echo, $_WHO]}]' >hello.yaml && gcops builds submit --no-source --config=hello.yaml --substitutions=_WHO=world",
	},
	Flags:  cli.Flags{regionFlag, recipeFlags, settingFlags, sourceFlags, shape.AsyncFlag, suppressFlag, intervalFlag},
	Format: table,
	Action: cli.Action{
		Args: cli.Args{Usage: "[SOURCE]", Max: 1}, Type: build.Service.Type("Build"),
		Check: func(c *cli.Call) error { return cmp.Or(checkSource(c), checkRecipe(c)) },
		Run:   runSubmit,
	},
}

func runSubmit(c *cli.Call) error {
	wanted, err := recipe(c)
	if err == nil {
		wanted, err = withSettings(c, wanted)
	}
	if err != nil {
		return err
	}
	builds, err := collectionFor(c, wanted)
	if err != nil {
		return err
	}
	if !noSourceFlag.Get(c) {
		staged, err := stage(c, builds)
		if err != nil {
			return err
		}
		wanted = wanted.With("source", staged)
	}
	name, latest, err := clientOf(c).Start(c, builds, wanted)
	if err != nil || c.DryRun() {
		return err
	}
	if c.Changed("Created", string(name)); latest.Text("logUrl") != "" {
		c.Status("Its log is at %s", latest.Text("logUrl"))
	}
	if !shape.AsyncFlag.Get(c) {
		noteHiddenLog(c, name, latest)
		if latest, err = await(c, name); err != nil {
			return err
		}
	}
	return c.PrintOne(latest)
}

func await(c *cli.Call, name resource.Name) (resource.Resource, error) {
	framed, watch := &frame{out: c.Output()}, build.Watch{Interval: time.Duration(intervalFlag.Get(c)) * time.Second}
	if !suppressFlag.Get(c) {
		watch.Log = framed
		watch.LogFailed = func(err error) { c.Warn("the log cannot be shown, and the build goes on: " + err.Error()) }
	}
	ended, err := clientOf(c).Await(c, name, watch)
	return ended, errors.Join(err, framed.close())
}

// collectionFor is where the build runs: in the named region, or else in its pool's.
func collectionFor(c *cli.Call, wanted resource.Resource) (resource.Name, error) {
	pool, err := poolTemplate.Parse(cmp.Or(wanted.Text("options.pool.name"), wanted.Text("options.workerPool")))
	if err != nil {
		return kind.Collection(c)
	}
	inPool := location
	if inPool.Default = pool.In("locations"); strings.Contains(inPool.Default, "$") {
		inPool.Default = "" // only the server knows what the substitution gives
	}
	return kind.With(inPool).Collection(c)
}
