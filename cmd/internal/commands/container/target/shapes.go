package target

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/gke"
	"github.com/gcops/gcops/ops/resource"
)

// AsyncFlag makes a change return once it has started.
var AsyncFlag = cli.Bool("async", "Return once the change has started")

// Describe is the shape of a command that prints one resource.
func Describe[T gke.Ref](resolve func(*cli.Call) (T, error)) cli.Action {
	return cli.Describe(func(c *cli.Call) (resource.Resource, error) {
		ref, err := resolve(c)
		if err != nil {
			return "", err
		}
		return c.GKE.Get(c, ref)
	}).With(cli.One("NAME"), LocationFlags)
}

// List is the shape of a command that lists.
func List(read func(*cli.Call) ([]resource.Resource, error)) cli.Action {
	return cli.List(func(c *cli.Call) resource.Stream {
		rows, err := read(c)
		if err != nil {
			return resource.Failed(err)
		}
		return resource.Each(rows...)
	}).With(cli.Args{}, LocationFlags)
}

// Send makes a change. Under --async it returns the operation, and otherwise waits for it.
func Send(c *cli.Call, subject gke.Ref, change gke.Change) (started resource.Resource, err error) {
	if !AsyncFlag.Get(c) {
		if err = c.GKE.Apply(c, change); err == nil {
			c.Changed("Updated", c.GKE.Link(subject))
		}
	} else if started, err = c.GKE.Start(c, change); err == nil {
		c.Changed("Started "+started.Text("name")+" on", c.GKE.Link(subject))
	}
	return started, err
}

// ChangeCluster is the shape of a command that changes the named cluster. Like gcloud's, its result is an empty list.
func ChangeCluster(plan func(*cli.Call, gke.Cluster) (gke.Change, error)) cli.Action {
	return cli.Action{Args: cli.One("NAME"), Flags: cli.Flags{AsyncFlag, LocationFlags}, Run: func(c *cli.Call) error {
		cluster, err := Cluster(c)
		if err != nil {
			return err
		}
		change, err := plan(c, cluster)
		if err != nil {
			return err
		}
		if _, err = Send(c, cluster, change); err == nil {
			_, err = c.PrintList(resource.Each())
		}
		return err
	}}
}
