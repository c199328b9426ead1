package sql

import (
	"context"
	"errors"
	"net/http"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/cloudsql"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

var (
	user = inInstance("users", "User")

	hostFlag    = cli.String("host", "HOST", "For MySQL, where the user connects from, such as %")
	retainFlag  = cli.Bool("retain-password", "For MySQL, keep the old password as a second one")
	discardFlag = cli.Bool("discard-dual-password", "For MySQL, drop the second password")

	host       = shape.SetsText("host", hostFlag)
	password   = shape.SetsText("password", cli.Value("password", "PASSWORD", "The user's password", parsePassword))
	userFields = shape.Fields{
		host, shape.Sets("databaseRoles", cli.Strings("database-roles", "ROLE", "Roles to grant in the database"), shape.TextList),
		choice("type", "type", "How the user signs in", "BUILT_IN", "CLOUD_IAM_USER", "CLOUD_IAM_SERVICE_ACCOUNT", "CLOUD_IAM_GROUP"),
	}
)

func parsePassword(text string) (string, error) {
	_, err := cli.NotEmpty(text)
	return text, err
}

// atHost adds the part of a user's name that only MySQL has.
func atHost(c *cli.Call, request rest.Request) rest.Request {
	if host, given := hostFlag.Lookup(c); given {
		return request.With("host", host)
	}
	return request
}

// userRequest addresses a user, whose name goes in the query.
func userRequest(c *cli.Call, method string, name resource.Name) rest.Request {
	return atHost(c, c.Client(cloudsql.Service).Request(method, name.Collection()).With("name", name.ID()))
}

func readUser(c *cli.Call, name resource.Name) (resource.Resource, error) {
	return c.API.Do(c, atHost(c, c.Client(cloudsql.Service).Request(http.MethodGet, name)))
}

// untilUser is a change after which the user exists, or does not.
func untilUser(c *cli.Call, name resource.Name, exists bool, request rest.Request) service.Change {
	planned := service.Once(request)
	planned.Landed = func(context.Context) (resource.Resource, error) {
		_, err := readUser(c, name)
		if absent := rest.IsStatus(err, http.StatusNotFound); err != nil && !absent {
			return "", err
		} else if absent == exists {
			return "", nil
		}
		return resource.Empty, nil
	}
	return instanceOf(c, name).InTurn(planned)
}

var users = &cli.Command{Name: "users", Summary: "Work with an instance's users", Commands: []*cli.Command{
	{
		Name:     "create",
		Summary:  "Make a user",
		Examples: []string{"gcops sql users create bo@example.com --instance=shop --type=CLOUD_IAM_USER"},
		Flags:    cli.Flags{userFields.Flags(), password, shape.AsyncFlag},
		Format:   "none",
		Action: user.One(func(c *cli.Call, name resource.Name) error {
			wanted := userFields.Into(c, identified(name))
			body := shape.Fields{password}.Into(c, wanted).WithText("kind", "sql#user")
			planned := untilUser(c, name, true, instanceOf(c, name).Write(http.MethodPost, name.Collection(), body))
			return change(c, "Created", name, planned, func() (resource.Resource, error) { return resource.List(wanted), nil })
		}),
	},
	{
		Name:     "delete",
		Summary:  "Delete a user",
		Examples: []string{"gcops sql users delete root --host=% --instance=legacy --quiet"},
		Flags:    cli.Flags{hostFlag, shape.AsyncFlag},
		Format:   "none",
		Action: user.One(func(c *cli.Call, name resource.Name) error {
			if err := shape.ConfirmDeletion(c, []resource.Name{name}); err != nil {
				return err
			}
			return change(c, "Deleted", name, untilUser(c, name, false, userRequest(c, http.MethodDelete, name)), nil)
		}),
	},
	{
		Name:     "describe",
		Summary:  "Show a user",
		Examples: []string{"gcops sql users describe postgres --instance=shop"},
		Flags:    cli.Flags{hostFlag},
		Action:   user.DescribeWith(readUser),
	},
	{
		Name:     "list",
		Summary:  "List an instance's users",
		Examples: []string{"gcops sql users list --instance=shop"},
		Format:   "table(name.yesno(no='(anonymous)'), host, type.yesno(no='BUILT_IN'), dualPasswordType:optional, iamStatus:optional, passwordPolicy)",
		Action: user.ListWith(func(c *cli.Call, collection resource.Name) resource.Stream {
			return edited(unpaged(c, collection), func(row resource.Resource) resource.Resource {
				if row.Text("iamStatus") == "IAM_STATUS_UNSPECIFIED" {
					row = row.Without("iamStatus")
				}
				return row.Without("passwordPolicy.enableFailedAttemptsCheck")
			})
		}),
	},
	setPassword,
}}

var setPassword = &cli.Command{
	Name:     "set-password",
	Summary:  "Change a user's password",
	Examples: []string{"gcops sql users set-password postgres --instance=shop --password=hunter2"},
	Flags:    cli.Flags{hostFlag, password, cli.AtMostOne(retainFlag, discardFlag), shape.AsyncFlag},
	Format:   "none",
	Check: func(c *cli.Call) error {
		if (cli.Flags{password}).Given(c) == discardFlag.Get(c) {
			return cli.Rejected(errors.New("give either --password or --discard-dual-password"))
		}
		return nil
	},
	Action: user.One(func(c *cli.Call, name resource.Name) error {
		on, request := instanceOf(c, name), userRequest(c, http.MethodPut, name)
		body := shape.Fields{host, password}.Into(c, identified(name))
		if retainFlag.Get(c) { // a repeat would keep the new password as the old one
			request.Body = body.WithText("dualPasswordType", "DUAL_PASSWORD")
			return change(c, "Updated", name, on.InTurn(service.Once(request)), nil)
		}
		if request.Body = body; discardFlag.Get(c) {
			request.Body = body.WithText("dualPasswordType", "NO_DUAL_PASSWORD")
		}
		return change(c, "Updated", name, on.InTurn(service.Repeatable(request)), nil)
	}),
}
