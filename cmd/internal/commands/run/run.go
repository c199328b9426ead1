// Package run declares `gcops run`.
package run

import (
	"cmp"
	"slices"

	"github.com/gcops/gcops/cmd/internal/output"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/value"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/run"
)

const (
	regionProperty   config.Property = "run/region"
	platformProperty config.Property = "run/platform"
)

// Group is `gcops run`.
var Group = &cli.Command{
	Name:       "run",
	Summary:    "Work with Cloud Run",
	Properties: []config.Property{regionProperty, platformProperty},
	Transforms: transforms,
	Commands:   []*cli.Command{deploy, services, revisions, jobs},
}

var (
	region = shape.Part{
		Variable: "region", Flags: []*cli.Typed[string]{cli.Name("region", "REGION", "Region of the resource")}, Properties: []config.Property{regionProperty},
	}
	anyRegion = shape.Part{Variable: region.Variable, Flags: region.Flags, Properties: region.Properties, Default: run.Everywhere}

	platformFlag = cli.Value("platform", "managed", "Only the managed platform is supported", func(text string) (string, error) { return text, checkPlatform(text) })
)

func checkPlatform(platform string) error {
	if platform != "managed" {
		return cli.Unsupportedf("gcops has only the managed platform of Cloud Run, not %q", platform)
	}
	return nil
}

func kindOf(template resource.Template) shape.Kind {
	return shape.Kind{Service: run.Service, Template: template, Parts: []shape.Part{region}}
}

func client(c *cli.Call) run.Client { return run.Client{Knative: c.Client(run.Knative)} }

// managed adds --platform to an action, and keeps it from the wrong platform.
func managed(action cli.Action) cli.Action {
	inner := action.Run
	action.Run = func(c *cli.Call) error {
		if err := checkPlatform(cmp.Or(platformFlag.Get(c), c.Config.Get(platformProperty), "managed")); err != nil {
			return err
		}
		return inner(c)
	}
	return action.With(action.Args, platformFlag)
}

// describe takes a format. Without one gcloud prints a summary for people, which a script may search and gcops lacks.
func describe(kind shape.Kind, example string) *cli.Command {
	return &cli.Command{
		Name: "describe", Summary: "Show one, in the format that you name", Format: "yaml" + aliases,
		Examples: []string{"gcops run " + example + " --region=us-central1 --format=yaml"},
		Check: func(c *cli.Call) error {
			if !c.HasFormat() {
				return cli.Unsupportedf("gcops lacks gcloud's summary of this resource; give --format=yaml or another format")
			}
			return nil
		},
		Action: managed(kind.DescribeWith(func(c *cli.Call, name resource.Name) (resource.Resource, error) { return client(c).Get(c, name) })),
	}
}

// list sorts by name, and keeps those with a label if its flag is given.
func list(kind shape.Kind, label string, by *cli.Typed[string]) cli.Action {
	action := managed(kind.ListWith(func(c *cli.Call, collection resource.Name) resource.Stream {
		selector := ""
		if by != nil && by.Given(c) {
			selector = label + " = " + by.Get(c)
		}
		rows, err := client(c).List(c, collection, selector)
		if err != nil {
			return resource.Failed(err)
		}
		slices.SortStableFunc(rows, func(a, b resource.Resource) int { return cmp.Compare(a.Text("metadata.name"), b.Text("metadata.name")) })
		return resource.Each(rows...)
	}))
	action.Display = func(_ *cli.Call, options *output.Options) error {
		if options.URI {
			return cli.Unsupportedf("Cloud Run's lists have no flag --uri in gcops")
		}
		return nil
	}
	return action
}

func remove(kind shape.Kind, example string, waits bool) *cli.Command {
	return &cli.Command{
		Name: "delete", Summary: "Delete one", Format: "none",
		Examples: []string{"gcops run " + example + " --region=us-central1 --quiet"},
		Action: managed(kind.One(func(c *cli.Call, name resource.Name) error {
			if err := c.Confirm("This will delete "+string(name)+".", cli.Refuse); err != nil {
				return err
			}
			async, given := shape.AsyncFlag.Lookup(c)
			if err := client(c).Delete(c, name, given && !async || !given && waits); err != nil {
				return err
			}
			c.Changed("Deleted", string(name))
			return shape.PrintNothing(c)
		}).With(cli.One("NAME"), shape.AsyncFlag)),
	}
}

// The parts of formats that every resource shares. gcloud knows some fields by a second, short name.
const (
	readyColumn  = `ready_symbol():label=""`
	regionColumn = `metadata.labels."cloud.googleapis.com/location":label=REGION`
	asDate       = `.date("%Y-%m-%d %H:%M:%S %Z")`
	aliases      = `:(metadata.name:alias=name)`
)

func transforms(c *keypath.Call) keypath.Func {
	symbol := func(r resource.Resource) string {
		switch r.Text(`status.conditions.#(type=="Ready").status`) + r.Text(`status.conditions.#(type=="Completed").status`) {
		case "True":
			return "✔"
		case "False":
			if ready := r.Text("status.latestReadyRevisionName"); ready != "" && ready != r.Text("status.latestCreatedRevisionName") {
				return "!"
			}
			return "X"
		}
		return "…"
	}
	condition := func(kind, field string) func(resource.Resource) string {
		return func(r resource.Resource) string { return r.Text(`status.conditions.#(type=="` + kind + `").` + field) }
	}
	read := map[string]func(resource.Resource) string{
		"ready_symbol": symbol, "ready_time": condition("Ready", "lastTransitionTime"),
		"active": func(r resource.Resource) string {
			return map[string]string{"True": "yes"}[condition("Active", "status")(r)]
		},
	}[c.Name]
	if read == nil {
		return nil
	}
	return func(v value.Value) (value.Value, error) {
		return value.Text(read(resource.Resource(v.AppendJSON(nil)))), nil
	}
}
