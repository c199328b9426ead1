// Package secrets declares `gcops secrets`.
package secrets

import (
	"net/http"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/value"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/secrets"
)

// Group is `gcops secrets`.
var Group = &cli.Command{
	Name:       "secrets",
	Summary:    "Work with Secret Manager",
	Commands:   append(secret.Policy("a secret", iam.Queried).WithMask().Commands("secrets %s api-key"), create, remove, describe, list, update, versions),
	Properties: []config.Property{policyProperty, locationsProperty},
}

var (
	locationFlag = cli.Name("location", "REGION", "Region of a regional secret")
	etagFlag     = cli.Name("etag", "ETAG", "Fail if it has changed since it had this etag")

	location = shape.Part{Variable: "location", Flags: []*cli.Typed[string]{locationFlag}, Optional: true}
	secret   = shape.Kind{Service: secrets.Service, Type: "Secret", Template: "projects/{project}/locations/{location}/secrets/{secret}", Parts: []shape.Part{location}}
)

var describe = &cli.Command{
	Name:     "describe",
	Summary:  "Show a secret, without its data",
	Examples: []string{"gcops secrets describe api-key"},
	Action:   secret.Describe(),
}

var remove = &cli.Command{
	Name:     "delete",
	Summary:  "Delete a secret with all of its versions",
	Examples: []string{"gcops secrets delete api-key --quiet"},
	Flags:    cli.Flags{etagFlag},
	Format:   "none",
	Action: secret.One(func(c *cli.Call, name resource.Name) error {
		if err := c.Confirm("This will destroy every version of "+string(name)+" for good.", cli.Refuse); err != nil {
			return err
		}
		client := secret.Client(c, name)
		request := client.Request(http.MethodDelete, name)
		if etag, given := etagFlag.Lookup(c); given {
			request = request.With("etag", etag)
		}
		return secret.MakeAndPrint(c, "Deleted", name, client.Delete(name, request))
	}),
}

const (
	regionalTable = "table(name.basename():label=NAME, createTime.date():label=CREATED)"
	globalTable   = "table(name.basename():label=NAME, createTime.date():label=CREATED," +
		" policy_transform():label=REPLICATION_POLICY, locations_transform():label=LOCATIONS)"
)

var list = &cli.Command{
	Name:       "list",
	Summary:    "List secrets",
	Examples:   []string{"gcops secrets list --filter=labels.env=prod"},
	Format:     globalTable,
	Transforms: replicationColumns,
	Action: secret.List().Displaying(func(c *cli.Call, options *output.Options) error {
		if locationFlag.Given(c) {
			options.DefaultFormat = regionalTable
		}
		return nil
	}),
}

func replicationColumns(call *keypath.Call) keypath.Func {
	if call.Name != "policy_transform" && call.Name != "locations_transform" {
		return nil
	}
	return func(row value.Value) (value.Value, error) {
		policy, places := "automatic", []string{"-"}
		if managed := row.Field("replication").Field("userManaged"); !managed.IsNull() {
			policy, places = "user_managed", nil
			for replica := range managed.Field("replicas").Items {
				places = append(places, replica.Field("location").Text())
			}
		}
		if call.Name == "policy_transform" {
			return value.Text(policy), nil
		}
		return value.Text(strings.Join(places, ",")), nil
	}
}
