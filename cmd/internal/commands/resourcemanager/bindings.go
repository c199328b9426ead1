package resourcemanager

import (
	"errors"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/resourcemanager"
	"github.com/gcops/gcops/ops/service"
)

var (
	parentFlag    = cli.Name("parent", "//HOST/NAME", "The resource's full name").Required()
	locationFlag  = cli.Name("location", "LOCATION", "The resource's region or zone, unless it is global")
	valueFlag     = cli.Name("tag-value", "VALUE", "tagValues/NUMBER, or PARENT/KEY/VALUE").Required()
	effectiveFlag = cli.Bool("effective", "Include the tags that it inherits")
)

const exampleParent = " --parent=//cloudresourcemanager.googleapis.com/projects/123456789012"

var bindings = &cli.Command{Name: "bindings", Summary: "Attach tags to resources", Commands: []*cli.Command{
	{
		Name:     "create",
		Summary:  "Attach a tag to a resource",
		Examples: []string{"gcops resource-manager tags bindings create --tag-value=1000/env/test" + exampleParent},
		Action:   tagging(resourcemanager.Tagged.Bind),
	},
	{
		Name:     "delete",
		Summary:  "Take a tag off a resource",
		Examples: []string{"gcops resource-manager tags bindings delete --tag-value=1000/env/prod" + exampleParent},
		Action:   tagging(resourcemanager.Tagged.Unbind),
	},
	{
		Name:     "list",
		Summary:  "List a resource's tags",
		Examples: []string{"gcops resource-manager tags bindings list" + exampleParent},
		Flags:    cli.Flags{parentFlag, locationFlag, effectiveFlag},
		Check:    checkLocated,
		Action: cli.List(func(c *cli.Call) resource.Stream {
			tagged, err := taggedOf(c)
			if err != nil {
				return resource.Failed(err)
			}
			collection := resource.Name("tagBindings")
			if effectiveFlag.Get(c) {
				collection = "effectiveTags"
			}
			return tagged.Client.Items(c, collection.ID(), tagged.Listing(collection, c.PageSize()))
		}),
	},
}}

func tagging(plan func(resourcemanager.Tagged, string) service.Change) cli.Action {
	return cli.Action{Flags: cli.Flags{parentFlag, valueFlag, locationFlag, shape.AsyncFlag}, Check: checkLocated, Run: func(c *cli.Call) error {
		tagged, err := taggedOf(c)
		if err != nil {
			return err
		}
		send := tagged.Client.Apply
		if shape.AsyncFlag.Get(c) {
			send = tagged.Client.Start
		}
		answer, err := send(c, plan(tagged, valueFlag.Get(c)))
		if err != nil {
			return err
		}
		return c.PrintOne(answer)
	}}
}

const (
	instances resource.Template = "projects/{project}/zones/{zone}/instances/{instance}"
	accounts  resource.Template = "projects/{project}/serviceAccounts/{account}"
)

func isInstance(parent string) bool {
	_, matches := instances.Match(parent)
	return matches && strings.HasPrefix(parent, "//compute.")
}

func checkLocated(c *cli.Call) error {
	if isInstance(parentFlag.Get(c)) && !locationFlag.Given(c) {
		return cli.Rejected(errors.New("an instance's tags are kept in its zone; give --location"))
	}
	return nil
}

// taggedOf names instances and service accounts by number, as the API demands.
func taggedOf(c *cli.Call) (tagged resourcemanager.Tagged, err error) {
	tagged = resourcemanager.Tagged{Client: c.Client(resourcemanager.Tags), Parent: parentFlag.Get(c)}
	if location := locationFlag.Get(c); location != "global" {
		tagged.Client = tagged.Client.In(location)
	}
	parent := resource.Name(tagged.Parent)
	number, found := parent.ID(), resource.Resource("")
	if instance, _ := instances.Parse(tagged.Parent); isInstance(tagged.Parent) && strings.Trim(number, "0123456789") != "" {
		found, err = c.Client(compute.Service).Get(c, instance)
		number = found.Text("id")
	} else if _, isAccount := accounts.Match(tagged.Parent); isAccount && strings.Contains(number, "@") {
		found, err = c.Client(iam.Service).Get(c, accounts.Fill("-", number))
		number = found.Text("uniqueId")
	}
	tagged.Parent = strings.TrimSuffix(tagged.Parent, parent.ID()) + number
	return tagged, err
}
