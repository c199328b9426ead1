// Package datastore declares the commands of `gcops datastore` that the catalog cannot supply.
package datastore

import (
	"cmp"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
	"github.com/gcops/gcops/ops/storage"
)

var (
	api = &service.Service{Name: "datastore", Path: "v1"}

	kindsFlag      = cli.Strings("kinds", "KIND", "Only entities of these kinds")
	namespacesFlag = cli.Value("namespaces", "NAMESPACE,...", "Only entities in these namespaces, where (default) is the default one", cli.ListOf(func(name string) (string, error) {
		if name == "(default)" {
			return "", nil
		}
		return name, nil
	}))
	labelsFlag = cli.Map("operation-labels", "Labels for the operation")
)

// Group is `gcops datastore`.
var Group = &cli.Command{
	Name:    "datastore",
	Summary: "Work with Datastore",
	Commands: []*cli.Command{{
		Name:     "import",
		Summary:  "Import entities from an export in Cloud Storage",
		Examples: []string{"gcops datastore import gs://backups/monday/monday.overall_export_metadata --kinds=Order"},
		Flags:    cli.Flags{kindsFlag, namespacesFlag, labelsFlag, shape.AsyncFlag},
		Action:   cli.Action{Args: cli.One("URL"), Type: api.Type(""), Run: runImport},
	}},
}

// runImport prints the operation as it began, as gcloud does.
func runImport(c *cli.Call) error {
	export, err := storage.ParseURL(c.Args[0])
	project, projectErr := c.Project(c)
	if err = cmp.Or(err, projectErr); err != nil {
		return err
	}
	body := shape.Fields{shape.Sets("entityFilter.kinds", kindsFlag, shape.TextList), shape.Sets("entityFilter.namespaceIds", namespacesFlag, shape.TextList), shape.Sets("labels", labelsFlag, shape.Object)}.
		Into(c, resource.Empty.WithText("inputUrl", export.String()).With("entityFilter", resource.Empty).With("labels", resource.Empty))
	client := c.Client(api)
	started, err := client.Start(c, service.Once(client.Post(resource.Join("projects", project), "import", body)))
	if err == nil && !shape.AsyncFlag.Get(c) {
		_, err = client.Waiter().Wait(c, started)
	}
	if err != nil {
		return err
	}
	return c.PrintOne(started)
}
