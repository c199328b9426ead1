package run

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/run"
)

var (
	serviceKind  = kindOf(run.Services)
	revisionKind = kindOf(run.Revisions)
	serviceFlag  = cli.Name("service", "SERVICE", "List only the revisions of this service")
)

var services = &cli.Command{
	Name:    "services",
	Summary: "Work with services",
	Commands: append(policyOf(serviceKind, "a service", "services %s shop"),
		update, updateTraffic, replace, describe(serviceKind, "services describe shop"), remove(serviceKind, "services delete shop", true),
		&cli.Command{
			Name:     "list",
			Summary:  "List services, in every region unless one is given",
			Examples: []string{"gcops run services list"},
			Format: `table(` + readyColumn + `, metadata.name:label=SERVICE, ` + regionColumn + `, status.url:label=URL,
				metadata.annotations."serving.knative.dev/lastModifier":label="LAST DEPLOYED BY", ready_time():label="LAST DEPLOYED AT")` + aliases,
			Action: list(serviceKind.With(anyRegion), "", nil),
		}),
}

var revisions = &cli.Command{
	Name:    "revisions",
	Summary: "Work with the revisions of services",
	Commands: []*cli.Command{
		describe(revisionKind, "revisions describe shop-00001-abc"), remove(revisionKind, "revisions delete shop-00001-abc", false),
		{
			Name:     "list",
			Summary:  "List revisions",
			Examples: []string{"gcops run revisions list --region=us-central1 --service=shop"},
			Flags:    cli.Flags{serviceFlag},
			Format: `table(` + readyColumn + `, metadata.name:label=REVISION, active():label=ACTIVE, metadata.labels."serving.knative.dev/service":label=SERVICE:sort=1,
				metadata.creationTimestamp` + asDate + `:label=DEPLOYED:sort=2:reverse, metadata.annotations."serving.knative.dev/creator":label="DEPLOYED BY")` + aliases,
			Action: list(revisionKind, "serving.knative.dev/service", serviceFlag),
		},
	},
}

func policyOf(kind shape.Kind, noun, example string) []*cli.Command {
	commands := kind.Policy(noun, iam.Queried).Commands("run " + example + " --region=us-central1")
	for _, command := range commands {
		command.Action = managed(command.Action)
	}
	return commands
}

var replace = &cli.Command{
	Name:     "replace",
	Summary:  "Create or replace a service from a YAML file",
	Examples: []string{"gcops run services describe shop --region=us-central1 --format=yaml >shop.yaml && gcops run services replace shop.yaml"},
	Format:   "none",
	Action:   managed(cli.Action{Args: cli.One("FILE"), Flags: cli.Flags{serviceKind.Flags(), shape.AsyncFlag}, Type: run.Service.Type(""), Run: replaceService}),
}

func replaceService(c *cli.Call) error {
	wanted, err := c.ReadDocument(c.Args[0])
	if err != nil {
		return err
	}
	if wanted.Text("kind") != "Service" || !resource.IsID(wanted.Text("metadata.name")) {
		return fmt.Errorf("%s must have kind: Service, and a metadata.name", c.Args[0])
	}
	kind, labelled := serviceKind, wanted.Get("metadata.labels").Map()["cloud.googleapis.com/location"].Str
	if labelled != "" {
		kind = kind.With(shape.Part{Variable: region.Variable, Flags: region.Flags, Default: labelled})
	}
	name, err := kind.Resolve(c, wanted.Text("metadata.name"))
	if err != nil {
		return err
	}
	// The server checks a project's number.
	namespace := wanted.Text("metadata.namespace")
	if namespace != name.In("projects") && strings.Trim(namespace, "0123456789") != "" || cmp.Or(labelled, name.In("locations")) != name.In("locations") {
		return fmt.Errorf("%s names another project or region than %s", c.Args[0], name.Parent())
	}
	written, err := client(c).Write(c, name, run.MayExist, func(d *run.Draft) {
		present := d.Resource
		d.Resource = wanted.WithText("metadata.namespace", cmp.Or(namespace, name.In("projects")))
		d.Set("metadata.resourceVersion", present.Part("metadata.resourceVersion"))
		for key, value := range present.Get("metadata.annotations").Map() {
			if strings.HasPrefix(key, "serving.knative.dev") { // the server's own, which it refuses to have changed
				d.Annotate(run.Own, key, value.Str)
			}
		}
	})
	if err != nil {
		return err
	}
	return conclude(c, name, written)
}
