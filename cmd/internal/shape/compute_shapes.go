package shape

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
)

// Rows is the shape of a command that lists something that belongs to one resource.
func (k ComputeKind) Rows(rows func(*cli.Call, resource.Ref) resource.Stream) cli.Action {
	return cli.List(func(c *cli.Call) resource.Stream {
		ref, err := k.Resolve(c, c.Args[0])
		if err != nil {
			return resource.Failed(err)
		}
		return rows(c, ref)
	}).With(cli.One("NAME"), k.Flags())
}

// Describe is the shape of a command that prints one resource.
func (k ComputeKind) Describe() cli.Action {
	return k.DescribeWith(func(c *cli.Call, ref resource.Ref) (resource.Resource, error) { return c.Compute.Get(c, ref) })
}

// DescribeWith is Describe for a command that adds to what the API returns.
func (k ComputeKind) DescribeWith(read func(*cli.Call, resource.Ref) (resource.Resource, error)) cli.Action {
	return cli.Describe(func(c *cli.Call) (resource.Resource, error) {
		ref, err := k.Resolve(c, c.Args[0])
		if err != nil {
			return "", err
		}
		return read(c, ref)
	}).With(cli.One("NAME"), k.Flags())
}

// Many is the shape of a command that works on the named resources, once all of them are resolved.
func (k ComputeKind) Many(run func(*cli.Call, []resource.Ref) error) cli.Action {
	return cli.Action{Args: cli.OneOrMore("NAME"), Flags: cli.Flags{k.Flags()}, Run: func(c *cli.Call) error {
		refs, err := k.Refs(c)
		if err != nil {
			return err
		}
		return run(c, refs)
	}}
}

// Update is the shape of a command that changes each named resource, and prints them as they are afterwards.
func (k ComputeKind) Update(change func(*cli.Call, resource.Ref) error) cli.Action {
	return k.Many(func(c *cli.Call, refs []resource.Ref) error { return UpdateAll(c, refs, change) })
}

// UpdateAll changes resources concurrently. It reads them back only if the user would see them.
func UpdateAll(c *cli.Call, refs []resource.Ref, change func(*cli.Call, resource.Ref) error) error {
	return ApplyAll(c, "Updated", refs, change)
}

// ApplyAll is UpdateAll with another word for what was done.
func ApplyAll(c *cli.Call, verb string, refs []resource.Ref, change func(*cli.Call, resource.Ref) error) error {
	updated, err := cli.Each(refs, func(ref resource.Ref) (resource.Resource, error) {
		if err := change(c, ref); err != nil {
			return "", err
		}
		c.Changed(verb, c.Compute.Link(ref))
		if !c.Prints() {
			return "", nil
		}
		return c.Compute.Get(c, ref)
	})
	if err == nil && c.Prints() {
		_, err = c.PrintList(resource.Each(updated...))
	}
	return err
}

// UpdateAllSilently is UpdateAll for a command whose result is the empty list.
func UpdateAllSilently(c *cli.Call, refs []resource.Ref, change func(*cli.Call, resource.Ref) error) error {
	return changeAll(c, "Updated", refs, change)
}

func changeAll(c *cli.Call, verb string, refs []resource.Ref, change func(*cli.Call, resource.Ref) error) error {
	_, err := cli.Each(refs, func(ref resource.Ref) (resource.Ref, error) {
		err := change(c, ref)
		if err == nil {
			c.Changed(verb, c.Compute.Link(ref))
		}
		return ref, err
	})
	if err != nil {
		return err
	}
	return PrintNothing(c)
}

// Delete is the shape of a command that asks, and then deletes each named resource.
func (k ComputeKind) Delete() cli.Action {
	return k.Many(func(c *cli.Call, refs []resource.Ref) error {
		if err := c.Confirm(deletionQuestion(refs), k.Unattended); err != nil {
			return err
		}
		return DeleteAll(c, refs, func(c *cli.Call, ref resource.Ref) error { return c.Compute.Delete(c, ref) })
	})
}

// DeleteAll removes resources concurrently and reports each. Its result is the empty list.
func DeleteAll(c *cli.Call, refs []resource.Ref, remove func(*cli.Call, resource.Ref) error) error {
	return changeAll(c, "Deleted", refs, remove)
}

// StartAll starts one operation for each resource, concurrently, and prints the operations without waiting.
func StartAll(c *cli.Call, refs []resource.Ref, start func(*cli.Call, resource.Ref) (resource.Resource, error)) error {
	operations, err := cli.Each(refs, func(ref resource.Ref) (resource.Resource, error) {
		operation, err := start(c, ref)
		if err == nil {
			c.Changed("Started "+operation.Text("operationType")+" of "+ref.Name, operation.Text("selfLink"))
		}
		return operation, err
	})
	if err != nil || c.DryRun() {
		return err
	}
	c.Status("Follow an operation with `gcops compute operations describe URL`.")
	_, err = c.PrintList(resource.Each(operations...))
	return err
}

// Policy is that of the named resource.
func (k ComputeKind) Policy(noun string) Policy {
	return Policy{Noun: noun, Args: cli.One("NAME"), Flags: cli.Flags{k.Flags()}, Holder: func(c *cli.Call) (iam.Holder, error) {
		ref, err := k.Resolve(c, c.Args[0])
		return iam.Of(c.Compute.Client, ref.Path(), iam.Compute), err
	}}
}
