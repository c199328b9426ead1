package gsutil

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/storage/work"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/storage"
)

const (
	keyPath        = "encryption.defaultKmsKeyName"
	preventionPath = "iamConfiguration.publicAccessPrevention"
	uniformPath    = "iamConfiguration.uniformBucketLevelAccess.enabled"
)

// setting is one setting of a bucket, with the commands get and set.
type setting struct {
	name, noun string
	path       string
	usage      string // of the value that set takes
	example    string // of set
	parse      func(c *cli.Call, value string) (resource.Resource, error)
	show       func(url string, value resource.Resource) string // value is "" where the bucket lacks it
	announce   func(url, value string) string                   // what set prints; may be nil
}

func (s setting) group(more ...*cli.Command) *cli.Command {
	commands := append(more, &cli.Command{
		Name: "get", Summary: "Show buckets' " + s.noun, Examples: []string{"gcops gsutil " + s.name + " get gs://site"},
		Action: cli.Action{Args: cli.OneOrMore("URL"), ReadOnly: true, Run: s.get},
	})
	if s.parse != nil {
		commands = append(commands, &cli.Command{
			Name: "set", Summary: "Set buckets' " + s.noun, Examples: []string{s.example},
			Action: cli.Action{Args: cli.Args{Usage: s.usage + " URL...", Min: 2, Max: -1}, Run: s.set},
		})
	}
	return &cli.Command{Name: s.name, Summary: "Show or set buckets' " + s.noun, Commands: commands}
}

func (s setting) get(c *cli.Call) error {
	return printEach(c, c.Args, func(name string) (string, error) {
		bucket, err := c.Storage.Bucket(c, name, storage.NoACL)
		return s.show(storage.Scheme+name, bucket.Part(s.path)), err
	})
}

func (s setting) set(c *cli.Call) error {
	value, err := s.parse(c, c.Args[0])
	if err != nil {
		return err
	}
	body := resource.Empty.With(s.path, value)
	if s.announce == nil {
		return update(c, c.Args[1:], body)
	}
	return printEach(c, c.Args[1:], func(name string) (string, error) {
		return s.announce(storage.Scheme+name, value.Text("@this")), c.Storage.UpdateBucket(c, name, body)
	})
}

func update(c *cli.Call, urls []string, body resource.Resource) error {
	return work.EachBucket(c, urls, reported(c, "Updated"), func(name string) error { return c.Storage.UpdateBucket(c, name, body) })
}

// printEach works on the buckets that the URLs match, and prints in order what comes of each.
func printEach(c *cli.Call, urls []string, do func(name string) (string, error)) error {
	names, err := work.BucketNames(c, urls)
	if err != nil {
		return err
	}
	texts, err := cli.Each(names, do)
	for _, text := range texts {
		if _, printErr := fmt.Fprintln(c.Data(), text); printErr != nil {
			return errors.Join(err, printErr)
		}
	}
	return err
}

func onOrOff(_ *cli.Call, text string) (resource.Resource, error) {
	state, err := cli.OneOf("on", "off")(text)
	return resource.Scalar(state == "on"), err
}

// either picks the words for a JSON boolean.
func either(value resource.Resource, yes, no string) string {
	if value == "true" {
		return yes
	}
	return no
}

// document shows a setting that is JSON, or says that there is none.
func document(noun string, write func(resource.Resource) string) func(string, resource.Resource) string {
	return func(url string, value resource.Resource) string {
		if len(value) <= len("{}") {
			return url + "/ has no " + noun + " configuration."
		}
		return write(value)
	}
}

func word(url string, value resource.Resource) string {
	return url + ": " + cmp.Or(value.Text("@this"), "inherited")
}

var versioning = setting{
	name: "versioning", noun: "versioning", path: "versioning.enabled", usage: "on|off", example: "gcops gsutil versioning set on gs://site", parse: onOrOff,
	show: func(url string, value resource.Resource) string {
		return url + ": " + either(value, "Enabled", "Suspended")
	},
}.group()

var lifecycle = setting{
	name: "lifecycle", noun: "lifecycle rules", path: "lifecycle", usage: "FILE", parse: work.ReadLifecycle, show: document("lifecycle", work.OneLine),
	example: "gcops gsutil lifecycle get gs://site >rules.json && gcops gsutil lifecycle set rules.json gs://empty",
}.group()

var cors = setting{
	name: "cors", noun: "CORS rules", path: "cors", usage: "FILE", parse: work.ReadCORS, show: document("CORS", work.OneLine),
	example: "gcops gsutil cors get gs://site >rules.json && gcops gsutil cors set rules.json gs://empty",
}.group()

var defaultClass = setting{
	name: "defstorageclass", noun: "default storage class", path: "storageClass", usage: "CLASS", show: word,
	example: "gcops gsutil defstorageclass set nearline gs://site",
	parse: func(_ *cli.Call, text string) (resource.Resource, error) {
		class, err := work.ParseClass(text)
		return resource.String(class), err
	},
}.group()

var prevention = setting{
	name: "pap", noun: "public access prevention", path: preventionPath, usage: "enforced|inherited", show: word,
	example: "gcops gsutil pap set enforced gs://site",
	parse: func(_ *cli.Call, text string) (resource.Resource, error) {
		state, err := cli.OneOf("enforced", "inherited")(text)
		return resource.String(state), err
	},
	announce: func(url, value string) string { return "Setting Public Access Prevention " + value + " for " + url },
}.group()

func uniformAccess(name string) *cli.Command {
	return setting{
		name: name, noun: "uniform bucket-level access", path: strings.TrimSuffix(uniformPath, ".enabled"), usage: "on|off",
		example: "gcops gsutil " + name + " set on gs://empty",
		parse: func(c *cli.Call, text string) (resource.Resource, error) {
			state, err := onOrOff(c, text)
			return resource.Empty.With("enabled", state), err
		},
		announce: func(url, value string) string {
			return either(resource.Resource(value).Part("enabled"), "Enabling", "Disabling") + " Uniform bucket-level access for " + url + "..."
		},
		show: func(url string, value resource.Resource) string {
			text := "Uniform bucket-level access setting for " + url + ":\n  Enabled: " + either(value.Part("enabled"), "True", "False") + "\n"
			if locked := value.Text("lockedTime"); locked != "" {
				text += "  LockedTime: " + strings.Replace(work.PythonTime(locked), "T", " ", 1) + "\n"
			}
			return text
		},
	}.group()
}

var (
	mainPageFlag  = cli.Name("main-page-suffix", "NAME", "Object to serve for a folder").Alias("m")
	errorPageFlag = cli.Name("error-page", "NAME", "Object to serve for a missing one").Alias("e")
)

var web = setting{name: "web", noun: "website pages", path: "website", show: document("website", work.OneLine)}.group(&cli.Command{
	Name: "set", Summary: "Set buckets' website pages, or with no option remove them", Flags: cli.Flags{mainPageFlag, errorPageFlag},
	Examples: []string{"gcops gsutil web set -m index.html -e 404.html gs://site"},
	Action: cli.Action{Args: cli.OneOrMore("URL"), Run: func(c *cli.Call) error {
		body := resource.Empty
		if page, given := mainPageFlag.Lookup(c); given {
			body = body.WithText("website.mainPageSuffix", page)
		}
		if page, given := errorPageFlag.Lookup(c); given {
			body = body.WithText("website.notFoundPage", page)
		}
		if body == resource.Empty {
			body = body.With("website", storage.Null)
		}
		return update(c, c.Args, body)
	}},
})

var (
	setLabelFlag = cli.Value("label", "KEY:VALUE", "Label to add or change; may be repeated", func(text string) ([]cli.Pair, error) {
		key, value, ok := strings.Cut(text, ":")
		if !ok || key == "" {
			return nil, fmt.Errorf("%q is not KEY:VALUE", text)
		}
		return []cli.Pair{{Key: key, Value: value}}, nil
	}).Alias("l").Merging(cli.Joined)
	removeLabelFlag = cli.Value("remove", "KEY", "Label to remove; may be repeated", work.One).Alias("d").Merging(cli.Joined)
)

var label = setting{name: "label", noun: "labels", path: "labels", show: document("label", work.Indented)}.group(&cli.Command{
	Name: "ch", Summary: "Add, change and remove labels", Flags: cli.Flags{cli.AtLeastOne(setLabelFlag, removeLabelFlag)},
	Examples: []string{"gcops gsutil label ch -l env:prod -d team gs://site"},
	Action: cli.Action{Args: cli.OneOrMore("URL"), Run: func(c *cli.Call) error {
		return update(c, c.Args, work.WithLabels(resource.Empty, setLabelFlag.Get(c), removeLabelFlag.Get(c)))
	}},
}, &cli.Command{
	Name: "set", Summary: "Replace all labels with those in a file",
	Examples: []string{"gcops gsutil label get gs://site >labels.json && gcops gsutil label set labels.json gs://empty"},
	Action: cli.Action{Args: cli.Args{Usage: "FILE URL...", Min: 2, Max: -1}, Run: func(c *cli.Call) error {
		change, err := work.ReplacingLabels(c, c.Args[0], resource.Empty)
		if err != nil {
			return err
		}
		return work.EachBucket(c, c.Args[1:], reported(c, "Updated"), func(name string) error { return c.Storage.EditBucket(c, name, change) })
	}},
})

var (
	logBucketFlag = cli.Value("log-bucket", "URL", "Bucket that gets the logs", work.BucketName).Alias("b").Required()
	logPrefixFlag = cli.Name("log-prefix", "PREFIX", "Start of their names; without it, the bucket's name").Alias("o")
)

var logging = setting{name: "logging", noun: "usage logs", path: "logging", show: document("logging", work.OneLine)}.group(&cli.Command{
	Name: "set", Summary: "Turn buckets' usage logs on or off", Commands: []*cli.Command{
		{
			Name: "off", Summary: "Stop writing usage logs", Examples: []string{"gcops gsutil logging set off gs://site"},
			Action: clearing("logging"),
		},
		{
			Name: "on", Summary: "Write usage logs to a bucket", Examples: []string{"gcops gsutil logging set on -b gs://empty gs://site"},
			Flags: cli.Flags{logBucketFlag, logPrefixFlag},
			Action: cli.Action{Args: cli.OneOrMore("URL"), Run: func(c *cli.Call) error {
				return work.EachBucket(c, c.Args, reported(c, "Updated"), func(name string) error {
					return c.Storage.UpdateBucket(c, name, resource.Empty.
						WithText("logging.logBucket", logBucketFlag.Get(c)).WithText("logging.logObjectPrefix", cmp.Or(logPrefixFlag.Get(c), name)))
				})
			}},
		},
	},
})

var retention = &cli.Command{Name: "retention", Summary: "Set or clear how long objects cannot be deleted", Commands: []*cli.Command{
	{Name: "clear", Summary: "Remove buckets' retention policy", Examples: []string{"gcops gsutil retention clear gs://site"}, Action: clearing("retentionPolicy")},
	{
		Name: "set", Summary: "Set buckets' retention period", Examples: []string{"gcops gsutil retention set 30d gs://site"},
		Action: cli.Action{Args: cli.Args{Usage: "PERIOD URL...", Min: 2, Max: -1}, Run: func(c *cli.Call) error {
			seconds, err := work.ParseRetention(c.Args[0])
			if err != nil {
				return err
			}
			return update(c, c.Args[1:], resource.Empty.WithText("retentionPolicy.retentionPeriod", seconds))
		}},
	},
}}

func clearing(path string) cli.Action {
	return cli.Action{Args: cli.OneOrMore("URL"), Run: func(c *cli.Call) error { return update(c, c.Args, resource.Empty.With(path, storage.Null)) }}
}
