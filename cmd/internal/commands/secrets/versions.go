package secrets

import (
	"errors"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/secrets"
)

var versions = &cli.Command{Name: "versions", Summary: "Work with the data in a secret", Commands: []*cli.Command{
	access, add, describeVersion, destroy, disable, enable, listVersions,
}}

var version = shape.Kind{
	Service: secrets.Service, Type: "SecretVersion", Template: secret.Template + "/versions/{version}",
	Parts: []shape.Part{location, {Variable: "secret", Flags: []*cli.Typed[string]{cli.Name("secret", "SECRET", "The secret that has the version")}}},
}

// mostData is the API's limit.
const mostData = 64 * host.KiB

func readData(c *cli.Call, path string) ([]byte, error) {
	data, err := c.ReadBytes(path, mostData)
	return []byte(data), err
}

var dataFlag = cli.Name("data-file", "FILE", "File with the bytes, or - for stdin").Required()

var add = &cli.Command{
	Name:     "add",
	Summary:  "Add a version to a secret",
	Examples: []string{"printf hunter2 | gcops secrets versions add api-key --data-file=-"},
	Flags:    cli.Flags{dataFlag},
	Format:   "none",
	Action: secret.One(func(c *cli.Call, name resource.Name) error {
		data, err := readData(c, dataFlag.Get(c))
		if err != nil {
			return err
		}
		if len(data) == 0 {
			return errors.New("the data is empty; check for an unset variable")
		}
		made, err := secrets.Client{Client: secret.Client(c, name)}.Add(c, name, data)
		if err != nil {
			return err
		}
		c.Changed("Created", made.Text("name"))
		return c.PrintOne(made)
	}),
}

var outFileFlag = cli.Name("out-file", "FILE", "Write the bytes to this file, which only you can read")

var access = &cli.Command{
	Name:     "access",
	Summary:  "Print a version's bytes, with nothing added",
	Examples: []string{"gcops secrets versions access latest --secret=api-key"},
	Flags:    cli.Flags{outFileFlag},
	Format:   `value[terminator=""](payload.data.decode(base64).decode(utf8))`,
	Action:   accessing(),
}

func accessing() cli.Action {
	action := version.One(func(c *cli.Call, name resource.Name) error {
		answer, data, err := secrets.Client{Client: version.Client(c, name)}.Access(c, name)
		switch {
		case err != nil:
		case outFileFlag.Given(c):
			err = c.WriteFile(outFileFlag.Get(c), cli.Owner, func() ([]byte, error) { return data, nil })
		case c.HasFormat():
			err = c.PrintOne(answer)
		default:
			_, err = c.Output().Write(data)
		}
		return err
	})
	action.Type = secrets.Service.Type("AccessSecretVersionResponse")
	action.Reads = func(c *cli.Call) bool { return !outFileFlag.Given(c) }
	return action
}

var describeVersion = &cli.Command{
	Name:     "describe",
	Summary:  "Show a version, without its data",
	Examples: []string{"gcops secrets versions describe latest --secret=api-key"},
	Action:   version.Describe(),
}

var listVersions = &cli.Command{
	Name:     "list",
	Summary:  "List a secret's versions, the newest first",
	Examples: []string{"gcops secrets versions list api-key"},
	Flags:    secret.Flags(),
	Type:     secrets.Service.Type(version.Type),
	Format: "table(name.basename():label=NAME, state.lower():label=STATE, createTime.date():label=CREATED," +
		" destroyTime.date(undefined='-'):label=DESTROYED)",
	Action: cli.List(func(c *cli.Call) resource.Stream {
		name, err := secret.Resolve(c, c.Args[0])
		if err != nil {
			return resource.Failed(err)
		}
		client := secret.Client(c, name)
		return client.Items(c, "versions", client.Listing(name.Child("versions"), c.PageSize()))
	}).With(cli.One("SECRET")),
}

var enable = &cli.Command{
	Name:     "enable",
	Summary:  "Let a version be read again",
	Examples: []string{"gcops secrets versions enable 2 --secret=api-key"},
	Flags:    cli.Flags{etagFlag},
	Format:   "none",
	Action:   version.One(func(c *cli.Call, name resource.Name) error { return moveTo(c, name, "enable", "ENABLED") }),
}

var disable = &cli.Command{
	Name:     "disable",
	Summary:  "Stop a version from being read",
	Examples: []string{"gcops secrets versions disable 3 --secret=api-key"},
	Flags:    cli.Flags{etagFlag},
	Format:   "none",
	Action:   version.One(func(c *cli.Call, name resource.Name) error { return moveTo(c, name, "disable", "DISABLED") }),
}

var destroy = &cli.Command{
	Name:     "destroy",
	Summary:  "Destroy a version's data",
	Examples: []string{"gcops secrets versions destroy 2 --secret=api-key --quiet"},
	Flags:    cli.Flags{etagFlag},
	Format:   "none",
	Action: version.One(func(c *cli.Call, name resource.Name) error {
		if err := c.Confirm("This will destroy the data of "+string(name)+" for good.", cli.Refuse); err != nil {
			return err
		}
		return moveTo(c, name, "destroy", "DESTROYED")
	}),
}

func moveTo(c *cli.Call, name resource.Name, verb, state string) error {
	client := version.Client(c, name)
	request := client.Post(name, verb, shape.Fields{shape.SetsText("etag", etagFlag)}.Into(c, resource.Empty))
	return version.MakeAndPrint(c, "Updated", name, client.Reach(name, request, resource.Empty.WithText("state", state)))
}
