package shape

import (
	"cmp"
	"net/http"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// own gives a shape the kind's flags and type.
func (k Kind) own(args cli.Args, action cli.Action) cli.Action {
	action.Type = k.Service.Type(k.Type)
	return action.With(args, k.Flags())
}

// One is the shape of a command that works on the named resource.
func (k Kind) One(run func(*cli.Call, resource.Name) error) cli.Action {
	return k.Many(func(c *cli.Call, names []resource.Name) error { return run(c, names[0]) }).With(cli.One("NAME"))
}

// Many is the shape of a command that works on the named resources, once all of them are resolved.
func (k Kind) Many(run func(*cli.Call, []resource.Name) error) cli.Action {
	return k.own(cli.OneOrMore("NAME"), cli.Action{Run: func(c *cli.Call) error {
		names, err := k.Names(c)
		if err != nil {
			return err
		}
		return run(c, names)
	}})
}

// Describe is the shape of a command that prints one resource.
func (k Kind) Describe() cli.Action {
	return k.DescribeWith(func(c *cli.Call, name resource.Name) (resource.Resource, error) {
		return k.Client(c, name).Get(c, name)
	})
}

// DescribeWith is Describe for a command that reads in its own way.
func (k Kind) DescribeWith(read func(*cli.Call, resource.Name) (resource.Resource, error)) cli.Action {
	return k.own(cli.One("NAME"), cli.Describe(func(c *cli.Call) (resource.Resource, error) {
		name, err := k.Resolve(c, c.Args[0])
		if err != nil {
			return "", err
		}
		return read(c, name)
	}))
}

// List is the shape of a command that lists the kind's collection, and filters it here.
func (k Kind) List() cli.Action {
	return k.ListWith(k.rows)
}

func (k Kind) rows(c *cli.Call, collection resource.Name) resource.Stream {
	client := k.Client(c, collection)
	return client.Items(c, cmp.Or(k.Items, collection.ID()), client.Listing(collection, c.PageSize()))
}

// ListWith is List for a command that reads in its own way.
func (k Kind) ListWith(rows func(c *cli.Call, collection resource.Name) resource.Stream) cli.Action {
	action := cli.List(func(c *cli.Call) resource.Stream {
		collection, err := k.Collection(c)
		if err != nil {
			return resource.Failed(err)
		}
		return rows(c, collection)
	})
	action.Display = func(c *cli.Call, options *output.Options) error {
		options.Link = func(name resource.Name) string { return k.Client(c, name).Link(name) }
		options.NameOf = k.NameOf
		return nil
	}
	return k.own(cli.Args{}, action)
}

// ConfirmDeletion names what will go, and asks.
func (k Kind) ConfirmDeletion(c *cli.Call, doomed ...resource.Name) error {
	return c.Confirm(deletionQuestion(doomed), k.Unattended)
}

// Delete is the shape of a command that asks, and then deletes the named resource.
func (k Kind) Delete() cli.Action {
	action := k.One(func(c *cli.Call, name resource.Name) error {
		if err := k.ConfirmDeletion(c, name); err != nil {
			return err
		}
		client := k.Client(c, name)
		if _, err := k.Make(c, "Deleted", name, client.Delete(name, client.Request(http.MethodDelete, name))); err != nil {
			return err
		}
		return PrintNothing(c)
	})
	if k.Lasting {
		return action.With(action.Args, AsyncFlag)
	}
	return action
}

// Make makes a change to the named resource, and reports it with the verb. It returns the method's answer or, for a
// lasting kind, the operation: as it began under --async, and otherwise as it ended.
func (k Kind) Make(c *cli.Call, verb string, name resource.Name, change service.Change) (answer resource.Resource, err error) {
	switch client := k.Client(c, name); {
	case !k.Lasting:
		answer, err = client.Send(c, change)
	case AsyncFlag.Get(c):
		answer, err = client.Start(c, change)
		verb = "Started " + answer.Text("name") + " on"
	default:
		answer, err = client.Apply(c, change)
	}
	if err == nil {
		c.Changed(verb, string(name))
	}
	return answer, err
}

// MakeAndPrint is Make for a command whose result is the answer.
func (k Kind) MakeAndPrint(c *cli.Call, verb string, name resource.Name, change service.Change) error {
	answer, err := k.Make(c, verb, name, change)
	if err != nil {
		return err
	}
	return c.PrintOne(answer)
}
