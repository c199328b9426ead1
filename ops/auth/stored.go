package auth

import (
	"encoding/json"
	"maps"
	"os"
	"slices"

	"github.com/gcops/gcops/ops/config"
)

// signIns are the stored properties that choose a credential.
var signIns = []config.Property{config.AccessTokenFile, config.CredentialFile, config.Account}

// Remember is the edit that stores properties, each with its origin, and a key unless that is nil.
func Remember(c *config.Config, values config.Values, key *Key) (func(*config.Contents), error) {
	put := func(contents *config.Contents, entries map[config.Property]config.Entry) {
		if key != nil {
			contents.Accounts[key.Account()] = json.RawMessage(key.JSON)
		}
		for property, entry := range entries {
			c.Put(contents, property, entry)
		}
	}
	before, err := withoutDisputedSignIns(c)
	if err != nil {
		return nil, err
	}
	entries := map[config.Property]config.Entry{}
	for property, value := range values {
		entries[property] = config.Entry{Value: value, Replaced: fromProvider(c, property).Value, Origin: originNow(c, property)}
	}
	after, err := before.Preview(func(contents *config.Contents) { put(contents, entries) })
	if err != nil {
		return nil, err
	}
	signer := signerOf(after)
	for property, entry := range entries {
		entry.Origin.Credentials = signer
		entries[property] = entry
	}
	var following []config.Property
	if slices.ContainsFunc(signIns, func(p config.Property) bool { return values[p] != "" }) {
		following = ownSettings(before)
	}
	return func(contents *config.Contents) {
		for _, property := range following {
			if entry := c.Entry(contents, property); entry.Origin == c.Entry(&c.Stored, property).Origin {
				entry.Origin.Credentials = signer
				c.Put(contents, property, entry)
			}
		}
		put(contents, entries)
	}, nil
}

func originNow(c *config.Config, property config.Property) config.Origin {
	origin := config.Origin{Script: c.Script(), Gcloud: c.In(config.Gcloud, property).Value, GcloudWritten: c.GcloudWritten(property)}
	if origin.Script == "" {
		origin.Shell = os.Getppid()
	}
	return origin
}

// ownSettings are those that this script or shell stored. They follow it when it signs in,
// because people set the project before the account as often as after it.
func ownSettings(c *config.Config) []config.Property {
	return slices.DeleteFunc(c.StoredProperties(), func(property config.Property) bool {
		then, now := c.Entry(&c.Stored, property).Origin, originNow(c, property)
		return then.Script != now.Script || then.Shell != now.Shell || disputeOver(c, property, nil) != nil
	})
}

// withoutDisputedSignIns keeps an account that another run left from counting as this run's credentials.
func withoutDisputedSignIns(c *config.Config) (*config.Config, error) {
	return c.Preview(func(contents *config.Contents) {
		for _, property := range signIns {
			if disputeOver(c, property, nil) != nil {
				c.Put(contents, property, config.Entry{})
			}
		}
	})
}

// Forget is the edit that removes the accounts' keys. Another key that a parallel run has stored under the same name stays.
func Forget(c *config.Config, accounts []string) func(*config.Contents) {
	return func(contents *config.Contents) {
		for _, account := range accounts {
			if compacted(string(contents.Accounts[account])) != compacted(string(c.Stored.Accounts[account])) {
				continue
			}
			delete(contents.Accounts, account)
			for name, values := range contents.Configurations {
				if values[config.Account] == account {
					contents.Put(name, config.Account, config.Entry{})
				}
			}
		}
	}
}

// Overriding names the flag or variable that beats every stored credential, or is "".
func Overriding(c *config.Config) string {
	for layer := range config.Stored {
		for _, property := range slices.Concat([]config.Property{config.AccessToken}, signIns) {
			if setting := c.In(layer, property); setting.Value != "" {
				return setting.Source
			}
		}
	}
	return ""
}

// Accounts are those with a key in gcops's store or in gcloud's files.
func Accounts(c *config.Config) []string {
	names := slices.AppendSeq(gcloudAccounts(c), maps.Keys(c.Stored.Accounts))
	slices.Sort(names)
	return slices.Compact(names)
}
