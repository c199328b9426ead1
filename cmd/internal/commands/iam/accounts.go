package iam

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

const exampleAccount = "app@demo.iam.gserviceaccount.com"

var accounts = &cli.Command{
	Name:    "service-accounts",
	Summary: "Work with service accounts and their keys",
	Commands: append(account.Policy("a service account", iam.PostedQueried).Commands("iam service-accounts %s "+exampleAccount),
		createAccount, deleteAccount, describeAccount, keys, listAccounts, signBlob, signJWT, undeleteAccount, updateAccount,
		switching(account, "enable", "Let a service account sign in again", "iam service-accounts enable "+exampleAccount, "none"),
		switching(account, "disable", "Stop a service account from signing in", "iam service-accounts disable "+exampleAccount, "none"),
	),
}

var (
	projectsAccount = shape.Kind{
		Service: iam.Service, Type: "ServiceAccount", Template: "projects/{project}/serviceAccounts/{account}", Items: "accounts",
		NameOf: func(row resource.Resource) resource.Name {
			return resource.Join("projects", row.Text("projectId"), "serviceAccounts", row.Text("uniqueId"))
		},
	}
	// An account's address or number says which project it is in.
	anyProject = shape.Part{Variable: "project", Default: "-"}
	account    = projectsAccount.With(anyProject)

	accountFields = shape.Fields{
		shape.SetsText("displayName", cli.String("display-name", "TEXT", "The name that people see")),
		shape.SetsText("description", cli.String("description", "TEXT", "What it is for")),
	}
)

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func parseAccount(text string) (string, error) {
	if text = strings.TrimSpace(text); !strings.Contains(text, "@") && !isNumber(resource.Name(text).ID()) {
		return "", fmt.Errorf("%q is no service account; give its number, or an address such as %s", text, exampleAccount)
	}
	return text, nil
}

func checkAccount(c *cli.Call) error {
	if _, err := parseAccount(c.Args[0]); err != nil {
		return cli.Usagef("%w", err)
	}
	return nil
}

var describeAccount = &cli.Command{
	Name:     "describe",
	Summary:  "Show a service account",
	Examples: []string{"gcops iam service-accounts describe " + exampleAccount},
	Check:    checkAccount,
	Action:   account.Describe(),
}

var deleteAccount = &cli.Command{
	Name:     "delete",
	Summary:  "Delete a service account",
	Examples: []string{"gcops iam service-accounts delete " + exampleAccount + " --quiet"},
	Check:    checkAccount,
	Format:   "none",
	Action:   account.Delete(),
}

const largestPage = 100

var listAccounts = &cli.Command{
	Name:     "list",
	Summary:  "List a project's service accounts",
	Examples: []string{"gcops iam service-accounts list --format='value(email)'"},
	Format:   `table(displayName:label="DISPLAY NAME", email, disabled)`,
	Action: projectsAccount.ListWith(func(c *cli.Call, collection resource.Name) resource.Stream {
		return func(yield func(resource.Resource, error) bool) {
			client := c.Client(iam.Service)
			for row, err := range client.Items(c, "accounts", client.Listing(collection, cmp.Or(c.PageSize(), largestPage))) {
				if !yield(row.With("disabled", resource.Scalar(row.Get("disabled").Bool())), err) {
					return
				}
			}
		}
	}),
}

var createAccount = &cli.Command{
	Name:     "create",
	Summary:  "Make a service account",
	Examples: []string{"gcops iam service-accounts create runner --display-name='CI runner'"},
	Flags:    accountFields.Flags(),
	Format:   "none",
	Action: projectsAccount.One(func(c *cli.Call, name resource.Name) error {
		client, wanted := c.Client(iam.Service), accountFields.Into(c, resource.Empty)
		request := client.Write(http.MethodPost, name.Collection(), resource.Empty.WithText("accountId", name.ID()).With("serviceAccount", wanted))
		made := name.Collection().Child(name.ID() + "@" + mailDomain(name.In("projects")))
		return account.MakeAndPrint(c, "Created", made, client.Create(made, request, wanted))
	}),
}

func mailDomain(project string) string {
	if domain, id, scoped := strings.Cut(project, ":"); scoped {
		project = id + "." + domain
	}
	return project + ".iam.gserviceaccount.com"
}

var updateAccount = &cli.Command{
	Name:     "update",
	Summary:  "Change a service account's name or description",
	Examples: []string{"gcops iam service-accounts update " + exampleAccount + " --display-name=Shop"},
	Flags:    accountFields.Flags(),
	Check: func(c *cli.Call) error {
		if !accountFields.Flags().Given(c) {
			return cli.Rejected(errors.New("give --display-name or --description"))
		}
		return nil
	},
	Action: account.One(func(c *cli.Call, name resource.Name) error {
		body := resource.Empty.With("serviceAccount", accountFields.Into(c, resource.Empty)).WithText("updateMask", strings.Join(accountFields.Paths(c), ","))
		return account.MakeAndPrint(c, "Updated", name, service.Repeatable(c.Client(iam.Service).Write(http.MethodPatch, name, body)))
	}),
}

var undeleteAccount = &cli.Command{
	Name:     "undelete",
	Summary:  "Bring back a deleted service account, by its number",
	Examples: []string{"gcops iam service-accounts undelete 100000000000000000004"},
	Check: func(c *cli.Call) error {
		if !isNumber(c.Args[0]) {
			return cli.Rejected(fmt.Errorf("%q is no number; a deleted account is known only by that, since its address may have been used again", c.Args[0]))
		}
		return nil
	},
	Action: account.One(func(c *cli.Call, name resource.Name) error {
		client := c.Client(iam.Service)
		answer, err := account.Make(c, "Restored", name, client.Reach(name, client.Post(name, "undelete", resource.Empty), resource.Empty))
		if err != nil {
			return err
		}
		c.PrintAs(iam.Service.Type("UndeleteServiceAccountResponse"))
		return c.PrintOne(resource.Empty.With("restoredAccount", cmp.Or(answer.Part("restoredAccount"), answer)))
	}),
}

// switching is enable or disable, of an account or a key.
func switching(kind shape.Kind, verb, summary, example, format string) *cli.Command {
	return &cli.Command{
		Name: verb, Summary: summary, Examples: []string{"gcops " + example}, Format: format,
		Action: kind.One(func(c *cli.Call, name resource.Name) error {
			if _, err := kind.Make(c, "Updated", name, service.Repeatable(c.Client(iam.Service).Post(name, verb, resource.Empty))); err != nil {
				return err
			}
			return shape.PrintNothing(c)
		}),
	}
}
