package sdk

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/script"
	"github.com/gcops/gcops/ops/resource"
)

// Components installs nothing. It tells a script whether what it wants is there already.
var Components = &cli.Command{
	Name:     "components",
	Summary:  "Tell which of the SDK's components are at hand",
	Commands: []*cli.Command{install, list, update},
}

// builtIn are the components whose work gcops does.
func builtIn() []string {
	programs := slices.DeleteFunc(slices.Clone(script.Names), func(name string) bool { return name != "gsutil" && name != script.Plugin })
	return append([]string{"alpha", "beta", "core"}, programs...)
}

// programs are the commoner components that are one program of the same name.
var programs = []string{"bq", "cbt", "cloud-sql-proxy", "docker-credential-gcr", "kpt", "kubectl", "kustomize", "minikube", "nomos", "skaffold"}

func isAtHand(c *cli.Call, id string) bool {
	if slices.Contains(builtIn(), id) {
		return true
	}
	_, err := interp.LookPathDir(c.Env.Path("."), expand.ListEnviron(c.Env.Vars...), id)
	return err == nil && !strings.ContainsAny(id, `/\`)
}

var install = &cli.Command{
	Name:     "install",
	Summary:  "Succeed if gcops provides these components, or PATH has them",
	Examples: []string{"gcops components install beta gke-gcloud-auth-plugin --quiet"},
	Action: cli.Action{Args: cli.OneOrMore("COMPONENT"), ReadOnly: true, Run: func(c *cli.Call) error {
		if missing := slices.DeleteFunc(slices.Clone(c.Args), func(id string) bool { return isAtHand(c, id) }); len(missing) > 0 {
			return cli.Unsupportedf("gcops cannot install %s, and PATH has no program of that name; install it another way", strings.Join(missing, " or "))
		}
		c.Status("Nothing to install: each of these is part of gcops or on PATH.")
		return nil
	}},
}

// DependsOnPath is cli.ErrCannotTell for a valid line that installs what only the machine's PATH can have.
func DependsOnPath(words []string) error {
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.HasPrefix(word, "-") || slices.Contains(builtIn(), word) })
	if len(words) > 2 && words[0] == Components.Name && words[1] == install.Name {
		return fmt.Errorf("it needs %s on PATH\n%w", strings.Join(words[2:], " and "), cli.ErrCannotTell)
	}
	return nil
}

var update = &cli.Command{
	Name:     "update",
	Summary:  "Succeed, since gcops has no components to update",
	Examples: []string{"gcops components update --quiet"},
	Action: cli.Action{Args: cli.ZeroOrMore("COMPONENT"), ReadOnly: true, Run: func(c *cli.Call) error {
		if len(c.Args) > 0 {
			return install.Action.Run(c)
		}
		c.Status("Nothing to update: gcops is one binary.")
		return nil
	}},
}

type component struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	State   state  `json:"state"`
	Version string `json:"current_version_string,omitempty"`
}

type state struct {
	Name string `json:"name"`
}

var localFlag = cli.Bool("only-local-state", "List only the components that are at hand")

var list = &cli.Command{
	Name:     "list",
	Summary:  "List the components that gcops provides, and the commoner ones that PATH may have",
	Examples: []string{"gcops components list --only-local-state --format='value(id)'"},
	Flags:    cli.Flags{localFlag, cli.RowFlags},
	Format:   "table(state.name:label=Status, name:label=Name, id:label=ID)",
	Action: cli.Action{ReadOnly: true, Run: func(c *cli.Call) error {
		var rows []resource.Resource
		for _, id := range slices.Concat(builtIn(), programs) {
			row := component{ID: id, Name: "A program on PATH", State: state{"Installed"}}
			switch {
			case slices.Contains(builtIn(), id):
				row.Name, row.Version = "Part of gcops", Release()
			case isAtHand(c, id):
			case localFlag.Get(c):
				continue
			default:
				row.State.Name = "Not Installed"
			}
			encoded, err := resource.From(row)
			if err != nil {
				return err
			}
			rows = append(rows, encoded)
		}
		_, err := c.PrintList(resource.Each(rows...))
		return err
	}},
}
