package secrets

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/secrets"
)

// The settings that create and update share.
var (
	expiry       = shape.SetsText("expireTime", cli.Name("expire-time", "TIME", "When the secret is deleted, such as 2030-01-31T12:00:00Z"))
	lifetime     = shape.SetsText("ttl", cli.Name("ttl", "SECONDS", "How long until the secret is deleted, such as 3600s"))
	nextRotation = shape.SetsText("rotation.nextRotationTime", cli.Name("next-rotation-time", "TIME", "When the topics are next told to rotate it"))
	period       = shape.SetsText("rotation.rotationPeriod", cli.Name("rotation-period", "SECONDS", "How often they are told, such as 86400s"))
	grace        = shape.Sets("versionDestroyTtl", cli.Duration("version-destroy-ttl", "How long a destroyed version can be brought back"), shape.Seconds)
	regionalKey  = shape.Sets("customerManagedEncryption", regionalKeyFlag, encryption)

	regionalKeyFlag = cli.Name("regional-kms-key-name", "KEY", "Cloud KMS key that encrypts a regional secret")
)

func encryption(key string) resource.Resource { return resource.Empty.WithText("kmsKeyName", key) }

// named is a list of objects that have one field each.
func named(field string, names []string) resource.Resource {
	list := resource.List()
	for _, name := range names {
		list = list.With("-1", resource.Empty.WithText(field, name))
	}
	return list
}

func confirmExpiry(c *cli.Call) error {
	if !(cli.Flags{expiry, lifetime}).Given(c) {
		return nil
	}
	return c.Confirm("When it expires, the secret and all of its versions will be deleted for good.", cli.Refuse)
}

const (
	policyProperty    config.Property = "secrets/replication-policy"
	locationsProperty config.Property = "secrets/locations"
)

var (
	firstDataFlag  = cli.Name("data-file", "FILE", "File with the first version's bytes, or - for stdin")
	policyFlag     = cli.Name("replication-policy", "POLICY", "automatic (the default) or user-managed")
	policyFileFlag = cli.Name("replication-policy-file", "FILE", "JSON or YAML file with the whole replication")
	locationsFlag  = shape.Texts("locations", "REGION", "Where a user-managed secret is kept")
	keyFlag        = cli.Name("kms-key-name", "KEY", "Cloud KMS key that encrypts an automatic secret")

	replicationFlags = cli.Flags{cli.AtMostOne(policyFileFlag, cli.Flags{policyFlag, locationsFlag, keyFlag})}

	// The server gives these back as they were sent.
	echoed = shape.Fields{
		shape.Sets("labels", shape.Labels("labels", "Labels to give it"), shape.Object),
		shape.Sets("annotations", shape.Pairs("set-annotations", "Annotations to give it"), shape.Object),
		shape.Sets("topics", shape.Texts("topics", "TOPIC", "Pub/Sub topics that hear of changes"), func(names []string) resource.Resource { return named("name", names) }),
		regionalKey,
	}
	others = shape.Fields{shape.Sets("tags", shape.Pairs("tags", "Tags to attach"), shape.Object), nextRotation, period, grace}
)

var create = &cli.Command{
	Name:     "create",
	Summary:  "Make a secret, and its first version if there is data",
	Examples: []string{"printf hunter2 | gcops secrets create password --data-file=-"},
	Flags:    cli.Flags{firstDataFlag, replicationFlags, echoed.Flags(), others.Flags(), cli.AtMostOne(expiry, lifetime)},
	Format:   "none",
	Check: func(c *cli.Call) error {
		regional := locationFlag.Given(c) || strings.Contains(c.Args[0], "/locations/")
		if regional && replicationFlags.Given(c) {
			return cli.Rejected(errors.New("a regional secret is not replicated; leave out --location, or the flags on replication"))
		}
		if !regional && regionalKeyFlag.Given(c) {
			return cli.Rejected(errors.New("--regional-kms-key-name needs --location"))
		}
		return nil
	},
	Action: secret.One(func(c *cli.Call, name resource.Name) (err error) {
		var data []byte
		if firstDataFlag.Given(c) {
			if data, err = readData(c, firstDataFlag.Get(c)); err != nil {
				return err
			}
		}
		wanted := echoed.Into(c, resource.Empty)
		body := append(shape.Fields{expiry, lifetime}, others...).Into(c, wanted)
		if name.In("locations") == "" {
			replication, err := replicationOf(c)
			if err != nil {
				return err
			}
			body = body.With("replication", replication)
		}
		if err := confirmExpiry(c); err != nil {
			return err
		}
		client := secrets.Client{Client: secret.Client(c, name)}
		made, err := secret.Make(c, "Created", name, client.Create(name, body, wanted))
		if err != nil {
			return err
		}
		if len(data) == 0 && firstDataFlag.Given(c) {
			c.Warn("The data is empty, so the secret has no version yet.")
		} else if len(data) > 0 {
			if _, err := client.AddFirst(c, name, data); err != nil {
				return fmt.Errorf("the secret was made, but adding its first version failed: %w", err)
			}
		}
		return c.PrintOne(made)
	}),
}

func replicationOf(c *cli.Call) (resource.Resource, error) {
	if path, given := policyFileFlag.Lookup(c); given {
		return c.ReadDocument(path)
	}
	places, given := locationsFlag.Lookup(c)
	if !given {
		places = strings.FieldsFunc(c.Config.Get(locationsProperty), func(r rune) bool { return r == ',' })
	}
	switch policy := cmp.Or(policyFlag.Get(c), c.Config.Get(policyProperty), "automatic"); {
	case policy != "automatic" && policy != "user-managed":
		return "", fmt.Errorf("%q is no replication policy; give automatic or user-managed", policy)
	case (policy == "user-managed") != (len(places) > 0):
		return "", errors.New("--replication-policy=user-managed and --locations need each other")
	case policy == "user-managed" && keyFlag.Given(c):
		return "", errors.New("each location of a user-managed secret has its own key; give them in --replication-policy-file")
	case policy == "user-managed":
		return resource.Empty.With("userManaged.replicas", named("location", places)), nil
	case keyFlag.Given(c):
		return resource.Empty.With("automatic.customerManagedEncryption", encryption(keyFlag.Get(c))), nil
	}
	return `{"automatic":{}}`, nil
}
