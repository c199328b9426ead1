package shape

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// ComputePlan builds the one request that a command makes of a resource.
type ComputePlan func(*cli.Call, resource.Ref) (compute.Change, error)

// Create is the shape of a command that makes the named resource, and prints it as a list of one.
// With more arguments, it plans every one before it makes any. It heeds --async where the command has that.
func (k ComputeKind) Create(plan ComputePlan) cli.Action {
	return k.Naming(func(c *cli.Call, refs []resource.Ref) error { return MakeAll(c, "Created", refs, plan) })
}

// Naming is the shape of a command that makes the named resource in its own way.
func (k ComputeKind) Naming(run func(*cli.Call, []resource.Ref) error) cli.Action {
	k.future = true
	return k.Many(run).With(cli.One("NAME"))
}

// Change is Create for a resource that exists.
func (k ComputeKind) Change(plan ComputePlan) cli.Action {
	return k.Many(func(c *cli.Call, refs []resource.Ref) error { return MakeAll(c, "Updated", refs, plan) }).With(cli.One("NAME"))
}

// Patch is the shape of a command that reads the named resource and writes some of it back.
func (k ComputeKind) Patch(plan func(*cli.Call, resource.Ref) (compute.Patch, error)) cli.Action {
	return k.Update(func(c *cli.Call, ref resource.Ref) error {
		patch, err := plan(c, ref)
		if err != nil {
			return err
		}
		return c.Compute.Patch(c, ref, patch)
	}).With(cli.One("NAME"))
}

// MakeAll plans a change for each resource, makes them concurrently, and prints the resources or, with --async, the operations.
func MakeAll(c *cli.Call, verb string, refs []resource.Ref, plan ComputePlan) error {
	changes := map[resource.Ref]compute.Change{}
	for _, ref := range refs {
		change, err := plan(c, ref)
		if err != nil {
			return err
		}
		changes[ref] = change
	}
	if AsyncFlag.Get(c) {
		return StartAll(c, refs, func(c *cli.Call, ref resource.Ref) (resource.Resource, error) {
			return c.Compute.Start(c, changes[ref])
		})
	}
	return ApplyAll(c, verb, refs, func(c *cli.Call, ref resource.Ref) error { return c.Compute.Apply(c, changes[ref]) })
}

// ShowChanged reports a finished change, and prints the resource as one object.
func ShowChanged(c *cli.Call, verb string, ref resource.Ref) error {
	if c.Changed(verb, c.Compute.Link(ref)); !c.Prints() {
		return nil
	}
	changed, err := c.Compute.Get(c, ref)
	if err != nil {
		return err
	}
	return c.PrintOne(changed)
}
