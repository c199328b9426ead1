package run

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/run"
)

var (
	jobKind = kindOf(run.Jobs)

	tasksFlag       = cli.Int("tasks", 1, "Number of tasks")
	taskTimeoutFlag = cli.Duration("task-timeout", "How long one attempt at a task may take")
	waitFlag        = cli.Bool("wait", "Wait until the execution has ended, and fail if it does")
	executeNowFlag  = cli.Bool("execute-now", "Start the job once it is ready")
	argsFlag        = cli.Strings("args", "WORD", "Arguments for this execution").Merging(cli.Joined)

	jobSettings = slices.Concat(common, settings{
		sets(cli.Int("parallelism", 0, "Most tasks that run at once"), func(d *run.Draft, count int) {
			d.Set("spec.template.spec.parallelism", resource.Scalar(count))
		}),
		sets(tasksFlag, func(d *run.Draft, count int) { d.Set("spec.template.spec.taskCount", resource.Scalar(count)) }),
		sets(cli.Int("max-retries", 0, "How often a task is tried again"), func(d *run.Draft, count int) { d.Set(d.Pod("maxRetries"), resource.Scalar(count)) }),
		sets(taskTimeoutFlag, func(d *run.Draft, limit time.Duration) {
			d.Set(d.Pod("timeoutSeconds"), resource.String(strconv.Itoa(int(limit/time.Second))))
		}),
	})
)

var jobs = &cli.Command{
	Name:    "jobs",
	Summary: "Work with jobs",
	Commands: append(policyOf(jobKind, "a job", "jobs %s migrate"),
		writeJob("create", "Create a job", "report", run.MustBeNew), writeJob("deploy", "Create or update a job", "migrate", run.MayExist),
		writeJob("update", "Change a job's settings", "migrate", run.MustExist),
		execute, describe(jobKind, "jobs describe migrate"), remove(jobKind, "jobs delete migrate", true),
		&cli.Command{
			Name:     "list",
			Summary:  "List jobs, in every region unless one is given",
			Examples: []string{"gcops run jobs list"},
			Format: `table(` + readyColumn + `, metadata.name:label=JOB, ` + regionColumn + `, status.latestCreatedExecution.creationTimestamp` + asDate +
				`:label="LAST RUN AT", metadata.creationTimestamp` + asDate + `:label=CREATED, metadata.annotations."run.googleapis.com/creator":label="CREATED BY")` + aliases,
			Action: list(jobKind.With(anyRegion), "", nil),
		}),
}

func writeJob(verb, summary, example string, presence run.Presence) *cli.Command {
	return &cli.Command{
		Name: verb, Summary: summary, Format: "none",
		Examples: []string{"gcops run jobs " + verb + " " + example + " --region=us-central1 --image=us-docker.pkg.dev/demo/apps/tool:v2"},
		Flags:    cli.Flags{jobSettings.flags(), executeNowFlag, cli.AtMostOne(shape.AsyncFlag, waitFlag)},
		Check: func(c *cli.Call) error {
			if presence != run.MustExist && !imageFlag.Given(c) {
				return cli.Usagef("--image is required")
			}
			return nil
		},
		Action: jobKind.One(func(c *cli.Call, name resource.Name) error {
			written, err := client(c).Write(c, name, presence, func(d *run.Draft) {
				if stamp(d, run.Own, run.Template); imageFlag.Given(c) {
					d.ForceRevision() // so that a tag is resolved again
				}
				jobSettings.apply(c, d)
			})
			if err != nil {
				return err
			}
			if !executeNowFlag.Get(c) && !waitFlag.Get(c) || written == rest.Planned {
				return conclude(c, name, written)
			}
			if written, err = client(c).Await(c, name, written, run.Ready); err != nil {
				return err
			}
			if _, err := start(c, name, func(*run.Draft) resource.Resource { return "" }); err != nil {
				return err
			}
			return c.PrintOne(written)
		}),
	}
}

var execute = &cli.Command{
	Name:     "execute",
	Summary:  "Run a job once",
	Details:  "It returns once the execution has started, unless you give --wait or --async.",
	Examples: []string{"gcops run jobs execute migrate --region=us-central1 --wait"},
	Flags:    cli.Flags{cli.AtMostOne(shape.AsyncFlag, waitFlag), argsFlag, variableFlags.update, tasksFlag, taskTimeoutFlag},
	Format:   "none",
	Action: jobKind.One(func(c *cli.Call, name resource.Name) error {
		execution, err := start(c, name, func(job *run.Draft) resource.Resource { return overrides(c, job) })
		if err != nil {
			return err
		}
		return c.PrintOne(execution)
	}),
}

func overrides(c *cli.Call, job *run.Draft) (all resource.Resource) {
	set := func(path string, value resource.Resource) { all = cmp.Or(all, resource.Empty).With(path, value) }
	if args, given := argsFlag.Lookup(c); len(args) > 0 {
		set("containerOverrides.0.args", resource.Strings(args...))
	} else if given {
		set("containerOverrides.0.clearArgs", "true")
	}
	for _, pair := range variableFlags.update.Get(c) {
		set("containerOverrides.0.env.-1", resource.Empty.WithText("name", pair.Key).WithText("value", pair.Value))
	}
	if all != "" && job.Text(job.Container("name")) != "" {
		set("containerOverrides.0.name", job.Part(job.Container("name")))
	}
	if count, given := tasksFlag.Lookup(c); given {
		set("taskCount", resource.Scalar(count))
	}
	if limit, given := taskTimeoutFlag.Lookup(c); given {
		set("timeoutSeconds", seconds(limit))
	}
	return all
}

func start(c *cli.Call, job resource.Name, overrides func(*run.Draft) resource.Resource) (resource.Resource, error) {
	execution, err := client(c).Execute(c, job, func() (string, error) { return c.Identity.Account(c) }, overrides)
	if err != nil {
		return "", err
	}
	name := job.Parent().Child("executions", execution.Text("metadata.name"))
	switch c.Changed("Started", string(name)); {
	case shape.AsyncFlag.Get(c):
		return execution, nil
	case waitFlag.Get(c):
		return client(c).Await(c, name, execution, run.Completed)
	default:
		return client(c).Await(c, name, execution, run.Started)
	}
}
