// Package billing declares `gcops billing`.
package billing

import (
	"net/http"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// Group is `gcops billing`.
var Group = &cli.Command{Name: "billing", Summary: "Work with Cloud Billing", Commands: []*cli.Command{
	{Name: "projects", Summary: "Say who pays for a project", Commands: []*cli.Command{describe, link, unlink}},
}}

var (
	api     = &service.Service{Name: "cloudbilling", Path: "v1"}
	info    = shape.Kind{Service: api, Type: "ProjectBillingInfo", Template: "projects/{project}/billingInfo"}
	account = shape.Kind{Service: api, Template: "billingAccounts/{account}"}

	accountFlag = cli.Name("billing-account", "ACCOUNT", "The account that pays, such as 0A0A0A-0B0B0B-0C0C0C").Required()
)

var describe = &cli.Command{
	Name:     "describe",
	Summary:  "Show which account pays for a project",
	Examples: []string{"gcops billing projects describe demo"},
	Action:   info.Describe(),
}

var link = &cli.Command{
	Name:     "link",
	Summary:  "Make an account pay for a project",
	Examples: []string{"gcops billing projects link archive --billing-account=0A0A0A-0B0B0B-0C0C0C"},
	Flags:    cli.Flags{accountFlag},
	Action: info.One(func(c *cli.Call, name resource.Name) error {
		payer, err := account.Resolve(c, accountFlag.Get(c))
		if err != nil {
			return err
		}
		return setPayer(c, name, payer)
	}),
}

var unlink = &cli.Command{
	Name:     "unlink",
	Summary:  "Turn a project's billing off, which stops its paid resources",
	Examples: []string{"gcops billing projects unlink demo"},
	Action:   info.One(func(c *cli.Call, name resource.Name) error { return setPayer(c, name, "") }),
}

func setPayer(c *cli.Call, name, payer resource.Name) error {
	request := c.Client(api).Write(http.MethodPut, name, resource.Empty.WithText("billingAccountName", string(payer)))
	return info.MakeAndPrint(c, "Updated", name, service.Repeatable(request))
}
