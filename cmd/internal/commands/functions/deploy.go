package functions

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/functions"
	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/storage"
)

var (
	sourceFlag = cli.Name("source", "SOURCE", "A directory (default .), a zip in gs://, or a URL in Cloud Source Repositories")
	stageFlag  = cli.Value("stage-bucket", "BUCKET", "Bucket to upload a directory to, in place of one of Google's", parseBucket)
	publicFlag = cli.Bool("allow-unauthenticated", "Let anyone call the function, or with --no-allow-unauthenticated no longer")
)

func parseBucket(text string) (string, error) {
	at, err := storage.ParseURL(storage.Scheme + strings.TrimPrefix(text, storage.Scheme))
	if err == nil && !at.IsBucket() {
		err = fmt.Errorf("%q is not a bucket", text)
	}
	return at.Bucket, err
}

var deploy = &cli.Command{
	Name:    "deploy",
	Summary: "Create or update a function, and wait until it serves",
	Details: "A setting that no flag names stays as it is. A new function is private unless --allow-unauthenticated is given.",
	Examples: []string{
		"mkdir fn && touch fn/main.py fn/requirements.txt && gcops functions deploy greet --source=fn --runtime=python313 --trigger-http --region=us-central1",
	},
	Flags: cli.Flags{sourceFlag, stageFlag, shape.IgnoreFileFlag, publicFlag, triggerFlags, settingFlags(), networkFlags, mapFlags},
	Check: func(c *cli.Call) error {
		_, err := remoteSource(sourceFlag.Get(c))
		return cmp.Or(err, checkSettings(c), checkTrigger(c), checkGeneration(c, statedGeneration(c)))
	},
	Action: onName(runDeploy),
}

func runDeploy(c *cli.Call, name resource.Name, generation functions.Generation) error {
	client := clientOf(c)
	function, err := client.Find(c, name, generation)
	if err != nil && !rest.IsStatus(err, http.StatusNotFound) {
		return err
	}
	if err := checkGeneration(c, function.Generation); err != nil {
		return err
	}
	code, err := sourceOf(c, function)
	if err != nil {
		return err
	}
	editMaps, err := readMapEdits(c, name.In("projects"))
	if err != nil {
		return err
	}
	function, err = client.Deploy(c, function, functions.Deployment{Source: code, Edit: func(draft *functions.Draft) error {
		return cmp.Or(editTrigger(c, draft), editSettings(c, draft), editNetwork(c, draft), editMaps(draft))
	}})
	if err != nil {
		return err
	}
	c.Changed("Deployed", string(name))
	if err := setPublic(c, function); err != nil {
		return fmt.Errorf("the function is deployed, but who may call it has not changed: %w", err)
	}
	return c.PrintOne(function.State)
}

func setPublic(c *cli.Call, function functions.Function) (err error) {
	switch public, given := publicFlag.Lookup(c); {
	case !given:
	case public && function.Generation == functions.First && !function.IsHTTP():
		c.Warn("the function stays private: in the first generation, only one with --trigger-http can be called by anyone")
	case c.DryRun(): // a new function has no policy to read yet
		c.API.Progress.Report(progress.Planned, "INVOKER "+string(function.Name), fmt.Sprintf("%s=%t", functions.Everyone, public))
	default:
		_, err = clientOf(c).SetInvoker(c, function, functions.Everyone, public)
	}
	return err
}

// remoteSource is the zero Source for a directory.
func remoteSource(text string) (code functions.Source, err error) {
	switch {
	case strings.HasPrefix(text, storage.Scheme):
		if code.Archive, err = storage.ParseURL(text); err == nil {
			err = code.Archive.CheckName()
		}
	case strings.HasPrefix(text, "https://"):
		code.Repository, err = functions.ParseRepository(text)
	}
	return code, err
}

func sourceOf(c *cli.Call, function functions.Function) (functions.Source, error) {
	code, err := remoteSource(sourceFlag.Get(c))
	if code != (functions.Source{}) || !sourceFlag.Given(c) && !stageFlag.Given(c) && function.KeepsItsSource() {
		return code, err
	}
	code.Bucket = stageFlag.Get(c)
	code.Tree, err = shape.ChooseSource(c, cmp.Or(sourceFlag.Get(c), "."), "node_modules")
	return code, err
}

// statedGeneration is the one that the line itself names.
func statedGeneration(c *cli.Call) functions.Generation {
	switch {
	case secondFlag.Get(c):
		return functions.Second
	case secondFlag.Given(c), firstFlag.Get(c):
		return functions.First
	default:
		return functions.Unknown
	}
}

// checkGeneration refuses the flags that a generation has no setting for.
func checkGeneration(c *cli.Call, generation functions.Generation) error {
	if generation == functions.Unknown {
		return nil
	}
	for _, each := range settings {
		if each.field.In(generation) == "" && each.flags().Given(c) {
			return fmt.Errorf("--%s is not for a function of this generation", each.flag.Name())
		}
	}
	switch {
	case generation == functions.Second:
		return nil
	case secondTriggerFlags.Given(c), directFlags.Given(c):
		return errors.New("event filters, a trigger's own location or account, and direct VPC egress are only for the second generation")
	case timeoutFlag.Get(c) > longestFirstRun:
		return fmt.Errorf("--timeout is at most %s in the first generation", longestFirstRun)
	default:
		return nil
	}
}
