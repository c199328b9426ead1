package work

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/storage"
	"github.com/gcops/gcops/ops/storage/transfer"
)

// BucketName parses a URL that names one bucket, or a pattern for several.
func BucketName(text string) (string, error) {
	url, err := InBucket(text)
	if err == nil && !url.IsBucket() {
		err = fmt.Errorf("%s names something in a bucket; this takes a bucket, such as gs://%s", text, url.Bucket)
	}
	return url.Bucket, err
}

// BucketNames are those that the URLs match.
func BucketNames(c *cli.Call, urls []string) (names []string, err error) {
	patterns, err := parseAll(urls, BucketName)
	if err != nil {
		return nil, err
	}
	for _, pattern := range patterns {
		url := storage.URL{Bucket: pattern}
		buckets, err := storage.Collect(c.Storage.Match(c, url, storage.Search{Project: c.Project}))
		if err != nil {
			return nil, err
		}
		if len(buckets) == 0 {
			return nil, transfer.NoMatch{{URL: url}}
		}
		for _, bucket := range buckets {
			names = append(names, bucket.Bucket)
		}
	}
	return names, nil
}

// EachBucket changes the buckets that the URLs match, all at once, and reports each with the verb unless that is empty.
func EachBucket(c *cli.Call, urls []string, verb string, change func(name string) error) error {
	names, err := BucketNames(c, urls)
	if err != nil {
		return err
	}
	changed, err := cli.Each(names, func(name string) (string, error) { return name, change(name) })
	for _, name := range changed {
		if verb != "" {
			c.Changed(verb, storage.Scheme+name)
		}
	}
	return err
}

// CreateBuckets makes the buckets that the arguments name.
func CreateBuckets(c *cli.Call, verb string, settings resource.Resource) error {
	if storage.HasWildcard(strings.Join(c.Args, "")) {
		return errors.New("a new bucket's name cannot have a wildcard")
	}
	project, err := c.Project(c)
	if err != nil {
		return err
	}
	return EachBucket(c, c.Args, verb, func(name string) error {
		_, err := c.Storage.CreateBucket(c, project, name, settings)
		return err
	})
}

// PolicyOf is the holder of a bucket's IAM policy.
func PolicyOf(c *cli.Call, url string) (iam.Holder, error) {
	name, err := BucketName(url)
	if err == nil && storage.HasWildcard(name) {
		err = fmt.Errorf("%s has a wildcard; name one bucket", url)
	}
	return c.Storage.Policy(name), err
}

func readJSON(c *cli.Call, path string) (resource.Resource, error) {
	text, err := c.ReadText(path, host.MiB)
	if err == nil && !gjson.Valid(text) {
		err = fmt.Errorf("%s is not JSON", path)
	}
	return resource.Resource(text).Part("@ugly"), err
}

// ReadLifecycle reads a file of lifecycle rules. One with no rules clears them.
func ReadLifecycle(c *cli.Call, path string) (resource.Resource, error) {
	document, err := readJSON(c, path)
	if inner := document.Part("lifecycle"); inner != "" {
		document = inner
	}
	switch rules := document.Get("rule"); {
	case err != nil:
		return "", err
	case document == resource.Empty || rules.Raw == "[]":
		return storage.Null, nil
	case !rules.IsArray():
		return "", fmt.Errorf(`%s holds no lifecycle rules, which look like {"rule": [{"action": …, "condition": …}]}`, path)
	default:
		return resource.Empty.With("rule", document.Part("rule")), nil
	}
}

// ReadCORS reads a file of CORS rules.
func ReadCORS(c *cli.Call, path string) (resource.Resource, error) {
	document, err := readJSON(c, path)
	if err == nil && !document.Get("@this").IsArray() {
		err = fmt.Errorf(`%s holds no list of CORS rules, which looks like [{"origin": …, "method": …}]`, path)
	}
	return document, err
}

// ReplacingLabels reads a file of labels, and returns the change that gives a bucket those and no others.
func ReplacingLabels(c *cli.Call, path string, settings resource.Resource) (func(bucket resource.Resource) resource.Resource, error) {
	labels, err := c.ReadDocument(path)
	return func(bucket resource.Resource) resource.Resource {
		changes := settings
		for key := range bucket.Get("labels").ForEach {
			changes = changes.With("labels."+resource.Key(key.Str), storage.Null)
		}
		for key, value := range labels.Get("@this").ForEach {
			changes = changes.WithText("labels."+resource.Key(key.Str), value.String())
		}
		return changes
	}, err
}

// WithLabels adds the removal of some labels, and the setting of others.
func WithLabels(settings resource.Resource, set []cli.Pair, remove []string) resource.Resource {
	for _, key := range remove {
		settings = settings.With("labels."+resource.Key(key), storage.Null)
	}
	for _, label := range set {
		settings = settings.WithText("labels."+resource.Key(label.Key), label.Value)
	}
	return settings
}
