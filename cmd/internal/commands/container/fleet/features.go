package fleet

import (
	"fmt"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/services"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/fleet"
	"github.com/gcops/gcops/ops/resource"
)

// onFeature is the shape of a command that works on a feature of the project's fleet.
func onFeature(feature fleet.Feature, run func(*cli.Call, resource.Name) error) cli.Action {
	return cli.Action{Type: fleet.Hub.Type("Feature"), Run: func(c *cli.Call) error {
		project, err := c.Project(c)
		if err != nil {
			return err
		}
		return run(c, feature.In(project))
	}}
}

// enable turns a feature on. If it is on already, fits must accept it, so that no setting is silently left out.
func enable(c *cli.Call, feature fleet.Feature, name resource.Name, settings resource.Resource, fits func(present resource.Resource) bool) (fresh bool, err error) {
	if fresh, err = hub(c).Enable(c, c.Client(services.API), name.In("projects"), feature, settings); err != nil {
		return false, err
	}
	if fresh {
		c.Changed("Enabled", string(name))
		return true, nil
	}
	if settings != resource.Empty {
		present, err := hub(c).Get(c, name)
		if err != nil {
			return false, err
		}
		if !fits(present) {
			return false, fmt.Errorf("%s is on already, with other settings; change them with the feature's update command", name)
		}
	}
	c.Status("%s is on already.", name)
	return false, nil
}

func update(c *cli.Call, name resource.Name, mask string, settings resource.Resource) error {
	if err := hub(c).Update(c, name, mask, settings); err != nil {
		return err
	}
	c.Changed("Updated", string(name))
	return shape.PrintNothing(c)
}

var forceFlag = cli.Bool("force", "Turn it off even while it is in use")

func disable(start string, feature fleet.Feature) *cli.Command {
	return &cli.Command{
		Name:     "disable",
		Summary:  "Turn the feature off, if it is on",
		Examples: []string{start + "disable"},
		Flags:    cli.Flags{forceFlag},
		Format:   "none",
		Action: onFeature(feature, func(c *cli.Call, name resource.Name) error {
			was, err := hub(c).Disable(c, name, forceFlag.Get(c))
			switch {
			case err != nil:
				return err
			case was:
				c.Changed("Disabled", string(name))
			default:
				c.Status("%s is off already.", name)
			}
			return shape.PrintNothing(c)
		}),
	}
}

func describe(example string, feature fleet.Feature) *cli.Command {
	action := onFeature(feature, func(c *cli.Call, name resource.Name) error {
		present, err := hub(c).Get(c, name)
		if err != nil {
			return err
		}
		return c.PrintOne(present)
	})
	action.ReadOnly = true
	return &cli.Command{Name: "describe", Summary: "Show the feature's settings and state", Examples: []string{example}, Action: action}
}

func configManagement(start string) *cli.Command {
	start += "config-management "
	return &cli.Command{
		Name:    "config-management",
		Summary: "Work with a fleet's Config Management",
		Commands: []*cli.Command{disable(start, fleet.ConfigManagement), {
			Name:     "enable",
			Summary:  "Turn the feature and its API on",
			Examples: []string{start + "enable"},
			Format:   "none",
			Action: onFeature(fleet.ConfigManagement, func(c *cli.Call, name resource.Name) error {
				if _, err := enable(c, fleet.ConfigManagement, name, resource.Empty, nil); err != nil {
					return err
				}
				return shape.PrintNothing(c)
			}),
		}},
	}
}
