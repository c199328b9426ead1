package run

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gcops/gcops/ops/rest"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/run"
)

const boost = ours + "startup-cpu-boost"

// byDefault is what countFlag makes of the word "default".
const byDefault = -1

func countFlag(name, usage string) *cli.Typed[int] {
	return cli.Value(name, "N|default", usage, func(text string) (int, error) {
		if text == "default" {
			return byDefault, nil
		}
		return cli.IntFrom(0)(text)
	})
}

// above spells a count, or nothing for one that means no bound.
func above(least int) func(int) string {
	return func(count int) string {
		if count <= least {
			return ""
		}
		return strconv.Itoa(count)
	}
}

func negated(on bool) string { return python(!on) }

var (
	suffixFlag    = cli.String("revision-suffix", "SUFFIX", "What follows the service's name in the revision's")
	tagFlag       = cli.Name("tag", "TAG", "Traffic tag for the new revision")
	noTrafficFlag = cli.Bool("no-traffic", "Keep traffic away from the new revision")
	publicFlag    = cli.Bool("allow-unauthenticated", "Let anyone call the service")

	serviceSettings = slices.Concat(common, settings{
		annotates(cli.String("description", "TEXT", "Description"), run.Own, ours+"description", asIs),
		annotates(countFlag("min-instances", "Least number of instances of the revision"), run.Template, "autoscaling.knative.dev/minScale", above(0)),
		annotates(countFlag("max-instances", "Most instances of the revision"), run.Template, "autoscaling.knative.dev/maxScale", above(byDefault)),
		annotates(countFlag("min", "Least number of instances of the service"), run.Own, ours+"minScale", above(0)),
		annotates(cli.Int("max", 0, "Most instances of the service"), run.Own, ours+"maxScale", strconv.Itoa),
		sets(countFlag("concurrency", "Most requests that an instance takes at once"), func(d *run.Draft, count int) {
			d.Set(d.Pod("containerConcurrency"), resource.Resource(above(byDefault)(count)))
		}),
		sets(cli.Duration("timeout", "How long a request may take"), func(d *run.Draft, limit time.Duration) { d.Set(d.Pod("timeoutSeconds"), seconds(limit)) }),
		annotates(cli.Choice("ingress", "Where requests may come from", "all", "internal", "internal-and-cloud-load-balancing"), run.Own, ours+"ingress", asIs),
		sets(countFlag("port", "Port that takes requests"), func(d *run.Draft, port int) { d.SetPort(int64(max(port, 0))) }),
		annotates(cli.Bool("cpu-throttling", "Give the CPU only while there are requests"), run.Template, ours+"cpu-throttling", python),
		annotates(cli.Bool("cpu-boost", "Give more CPU at start-up"), run.Template, boost, python),
		annotates(cli.Bool("default-url", "Answer at the run.app URL"), run.Own, ours+"default-url-disabled", negated),
		annotates(cli.Bool("invoker-iam-check", "Check that callers have the invoker's role"), run.Own, ours+"invoker-iam-disabled", negated),
		annotates(cli.Bool("session-affinity", "Send a client's requests to one instance"), run.Template, ours+"sessionAffinity", func(on bool) string {
			return map[bool]string{true: "true"}[on]
		}),
		sets(suffixFlag, func(*run.Draft, string) {}), // release names the revision
		{noTrafficFlag, run.Own, func(c *cli.Call, d *run.Draft) {
			if noTrafficFlag.Get(c) {
				d.HoldTraffic()
			}
		}},
		sets(tagFlag, func(d *run.Draft, tag string) {
			d.Tag(map[string]string{tag: d.Text(string(run.Template) + ".name")}, func(string) bool { return false })
		}),
	})
)

var deploy = &cli.Command{
	Name:    "deploy",
	Summary: "Create or update a service, and wait until its new revision serves",
	Details: "Settings that you leave out stay as they are. A new service is private unless you give --allow-unauthenticated.",
	Examples: []string{
		"gcops run deploy shop --region=us-central1 --image=us-docker.pkg.dev/demo/apps/shop:v2 --update-env-vars=MODE=fast",
	},
	Flags:  cli.Flags{serviceSettings.flags(), sourceFlag, publicFlag, shape.AsyncFlag},
	Format: "none",
	Check:  checkCode,
	Action: managed(serviceKind.One(func(c *cli.Call, name resource.Name) error { return release(c, name, run.MayExist) })),
}

var update = &cli.Command{
	Name:     "update",
	Summary:  "Change a service's settings, and wait until its new revision serves",
	Details:  "Without --image, the new revision runs the very image that the latest one does, whatever its tag points at by now.",
	Examples: []string{"gcops run services update shop --region=us-central1 --update-env-vars=MODE=fast"},
	Flags:    cli.Flags{serviceSettings.flags(), shape.AsyncFlag},
	Format:   "none",
	Check: func(c *cli.Call) error {
		if len(serviceSettings.given(c)) == 0 {
			return errors.New("no flag says what to change")
		}
		return nil
	},
	Action: managed(serviceKind.One(func(c *cli.Call, name resource.Name) error { return release(c, name, run.MustExist) })),
}

func release(c *cli.Call, name resource.Name, presence run.Presence) error {
	built, err := buildSource(c, name)
	if err != nil {
		return err
	}
	revises := serviceSettings.revise(c) || presence == run.MayExist
	written, err := client(c).Write(c, name, presence, func(d *run.Draft) {
		switch {
		case suffixFlag.Given(c) || tagFlag.Given(c):
			d.NameRevision(suffixFlag.Get(c))
		case revises:
			d.ForceRevision()
		}
		if stamp(d, run.Own); revises {
			stamp(d, run.Template)
		}
		if d.New {
			d.Annotate(run.Template, boost, python(true))
		}
		if serviceSettings.apply(c, d); built != nil {
			built(d)
		} else if revises && !imageFlag.Given(c) {
			client(c).PinImage(c, d)
		}
	})
	if err != nil {
		return err
	}
	// gcloud only warns if this fails, which leaves a service public that was meant to be private.
	if err := admitEveryone(c, name, written); err != nil {
		return fmt.Errorf("the service is deployed, but who may call it is unchanged: %w", err)
	}
	return conclude(c, name, written)
}

func admitEveryone(c *cli.Call, name resource.Name, written resource.Resource) error {
	public, given := publicFlag.Lookup(c)
	if !given {
		return nil
	}
	everyone := iam.Grant{Member: "allUsers", Role: "roles/run.invoker", Condition: &iam.Condition{}}
	edit := iam.Add(everyone)
	if !public {
		edit = func(policy resource.Resource, _ bool) (resource.Resource, error) {
			return iam.RemoveAll(everyone)(policy, true)
		}
	}
	_, err := iam.Of(c.Client(run.Service), name, iam.Queried).Change(c, edit)
	if written == rest.Planned && rest.IsStatus(err, http.StatusNotFound) { // a service that was only planned has no policy
		return nil
	}
	return err
}

// conclude waits for a service or a job that was written, and prints it.
func conclude(c *cli.Call, name resource.Name, written resource.Resource) error {
	written, err := settle(c, name, written)
	if err != nil {
		return err
	}
	return c.PrintOne(written)
}

func settle(c *cli.Call, name resource.Name, written resource.Resource) (resource.Resource, error) {
	if shape.AsyncFlag.Get(c) {
		c.Changed("Started deploying", string(name))
		return written, nil
	}
	ready, err := client(c).Await(c, name, written, run.Ready)
	if err == nil {
		c.Changed("Deployed", strings.TrimSpace(string(name)+" "+ready.Text("status.url")))
	}
	return ready, err
}
