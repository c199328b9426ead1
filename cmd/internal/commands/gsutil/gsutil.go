// Package gsutil declares gsutil's commands, over the same work as `gcops storage`.
package gsutil

import (
	"fmt"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/storage/work"
	"github.com/gcops/gcops/ops/storage/transfer"
)

// Group is what the binary is under the name gsutil.
var Group = &cli.Command{
	Name:    "gsutil",
	Summary: "Run gsutil's commands, with its options",
	Details: "Before the command stand -m, -q, -h HEADER, -o OPTION, -u BILLING_PROJECT and -i SERVICE_ACCOUNT.",
	Getopt:  true,
	Aliases: map[string]string{"u": "billing-project", "i": "impersonate-service-account"},
	Flags:   cli.Flags{manyFlag, silentFlag, headerFlag, optionFlag},
	Commands: guarded(
		cat, cors, cp, defaultClass, du, policy, kms, label, lifecycle, logging, ls, mb, mv, prevention, rb, retention, rm, rsync, setmeta, stat,
		uniformAccess("ubla"), uniformAccess("uniformbucketlevelaccess"), uniformAccess("bucketpolicyonly"), version, versioning, web,
	),
}

var version = &cli.Command{
	Name: "version", Summary: "Show the release of gsutil that gcops follows", Examples: []string{"gcops gsutil version"},
	Action: cli.Action{ReadOnly: true, Run: func(c *cli.Call) error {
		_, err := fmt.Fprintln(c.Data(), "gsutil version: 5.37")
		return err
	}},
}

var (
	manyFlag   = cli.Bool("many", "Go on however many fail; the work is always parallel").Alias("m")
	silentFlag = cli.Bool("silent", "Show no progress").Alias("q")
	optionFlag = cli.Value("option", "SECTION:NAME=VALUE", "A setting for how much runs at once", parseOption).Alias("o").Merging(cli.Joined)
)

// option is a setting of gsutil's that limits the work at once.
type option struct{ workers int }

// parseOption takes only those settings whose promise gcops keeps.
func parseOption(text string) ([]option, error) {
	name, value, _ := strings.Cut(text, "=")
	switch name = strings.TrimSpace(name); strings.ToLower(name) + "=" + strings.TrimSpace(value) {
	case "gsutil:parallel_composite_upload_threshold=0", "gsutil:parallel_process_count=1", "gsutil:check_hashes=always":
		return nil, nil
	}
	if strings.EqualFold(name, "GSUtil:parallel_thread_count") {
		workers, err := cli.IntFrom(1)(value)
		return []option{{workers}}, err
	}
	return nil, cli.Unsupportedf("gcops has no setting %s with this value; leave it out", name)
}

// job is what the options before the command say.
func job(c *cli.Call) work.Job {
	headers := headersOf(c)
	j := work.Job{Silent: silentFlag.Get(c), Options: transfer.Options{Attributes: headers.Attributes, Condition: headers.Condition, Persist: manyFlag.Get(c)}}
	for _, option := range optionFlag.Get(c) {
		j.Workers = option.workers
	}
	return j
}

// reported is the verb with which a change is reported, if it is.
func reported(c *cli.Call, verb string) string {
	if silentFlag.Get(c) {
		return ""
	}
	return verb
}

// guarded gives each command the checks that all of them need.
func guarded(commands ...*cli.Command) []*cli.Command {
	for _, command := range commands {
		run := command.Action.Run
		if run == nil {
			guarded(command.Commands...)
			continue
		}
		command.Check = func(c *cli.Call) error {
			if headerFlag.Given(c) && command != cp && command != mv && command != rsync && command != rm {
				return cli.Unsupportedf("gcops takes -h only for cp, mv, rm and rsync")
			}
			return work.CheckSchemes(c)
		}
		command.Action.Display = work.FixedLayout
		command.Action.Run = func(c *cli.Call) error {
			if err := checkBoto(c.Env); err != nil {
				return err
			}
			return run(c)
		}
	}
	return commands
}
