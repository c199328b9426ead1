package auth

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gcops/gcops/ops/config"
)

// gcloudKeys is the folder in which gcloud keeps a copy of each account's credential file.
const gcloudKeys = "legacy_credentials"

// FindAccount looks for one account's key in gcops's store, Terraform's variables and gcloud's files.
// An account that has none can only be the machine's own, which the metadata server must then confirm.
func FindAccount(c *config.Config, account config.Setting) (*Credential, error) {
	name := account.Value
	stored, err := storedKey(c, name)
	if err != nil {
		return nil, err
	}
	given, err := providerKey(c)
	isGiven := given != nil && given.Account == name
	switch {
	case stored != nil && isGiven && stored.ID(c.Env) != given.ID(c.Env):
		return nil, fmt.Errorf("%s names %s, but gcops's store and %s hold different credentials of that name; leave the name out, or remove one of them",
			account.Source, name, given.Source)
	case stored != nil:
		return stored, nil
	case isGiven || err != nil:
		return given, err
	}
	if credential, err := gcloudAccount(c, name); credential != nil || err != nil {
		return credential, err
	}
	return &Credential{Source: "the metadata server", Account: name}, nil
}

func storedKey(c *config.Config, account string) (*Credential, error) {
	if stored, ok := c.Stored.Accounts[account]; ok {
		return fromKey(c, config.Setting{Value: string(stored), Source: "gcops's store"})
	}
	return nil, nil
}

// gcloudAccount knows that gcloud drops a name's colons, and on Windows puts a dot before a name that is reserved there.
func gcloudAccount(c *config.Config, account string) (*Credential, error) {
	folder := strings.ReplaceAll(account, ":", "")
	for _, folder := range []string{folder, "." + folder} {
		if !filepath.IsLocal(folder) {
			continue
		}
		if credential, err := gcloudKey(c, gcloudKeys, folder, "adc.json"); err != nil {
			return nil, err
		} else if credential != nil {
			credential.Account = account
			return credential, nil
		}
	}
	return nil, nil
}

func gcloudAccounts(c *config.Config) (names []string) {
	if c.GcloudDir == "" {
		return nil
	}
	entries, _ := os.ReadDir(filepath.Join(c.GcloudDir, gcloudKeys))
	for _, entry := range entries {
		name := strings.TrimPrefix(entry.Name(), ".")
		if credential, _ := gcloudKey(c, gcloudKeys, entry.Name(), "adc.json"); credential != nil && strings.ReplaceAll(credential.Account, ":", "") == name {
			name = credential.Account
		}
		names = append(names, name)
	}
	return names
}
