package unmanaged

import (
	"context"
	"errors"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var instancesFlag = cli.Value("instances", "INSTANCE,...", "Names or URLs of instances in the group's zone", func(text string) ([]string, error) {
	names, err := cli.ListOf(cli.NotEmpty)(text)
	if err == nil && len(names) == 0 {
		err = errors.New("name at least one; check for an unset variable")
	}
	return names, err
}).Required()

var addInstances = &cli.Command{
	Name:     "add-instances",
	Summary:  "Put instances into an unmanaged group",
	Examples: []string{examplePrefix + "add-instances proxies --zone=us-east4-a --instances=proxy-3"},
	Format:   "none",
	Action:   changeMembers((*compute.Client).AddMembers),
}

var removeInstances = &cli.Command{
	Name:     "remove-instances",
	Summary:  "Take instances out of an unmanaged group, and leave them running",
	Examples: []string{examplePrefix + "remove-instances proxies --zone=us-east4-a --instances=proxy-1,proxy-2"},
	Format:   "none",
	Action:   changeMembers((*compute.Client).RemoveMembers),
}

func changeMembers(change func(*compute.Client, context.Context, resource.Ref, []resource.Ref) error) cli.Action {
	return kind.Update(func(c *cli.Call, group resource.Ref) error {
		instances, err := instancesBeside(group, instancesFlag.Get(c))
		if err != nil {
			return err
		}
		return change(c.Compute, c, group, instances)
	}).With(cli.One("NAME"), instancesFlag)
}

// instancesBeside takes a plain name to be in the group's project and zone, whatever the flags say.
func instancesBeside(group resource.Ref, names []string) (instances []resource.Ref, err error) {
	for _, name := range names {
		instance := group.In(compute.Instances)
		if instance.Name = name; resource.IsURL(name) {
			if instance, err = resource.ParseURL(name); err != nil {
				return nil, err
			}
		}
		instances = append(instances, instance)
	}
	return instances, nil
}
