package run

import (
	"slices"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/commands/sdk"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/run"
)

// setting is one or more flags, and what they do to a service or a job.
type setting struct {
	flag  cli.Flag
	level run.Level // Template, if it makes a new revision
	apply func(*cli.Call, *run.Draft)
}

type settings []setting

func (all settings) flags() (flags cli.Flags) {
	for _, each := range all {
		flags = append(flags, each.flag)
	}
	return flags
}

func (all settings) given(c *cli.Call) settings {
	return slices.DeleteFunc(slices.Clone(all), func(each setting) bool { return !(cli.Flags{each.flag}).Given(c) })
}

func (all settings) apply(c *cli.Call, d *run.Draft) {
	for _, each := range all.given(c) {
		each.apply(c, d)
	}
}

func (all settings) revise(c *cli.Call) bool {
	return slices.ContainsFunc(all.given(c), func(each setting) bool { return each.level == run.Template })
}

func sets[T any](flag *cli.Typed[T], apply func(*run.Draft, T)) setting {
	return setting{flag, run.Template, func(c *cli.Call, d *run.Draft) { apply(d, flag.Get(c)) }}
}

// annotates removes the annotation for an empty text.
func annotates[T any](flag *cli.Typed[T], level run.Level, key string, spell func(T) string) setting {
	return setting{flag, level, func(c *cli.Call, d *run.Draft) {
		if text := spell(flag.Get(c)); text != "" {
			d.Annotate(level, key, text)
		} else {
			d.Unannotate(level, key)
		}
	}}
}

// clears is a switch that removes annotations.
func clears(name, usage string, keys ...string) setting {
	return sets(cli.Bool(name, usage), func(d *run.Draft, on bool) {
		if on {
			d.Unannotate(run.Template, keys...)
		}
	})
}

func asIs(text string) string { return text }

func python(on bool) string { return map[bool]string{true: "True", false: "False"}[on] }

func seconds(duration time.Duration) resource.Resource {
	return resource.Scalar(int64(duration / time.Second))
}

func inContainer(flag *cli.Typed[string], field string) setting {
	return sets(flag, func(d *run.Draft, text string) { d.Set(d.Container(field), resource.String(text)) })
}

func words(name, usage string) setting {
	return sets(cli.Strings(name, "WORD", usage).Merging(cli.Joined), func(d *run.Draft, words []string) { d.Set(d.Container(name), resource.Strings(words...)) })
}

const (
	ours       = "run.googleapis.com/"
	connector  = ours + "vpc-access-connector"
	egress     = ours + "vpc-access-egress"
	interfaces = ours + "network-interfaces"
)

var imageFlag = cli.Name("image", "IMAGE", "Container image to run")

// common are the settings of both services and jobs, in the order in which they apply.
var common = settings{
	inContainer(imageFlag, "image"),
	variables, databases, unmounts, secrets, mounts,
	inContainer(cli.Name("cpu", "CPUS", "Limit on CPUs"), "resources.limits.cpu"),
	inContainer(cli.Name("memory", "SIZE", "Limit on memory, such as 512Mi"), "resources.limits.memory"),
	sets(cli.Name("service-account", "EMAIL", "Account that the code runs as"), func(d *run.Draft, email string) {
		d.Set(d.Pod("serviceAccountName"), resource.String(email))
	}),
	labels,
	annotates(cli.Name("vpc-connector", "CONNECTOR", "Serverless VPC Access connector"), run.Template, connector, asIs),
	annotates(cli.Choice("vpc-egress", "Which traffic goes through the VPC", "all-traffic", "private-ranges-only", "all"), run.Template, egress, asIs),
	clears("clear-vpc-connector", "Use no connector", connector, egress),
	words("command", "Entry point, in place of the image's"),
	words("args", "Arguments, in place of the image's"),
	annotates(cli.Name("key", "KEY", "Cloud KMS key that encrypts it"), run.Template, ours+"encryption-key", asIs),
	annotates(cli.Choice("execution-environment", "Sandbox", "gen1", "gen2"), run.Template, ours+"execution-environment", asIs),
	annotates(cli.Name("binary-authorization", "POLICY", "Binary Authorization policy"), run.Own, ours+"binary-authorization", asIs),
	network,
	clears("clear-network", "Leave the VPC network", interfaces, egress),
}

var (
	networkFlag     = cli.String("network", "NETWORK", "VPC network to send traffic to")
	subnetFlag      = cli.String("subnet", "SUBNET", "Subnetwork to take addresses from")
	networkTagsFlag = cli.Strings("network-tags", "TAG", "Network tags")

	network = setting{cli.Flags{networkFlag, subnetFlag, networkTagsFlag}, run.Template, func(c *cli.Call, d *run.Draft) {
		present := resource.Resource(d.Annotation(run.Template, interfaces)).Part("0")
		var fields []string
		// The annotation is JSON inside a string, so it is spaced as gcloud spaces it.
		add := func(key string, given bool, texts []string, isList bool) {
			if !given {
				texts = present.Texts(key)
			}
			quoted := make([]string, len(texts))
			for i, text := range texts {
				quoted[i] = string(resource.String(text))
			}
			if value := strings.Join(quoted, ", "); isList && value != "" {
				fields = append(fields, `"`+key+`": [`+value+"]")
			} else if value != "" && value != `""` {
				fields = append(fields, `"`+key+`": `+value)
			}
		}
		add("network", networkFlag.Given(c), []string{networkFlag.Get(c)}, false)
		add("subnetwork", subnetFlag.Given(c), []string{subnetFlag.Get(c)}, false)
		add("tags", networkTagsFlag.Given(c), networkTagsFlag.Get(c), true)
		if fields == nil {
			d.Unannotate(run.Template, interfaces, egress)
		} else {
			d.Annotate(run.Template, interfaces, "[{"+strings.Join(fields, ", ")+"}]")
		}
	}}
)

// stamp says who wrote, as gcloud does: tools that ignore these annotations look for its name.
func stamp(d *run.Draft, levels ...run.Level) {
	for _, level := range levels {
		d.Annotate(level, ours+"client-name", "gcloud")
		d.Annotate(level, ours+"client-version", sdk.Matched)
	}
	d.Unannotate(run.Own, ours+"binary-authorization-breakglass") // it holds for one deployment only
}
