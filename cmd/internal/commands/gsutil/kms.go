package gsutil

import (
	"fmt"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
	"github.com/gcops/gcops/ops/storage"
)

var clearKeyFlag = cli.Bool("clear", "Remove the default key").Alias("d")

var kms = &cli.Command{Name: "kms", Summary: "Use Cloud KMS keys with buckets", Commands: []*cli.Command{
	{
		Name: "authorize", Summary: "Let Storage use a key for a project's buckets", Details: "-p names the project.",
		Examples: []string{"gcops gsutil kms authorize -k projects/demo/locations/us/keyRings/ring/cryptoKeys/key"},
		Aliases:  map[string]string{"p": "project"}, Flags: cli.Flags{cli.ExactlyOne(keyFlag)},
		Action: cli.Action{Run: func(c *cli.Call) error {
			project, err := c.Project(c)
			if err != nil {
				return err
			}
			_, granted, err := authorize(c, project)
			if err != nil {
				return err
			}
			words := "Project %s was already authorized to encrypt and decrypt with key:\n%s.\n"
			if granted {
				words = "Authorized project %s to encrypt and decrypt with key:\n%s\n"
			}
			_, err = fmt.Fprintf(c.Data(), words, project, keyFlag.Get(c))
			return err
		}},
	},
	{
		Name: "encryption", Summary: "Show, set or remove buckets' default key", Details: "Setting a key also lets Storage use it.",
		Examples: []string{"gcops gsutil kms encryption gs://site"},
		Flags:    cli.Flags{cli.AtMostOne(keyFlag, clearKeyFlag)},
		Action: cli.Action{
			Args:  cli.OneOrMore("URL"),
			Reads: func(c *cli.Call) bool { return !keyFlag.Given(c) && !clearKeyFlag.Get(c) },
			Run: func(c *cli.Call) error {
				return printEach(c, c.Args, func(name string) (string, error) { return defaultKey(c, name) })
			},
		},
	},
	{
		Name: "serviceaccount", Summary: "Show the account as which Storage acts for a project", Details: "-p names the project.",
		Examples: []string{"gcops gsutil kms serviceaccount"},
		Aliases:  map[string]string{"p": "project"},
		Action: cli.Action{ReadOnly: true, Run: func(c *cli.Call) error {
			project, err := c.Project(c)
			if err != nil {
				return err
			}
			agent, err := c.Storage.ServiceAgent(c, project)
			if err == nil {
				_, err = fmt.Fprintln(c.Data(), agent)
			}
			return err
		}},
	},
}}

var keyService = &service.Service{Name: "cloudkms", Path: "v1"}

// authorize lets the project's service agent use the key, and says whether that is new.
func authorize(c *cli.Call, project string) (agent string, granted bool, err error) {
	if agent, err = c.Storage.ServiceAgent(c, project); err != nil {
		return "", false, err
	}
	add := iam.Add(iam.Grant{Member: "serviceAccount:" + agent, Role: "roles/cloudkms.cryptoKeyEncrypterDecrypter", Condition: new(iam.Condition)})
	_, err = iam.Of(c.Client(keyService), resource.Name(keyFlag.Get(c)), iam.Queried).Change(c, func(policy resource.Resource, again bool) (resource.Resource, error) {
		edited, err := add(policy, again)
		granted = granted || edited != policy
		return edited, err
	})
	return agent, granted, err
}

// defaultKey does what the flags ask of one bucket, and returns the words for it.
func defaultKey(c *cli.Call, name string) (words string, err error) {
	url := storage.Scheme + name
	bucket, err := c.Storage.Bucket(c, name, storage.NoACL)
	switch key := keyFlag.Get(c); {
	case err != nil:
		return "", err
	case clearKeyFlag.Get(c):
		return "Clearing default encryption key for " + url + "...", c.Storage.UpdateBucket(c, name, resource.Empty.With(keyPath, storage.Null))
	case key != "":
		agent, granted, err := authorize(c, bucket.Text("projectNumber"))
		if err != nil {
			return "", err
		}
		if granted {
			words = "Authorized service account " + agent + " to use key:\n" + key + "\n"
		}
		return words + "Setting default KMS key for bucket " + url + "...", c.Storage.UpdateBucket(c, name, resource.Empty.WithText(keyPath, key))
	case bucket.Text(keyPath) == "":
		return "Bucket " + url + " has no default encryption key", nil
	default:
		return "Default encryption key for " + url + ":\n" + bucket.Text(keyPath), nil
	}
}
