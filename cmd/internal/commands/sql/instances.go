package sql

import (
	"net/http"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/cloudsql"
	"github.com/gcops/gcops/ops/resource"
)

var instances = &cli.Command{
	Name: "instances", Summary: "Work with Cloud SQL instances",
	Commands: []*cli.Command{deleteInstance, describeInstance, listInstances, patch, restart},
}

const labelsAlias = ":(settings.userLabels:alias=labels:label=LABELS) "

// shown gives an instance that is turned off the state that gcloud shows. The API calls it RUNNABLE.
func shown(row resource.Resource) resource.Resource {
	if row.Text("settings.activationPolicy") == "NEVER" {
		return row.WithText("state", "STOPPED")
	}
	return row
}

var describeInstance = &cli.Command{
	Name:     "describe",
	Summary:  "Show an instance",
	Examples: []string{"gcops sql instances describe shop --format='value(connectionName)'"},
	Check:    checkInstance,
	Format:   labelsAlias + "default",
	Action: instance.DescribeWith(func(c *cli.Call, name resource.Name) (resource.Resource, error) {
		found, err := c.Client(cloudsql.Service).Get(c, name)
		return shown(found), err
	}),
}

func addressColumn(sort string) string {
	return `ip_addresses.filter("type:` + sort + `").*extract(ip_address).flatten().yesno(no="-"):label=` + sort + "_ADDRESS"
}

var listInstances = &cli.Command{
	Name:     "list",
	Summary:  "List instances",
	Examples: []string{"gcops sql instances list"},
	Format: labelsAlias + "table(name, databaseVersion, firstof(gceZone,region):label=LOCATION, settings.tier, " +
		addressColumn("PRIMARY") + ", " + addressColumn("PRIVATE") + ", state:label=STATUS)",
	Action: instance.ListWith(func(c *cli.Call, collection resource.Name) resource.Stream {
		client := c.Client(cloudsql.Service)
		return edited(client.Items(c, "items", client.Listing(collection, c.PageSize())), shown)
	}),
}

var restart = &cli.Command{
	Name:     "restart",
	Summary:  "Restart an instance",
	Examples: []string{"gcops sql instances restart shop --quiet"},
	Flags:    cli.Flags{shape.AsyncFlag},
	Check:    checkInstance,
	Action: instance.One(func(c *cli.Call, name resource.Name) error {
		if err := c.Confirm("This will drop every connection to "+string(name)+".", cli.GoAhead); err != nil {
			return err
		}
		on := instanceOf(c, name)
		return change(c, "Restarted", name, on.Work(on.Request(http.MethodPost, name.Child("restart")), ofType("RESTART")), nil)
	}),
}

var finalBackup = shape.Fields{
	shape.SetsBool("enableFinalBackup", "enable-final-backup", "Take a backup first, which outlives the instance"),
	shape.SetsText("finalBackupDescription", cli.String("final-backup-description", "TEXT", "What that backup is")),
	shape.Sets("finalBackupTtlDays", cli.Int("final-backup-retention-days", 1, "How many days it is kept"), resource.Scalar),
}

var deleteInstance = &cli.Command{
	Name:     "delete",
	Summary:  "Delete an instance with its data",
	Examples: []string{"gcops sql instances delete legacy --quiet"},
	Flags:    cli.Flags{finalBackup.Flags(), shape.AsyncFlag},
	Check:    checkInstance,
	Action: instance.One(func(c *cli.Call, name resource.Name) error {
		if err := shape.ConfirmDeletion(c, []resource.Name{name}); err != nil {
			return err
		}
		on := instanceOf(c, name)
		request := on.Request(http.MethodDelete, name)
		for parameter, value := range finalBackup.Into(c, resource.Empty).Get("@this").ForEach {
			request = request.With(parameter.Str, value.String())
		}
		return change(c, "Deleted", name, on.InTurn(on.Delete(name, request)), nil)
	}),
}
