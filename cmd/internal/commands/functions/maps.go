package functions

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	"go.yaml.in/yaml/v3"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/functions"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/resourcemanager"
)

func pairsFlag(name, usage string) *cli.Typed[map[string]string] {
	return mapFlag(name, usage, cli.Text, cli.Text)
}

// mapFlag declares a list of KEY=VALUE, which a repeat of the flag adds to.
func mapFlag[Value any](name, usage string, parseKey func(string) (string, error), parseValue func(string) (Value, error)) *cli.Typed[map[string]Value] {
	return cli.Value(name, "KEY=VALUE,...", usage, func(text string) (map[string]Value, error) {
		pairs, err := cli.ListOf(cli.ParsePair)(text)
		parsed := map[string]Value{}
		for _, pair := range pairs {
			key, keyErr := parseKey(pair.Key)
			value, valueErr := parseValue(pair.Value)
			parsed[key], err = value, cmp.Or(err, keyErr, valueErr)
		}
		return parsed, err
	}).Merging(func(earlier, later map[string]Value) map[string]Value {
		maps.Copy(earlier, later)
		return earlier
	})
}

// editable is the four flags that change one map.
type editable[Value comparable] struct {
	set, update *cli.Typed[map[string]Value]
	remove      *cli.Typed[[]string]
	clear       *cli.Typed[bool]
}

func newEditable[Value comparable](name, what string, parseKey func(string) (string, error), parseValue func(string) (Value, error)) editable[Value] {
	return editable[Value]{
		set:    mapFlag("set-"+name, "Replace all "+what, parseKey, parseValue),
		update: mapFlag("update-"+name, "Add or change "+what, parseKey, parseValue),
		remove: cli.Value("remove-"+name, "KEY,...", "Remove "+what, cli.ListOf(parseKey)).Merging(cli.Joined),
		clear:  cli.Bool("clear-"+name, "Remove all "+what),
	}
}

func (e editable[Value]) flags(others ...cli.Flag) cli.Flag {
	return cli.AtMostOne(append(others, e.set, cli.Flags{e.update, e.remove}, e.clear)...)
}

// edit takes an empty --set-… to change nothing, as gcloud does.
func (e editable[Value]) edit(c *cli.Call) functions.MapEdit[Value] {
	if all := e.set.Get(c); len(all) > 0 {
		return functions.MapEdit[Value]{Clear: true, Set: all}
	}
	return functions.MapEdit[Value]{Clear: e.clear.Get(c), Remove: e.remove.Get(c), Set: e.update.Get(c)}
}

// variables are the flags of one set of environment variables.
type variables struct {
	editable[string]
	file  *cli.Typed[string]
	field functions.Field
}

func newVariables(name, what string, field functions.Field) variables {
	return variables{newEditable(name, what, cli.NotEmpty, cli.Text), cli.Name(name+"-file", "FILE", "YAML file that replaces all "+what), field}
}

func (v variables) read(c *cli.Call) (functions.MapEdit[string], error) {
	path, given := v.file.Lookup(c)
	if !given {
		return v.edit(c), nil
	}
	var all map[string]string
	text, err := c.ReadText(path, host.MiB)
	if err == nil && yaml.Unmarshal([]byte(text), &all) != nil { // its message quotes the file, which may hold a secret
		err = fmt.Errorf("%s must be YAML with one NAME: VALUE on each line", path)
	}
	return functions.MapEdit[string]{Clear: len(all) > 0, Set: all}, err
}

var (
	runVariables   = newVariables("env-vars", "environment variables", functions.Field{First: "environmentVariables", Second: "serviceConfig.environmentVariables"})
	buildVariables = newVariables("build-env-vars", "variables of the build", functions.Field{First: "buildEnvironmentVariables", Second: "buildConfig.environmentVariables"})
	secrets        = newEditable("secrets", "secrets, as VARIABLE=NAME:VERSION or /DIR/FILE=NAME:VERSION", functions.SecretPlace, functions.ParseSecret)
	labels         = newEditable("labels", "labels", cli.NotEmpty, cli.Text)

	mapFlags = cli.Flags{
		runVariables.flags(runVariables.file), buildVariables.flags(buildVariables.file), secrets.flags(),
		labels.update, cli.AtMostOne(labels.remove, labels.clear),
	}
)

// readMapEdits reads the files and the project's number once, for an edit that may be made several times.
func readMapEdits(c *cli.Call, project string) (func(*functions.Draft) error, error) {
	forRun, runErr := runVariables.read(c)
	forBuild, buildErr := buildVariables.read(c)
	if err := errors.Join(runErr, buildErr); err != nil {
		return nil, err
	}
	forSecrets, err := numbered(c, secrets.edit(c), project)
	return func(draft *functions.Draft) error {
		draft.EditMap(runVariables.field, forRun)
		draft.EditMap(buildVariables.field, forBuild)
		draft.EditMap(functions.Labels, labels.edit(c))
		if !(cli.Flags{secrets.flags()}).Given(c) {
			return nil
		}
		return draft.EditSecrets(forSecrets)
	}, err
}

// numbered names the function's own project by its number, as the API keeps it.
func numbered(c *cli.Call, edit functions.MapEdit[functions.Secret], project string) (functions.MapEdit[functions.Secret], error) {
	number := ""
	for place, secret := range edit.Set {
		if secret.Project != "" && secret.Project != project {
			continue
		}
		if number == "" {
			var err error
			if number, err = resourcemanager.ProjectNumber(c, c.Client(resourcemanager.Projects), project); err != nil {
				return edit, err
			}
		}
		secret.Project = number
		edit.Set[place] = secret
	}
	return edit, nil
}
