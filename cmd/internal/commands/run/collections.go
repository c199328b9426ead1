package run

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gcops/gcops/ops/host"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/run"
)

// mapFlags are the four ways to change a set of keys and values.
type mapFlags struct {
	set, update *cli.Typed[[]cli.Pair]
	remove      *cli.Typed[[]string]
	clear       *cli.Typed[bool]
}

func newMapFlags(name, what string, parse func(string) (cli.Pair, error)) mapFlags {
	pairs := func(verb, usage string) *cli.Typed[[]cli.Pair] {
		return cli.Value(verb+"-"+name, "KEY=VALUE,...", usage, cli.ListOf(parse)).Merging(cli.Joined)
	}
	return mapFlags{
		pairs("set", "Replace all "+what), pairs("update", "Add or change these "+what),
		cli.Strings("remove-"+name, "KEY", "Remove these "+what).Merging(cli.Joined), cli.Bool("clear-"+name, "Remove all "+what),
	}
}

func (m mapFlags) exclusive(others ...cli.Flag) cli.Flag {
	return cli.AtMostOne(append([]cli.Flag{m.set, m.clear, cli.Flags{m.update, m.remove}}, others...)...)
}

// removed chooses the keys that go. An empty --set removes none, as in gcloud.
func (m mapFlags) removed(c *cli.Call) func(string) bool {
	return func(key string) bool {
		return m.clear.Get(c) || len(m.set.Get(c)) > 0 || slices.Contains(m.remove.Get(c), key)
	}
}

func (m mapFlags) added(c *cli.Call) []cli.Pair { return slices.Concat(m.set.Get(c), m.update.Get(c)) }

// parsePair quotes no value, which may be a secret.
func parsePair(text string) (cli.Pair, error) {
	pair, err := cli.ParsePair(text)
	if err != nil {
		return pair, errors.New("each item must be KEY=VALUE; if values hold commas, pick another delimiter, as in ^;^a=1,2;b=3")
	}
	pair.Key = strings.TrimSpace(pair.Key)
	return pair, nil
}

var (
	variableFlags    = newMapFlags("env-vars", "environment variables", parsePair)
	variableFileFlag = cli.Value("env-vars-file", "FILE", "Replace all environment variables with those of a YAML or JSON file", func(path string) (string, error) {
		if strings.HasSuffix(path, ".env") {
			return "", cli.Unsupportedf("gcops reads no .env files; use YAML or JSON")
		}
		return cli.NotEmpty(path)
	})

	variables = setting{variableFlags.exclusive(variableFileFlag), run.Template, func(c *cli.Call, d *run.Draft) {
		removed, added := variableFlags.removed(c), variableFlags.added(c)
		if path, given := variableFileFlag.Lookup(c); given {
			var err error
			if added, err = readVariables(c, path); err != nil {
				d.Fail("--env-vars-file: %w", err)
			}
			removed = func(string) bool { return true }
		}
		d.RemoveVariables(false, removed)
		for _, pair := range added {
			d.SetVariable(pair.Key, pair.Value)
		}
	}}
)

// readVariables keeps the file's order, since a variable may refer to an earlier one.
func readVariables(c *cli.Call, path string) (pairs []cli.Pair, err error) {
	text, err := c.ReadText(path, host.MiB)
	if err != nil {
		return nil, err
	}
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) != 1 || document.Content[0].Kind != yaml.MappingNode {
		return nil, fmt.Errorf("%s must hold one YAML or JSON object", path)
	}
	for entry := range slices.Chunk(document.Content[0].Content, 2) {
		if entry[1].Tag != "!!str" {
			return nil, fmt.Errorf("the value of %s in %s is not text; put it in quotes", entry[0].Value, path)
		}
		pairs = append(pairs, cli.Pair{Key: entry[0].Value, Value: entry[1].Value})
	}
	return pairs, nil
}

var (
	secretFlags = newMapFlags("secrets", "secrets, each NAME=SECRET:VERSION or /FILE=SECRET:VERSION", func(text string) (cli.Pair, error) {
		pair, err := parsePair(text)
		name, version, _ := strings.Cut(pair.Value, ":")
		switch {
		case err != nil:
		case strings.Contains(name, "/"):
			err = cli.Unsupportedf("gcops takes no secret of another project")
		case name == "" || version == "" && !isFile(pair.Key):
			err = cli.Rejected(fmt.Errorf("the secret for %s must be SECRET:VERSION", pair.Key))
		case isFile(pair.Key) && (strings.Count(pair.Key, "/") < 2 || path.Clean(pair.Key) != pair.Key):
			err = cli.Rejected(fmt.Errorf("%s must be a file in a directory, such as /secrets/key", pair.Key))
		}
		return pair, err
	})

	secrets = setting{secretFlags.exclusive(), run.Template, func(c *cli.Call, d *run.Draft) {
		d.RemoveVariables(true, secretFlags.removed(c))
		d.RemoveSecretFiles(secretFlags.removed(c))
		for _, pair := range secretFlags.added(c) {
			if name, version, _ := strings.Cut(pair.Value, ":"); isFile(pair.Key) {
				d.SetSecretFile(pair.Key, run.Secret{Name: name, Version: cmp.Or(version, "latest")})
			} else {
				d.SetSecretVariable(pair.Key, run.Secret{Name: name, Version: version})
			}
		}
	}}
)

func isFile(key string) bool { return strings.HasPrefix(key, "/") }

var (
	labelsFlag       = cli.Map("labels", "Add or change these labels").Alias("update-labels").Merging(cli.Joined)
	removeLabelsFlag = cli.Strings("remove-labels", "KEY", "Remove these labels").Merging(cli.Joined)
	clearLabelsFlag  = cli.Bool("clear-labels", "Remove all labels")

	labels = setting{cli.Flags{labelsFlag, cli.AtMostOne(removeLabelsFlag, clearLabelsFlag)}, run.Template, func(c *cli.Call, d *run.Draft) {
		d.EditLabels(func(labels map[string]string) {
			if clearLabelsFlag.Get(c) {
				clear(labels)
			}
			for _, pair := range labelsFlag.Get(c) {
				labels[pair.Key] = pair.Value
			}
			maps.DeleteFunc(labels, func(key, _ string) bool { return slices.Contains(removeLabelsFlag.Get(c), key) })
		})
	}}
)

var (
	addDatabasesFlag    = cli.Strings("add-cloudsql-instances", "INSTANCE", "Connect to these Cloud SQL instances too")
	removeDatabasesFlag = cli.Strings("remove-cloudsql-instances", "INSTANCE", "No longer connect to these Cloud SQL instances")
	setDatabasesFlag    = cli.Strings("set-cloudsql-instances", "INSTANCE", "Connect to just these Cloud SQL instances")
	clearDatabasesFlag  = cli.Bool("clear-cloudsql-instances", "Connect to no Cloud SQL instance")

	databases = setting{cli.AtMostOne(addDatabasesFlag, removeDatabasesFlag, setDatabasesFlag, clearDatabasesFlag), run.Template, func(c *cli.Call, d *run.Draft) {
		const key = ours + "cloudsql-instances"
		var instances []string
		if !setDatabasesFlag.Given(c) && !clearDatabasesFlag.Get(c) {
			instances = strings.FieldsFunc(d.Annotation(run.Template, key), func(r rune) bool { return r == ',' })
		}
		for _, instance := range slices.Concat(addDatabasesFlag.Get(c), setDatabasesFlag.Get(c), removeDatabasesFlag.Get(c)) {
			if !strings.Contains(instance, ":") {
				instance = d.Name.In("projects") + ":" + d.Name.In("locations") + ":" + instance
			}
			if removeDatabasesFlag.Given(c) {
				instances = slices.DeleteFunc(instances, func(other string) bool { return other == instance })
			} else if !slices.Contains(instances, instance) {
				instances = append(instances, instance)
			}
		}
		d.Annotate(run.Template, key, strings.Join(instances, ","))
	}}
)
