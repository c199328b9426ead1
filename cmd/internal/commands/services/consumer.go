package services

import (
	"cmp"
	"strconv"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// beta has the methods that version 1 lacks.
var beta = &service.Service{Name: "serviceusage", Path: "v1beta1"}

var (
	serviceFlag      = cli.Name("service", "SERVICE", "The API, such as pubsub.googleapis.com").Required()
	folderFlag       = cli.Name("folder", "NUMBER", "Folder that uses the API, in place of the project")
	organizationFlag = cli.Name("organization", "NUMBER", "Organization that uses the API, in place of the project")
)

var identity = &cli.Command{Name: "identity", Summary: "Work with the accounts that Google's services act as", Commands: []*cli.Command{{
	Name:     "create",
	Summary:  "Make an API's service agent, if it is not there yet",
	Examples: []string{"gcops services identity create --service=pubsub.googleapis.com --format='value(email)'"},
	Flags:    cli.Flags{serviceFlag, cli.AtMostOne(folderFlag, organizationFlag)},
	Format:   "none",
	Action: cli.Action{Run: func(c *cli.Call) error {
		consumer, err := consumerOf(c)
		if err != nil {
			return err
		}
		client := c.Client(beta)
		ended, err := client.Apply(c, service.Repeatable(client.Post(consumer.Child("services", serviceFlag.Get(c)), "generateServiceIdentity", nil)))
		if err != nil {
			return err
		}
		agent := operation.Result(ended)
		c.Changed("Service identity created", cmp.Or(agent.Text("email"), serviceFlag.Get(c)))
		return c.PrintOne(agent.Part("{email,uniqueId}"))
	}},
}}}

func consumerOf(c *cli.Call) (resource.Name, error) {
	if folder, given := folderFlag.Lookup(c); given {
		return resource.Join("folders", folder), nil
	}
	if organization, given := organizationFlag.Lookup(c); given {
		return resource.Join("organizations", organization), nil
	}
	project, err := c.Project(c)
	return resource.Join("projects", project), err
}

var (
	consumerFlag = cli.Value("consumer", "NAME", "projects/ID, folders/NUMBER or organizations/NUMBER", parseConsumer).Required()
	lowerFlag    = cli.Bool("force", "Allow a quota to fall by more than a tenth")
	override     = shape.Fields{
		shape.SetsText("metric", cli.Name("metric", "METRIC", "What the quota counts").Required()),
		shape.SetsText("unit", cli.Name("unit", "UNIT", "The limit's unit, such as 1/min/{project}").Required()),
		shape.Sets("dimensions", shape.Pairs("dimensions", "Where the limit applies, such as region=us-east1"), shape.Object),
		shape.Sets("overrideValue", cli.Value("value", "N", "The new limit, or -1 for none", parseLimit).Required(), resource.Scalar),
	}
)

func parseConsumer(text string) (resource.Name, error) {
	for _, template := range []resource.Template{"folders/{folder}", "organizations/{organization}"} {
		if name, err := template.Parse(text); err == nil {
			return name, nil
		}
	}
	name, err := resource.Template("projects/{project}").Parse(text)
	return name, cli.Rejected(err)
}

func parseLimit(text string) (int64, error) { return strconv.ParseInt(text, 10, 64) }

var quota = &cli.Command{Name: "quota", Summary: "Work with an API's quotas", Commands: []*cli.Command{{
	Name:    "update",
	Summary: "Set a consumer's own limit on a quota",
	Examples: []string{"gcops services quota update --service=dns.googleapis.com --consumer=projects/demo" +
		" --metric=dns.googleapis.com/default --unit='1/min/{project}' --value=100"},
	Flags:  cli.Flags{serviceFlag, consumerFlag, override.Flags(), lowerFlag},
	Format: "none",
	Action: cli.Action{Run: func(c *cli.Call) error {
		client, metrics := c.Client(beta), consumerFlag.Get(c).Child("services", serviceFlag.Get(c), "consumerQuotaMetrics")
		body := resource.Empty.With("inlineSource.overrides", resource.List(override.Into(c, resource.Empty))).With("force", resource.Scalar(lowerFlag.Get(c)))
		if _, err := client.Apply(c, service.Repeatable(client.Post(metrics, "importConsumerOverrides", body))); err != nil {
			return err
		}
		c.Changed("Updated", string(metrics))
		return shape.PrintNothing(c)
	}},
}}}
