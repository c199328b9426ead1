package auth

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/auth"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
)

var (
	onlyFlag = cli.String("filter-account", "ACCOUNT", "List only this account")
	allFlag  = cli.Bool("all", "Remove every stored account")
)

var list = &cli.Command{
	Name:     "list",
	Summary:  "List the accounts, and say where the active one came from",
	Examples: []string{"gcops auth list", "gcops auth list --filter=status:ACTIVE --format='value(account)'"},
	Flags:    cli.Flags{onlyFlag},
	Format:   `table[title="Credentialed Accounts"](status.yesno(yes="*", no=""):label=ACTIVE, account)`,
	Action:   cli.Action{Flags: cli.RowFlags, ReadOnly: true, Run: listAccounts},
}

var revoke = &cli.Command{
	Name:     "revoke",
	Summary:  "Remove stored keys",
	Details:  "With no name, the active account's. A key stays valid at Google until it is deleted there.",
	Examples: []string{"gcops auth revoke --all"},
	Flags:    cli.Flags{allFlag},
	Format:   `list[title="Revoked credentials:"]`,
	Action:   cli.Action{Args: cli.ZeroOrMore("ACCOUNT"), Run: revokeAccounts},
}

func listAccounts(c *cli.Call) error {
	active, note, err := activeAccount(c)
	if err != nil {
		return err
	}
	var rows []resource.Resource
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(auth.Accounts(c.Config), active)))) {
		status := ""
		if name == active {
			status = "ACTIVE"
		}
		if name != "" && name == cmp.Or(onlyFlag.Get(c), name) {
			rows = append(rows, resource.Resource("{}").With("account", resource.String(name)).With("status", resource.String(status)))
		}
	}
	_, err = c.PrintList(resource.Each(rows...))
	c.Status("%s", note)
	return err
}

// activeAccount is who signs in, if the source says, and a note on that source.
func activeAccount(c *cli.Call) (account, note string, err error) {
	account, err = c.Identity.Account(c)
	if errors.Is(err, auth.ErrNoCredentials) {
		return "", "There are no credentials; set GOOGLE_CREDENTIALS to a key's JSON or path.", nil
	}
	if err != nil {
		return "", "", err
	}
	credential, err := c.Identity.Credential()
	if err != nil {
		return "", "", err
	}
	note = "The credentials come from " + credential.Source + "."
	if len(c.Identity.Chain) > 0 {
		note += fmt.Sprintf(" They impersonate %s, as %s says.", strings.Join(c.Identity.Chain, ", then "), c.Config.Lookup(config.Impersonate).Source)
	}
	return account, note, nil
}

func revokeAccounts(c *cli.Call) error {
	accounts, stored := c.Args, c.Config.Stored.Accounts
	if active := c.Config.Get(config.Account); len(accounts) == 0 && !allFlag.Get(c) && active != "" {
		accounts = []string{active}
	}
	for _, account := range accounts {
		if stored[account] == nil {
			return fmt.Errorf("gcops has stored no key for %s; it never changes gcloud's files or Terraform's variables", account)
		}
	}
	if allFlag.Get(c) {
		accounts = slices.Sorted(maps.Keys(stored))
	}
	if len(accounts) == 0 {
		// A script's last line must not fail it when the key came from Terraform.
		if credential, err := auth.Find(c.Config); err != nil || credential.OnMetadataServer() {
			return errors.New("gcops has stored no key to remove")
		}
		c.Warn("gcops has stored no key to remove; `gcops auth list` says where the credentials come from")
		return nil
	}
	err := c.Store("remove the keys of "+strings.Join(accounts, ", "), auth.Forget(c.Config, accounts))
	if err == nil && !c.DryRun() {
		err = auth.DropKeptTokens(c.Config)
	}
	if err != nil {
		return err
	}
	var rows []resource.Resource
	for _, account := range accounts {
		rows = append(rows, resource.String(account))
	}
	_, err = c.PrintList(resource.Each(rows...))
	return err
}
