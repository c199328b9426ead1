package target

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
)

// Rows is the shape of a command that lists something that belongs to one resource.
func (k Kind) Rows(rows func(*cli.Call, resource.Ref) resource.Stream) cli.Action {
	return cli.List(func(c *cli.Call) resource.Stream {
		ref, err := k.Resolve(c, c.Args[0])
		if err != nil {
			return resource.Failed(err)
		}
		return rows(c, ref)
	}).With(cli.One("NAME"), k.Flags())
}

// Describe is the shape of a command that prints one resource.
func (k Kind) Describe() cli.Action {
	return k.DescribeWith(func(c *cli.Call, ref resource.Ref) (resource.Resource, error) { return c.Compute.Get(c, ref) })
}

// DescribeWith is Describe for a command that adds to what the API returns.
func (k Kind) DescribeWith(read func(*cli.Call, resource.Ref) (resource.Resource, error)) cli.Action {
	return cli.Describe(func(c *cli.Call) (resource.Resource, error) {
		ref, err := k.Resolve(c, c.Args[0])
		if err != nil {
			return "", err
		}
		return read(c, ref)
	}).With(cli.One("NAME"), k.Flags())
}

// Many is the shape of a command that works on the named resources, once all of them are resolved.
func (k Kind) Many(run func(*cli.Call, []resource.Ref) error) cli.Action {
	return cli.Action{Args: cli.OneOrMore("NAME"), Flags: cli.Flags{k.Flags()}, Run: func(c *cli.Call) error {
		refs, err := k.Refs(c)
		if err != nil {
			return err
		}
		return run(c, refs)
	}}
}

// Update is the shape of a command that changes each named resource, and prints them as they are afterwards.
func (k Kind) Update(change func(*cli.Call, resource.Ref) error) cli.Action {
	return k.Many(func(c *cli.Call, refs []resource.Ref) error { return UpdateAll(c, refs, change) })
}

// UpdateAll changes resources concurrently. It reads them back only if the user would see them.
func UpdateAll(c *cli.Call, refs []resource.Ref, change func(*cli.Call, resource.Ref) error) error {
	updated, err := cli.Each(refs, func(ref resource.Ref) (resource.Resource, error) {
		if err := change(c, ref); err != nil {
			return "", err
		}
		c.Changed("Updated", c.Compute.Link(ref))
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
	if err == nil {
		_, err = c.PrintList(resource.Each())
	}
	return err
}
