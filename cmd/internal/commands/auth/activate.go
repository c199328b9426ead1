package auth

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/auth"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
)

const keyUsage = "A service account's JSON key or a federation file; - for stdin"

var (
	keyFileFlag  = cli.Value("key-file", "FILE", keyUsage, keyPath).Required()
	credFileFlag = cli.Value("cred-file", "FILE", keyUsage, keyPath)
	activateFlag = cli.Bool("activate", "Make it the active account; turn off with --no-activate")
	briefFlag    = cli.Bool("brief", "Leave out the confirmation")
	forceFlag    = cli.Bool("force", "Sign in anew even if the account is stored, as gcops always does")
)

var activate = &cli.Command{
	Name:     "activate-service-account",
	Summary:  "Store a key, and use it for later commands",
	Details:  "The key is copied, so the file may be deleted afterwards. --project is stored too.",
	Examples: []string{"gcops auth activate-service-account --key-file=key.json"},
	Flags:    cli.Flags{keyFileFlag},
	Format:   "none",
	Action:   cli.Action{Args: optionalAccount, Run: func(c *cli.Call) error { return signIn(c, "--key-file", keyFileFlag.Get(c)) }},
}

var login = &cli.Command{
	Name:     "login",
	Summary:  "Store a credential file, and use it for later commands",
	Details:  "There is no sign-in through a browser. Do that with gcloud, and gcops uses the account.",
	Examples: []string{"gcops auth login --cred-file=key.json"},
	Flags:    cli.Flags{credFileFlag, activateFlag, briefFlag, forceFlag},
	Format:   "none",
	Check: func(c *cli.Call) error {
		if !credFileFlag.Given(c) {
			return cli.Unsupportedf("gcops has no `auth login` through a browser; give --cred-file, or sign in with gcloud")
		}
		return nil
	},
	Action: cli.Action{Args: optionalAccount, Run: func(c *cli.Call) error {
		return signIn(c, "--cred-file", credFileFlag.Get(c))
	}},
}

func signIn(c *cli.Call, flag, path string) error {
	key, err := readKey(c, path)
	if err != nil {
		return fmt.Errorf("cannot sign in with %s: %w", flag, err)
	}
	account := key.Account()
	if len(c.Args) > 0 && c.Args[0] != account {
		return fmt.Errorf("the key is for %s, not the account named; leave the name out, or give the right key", account)
	}
	if err := c.Identity.Try(c, &auth.Credential{Source: flag, Account: account, Key: key}); err != nil {
		return err
	}

	settings, plan := config.Values{}, "store the key of "+account
	if on, given := activateFlag.Lookup(c); on || !given {
		settings[config.Account], plan = account, plan+", and make it active"
		if project := c.Config.In(config.Flags, config.Project).Value; project != "" {
			settings[config.Project], plan = project, plan+" in project "+project
		}
	}
	if err := c.Remember(plan, settings, key); err != nil {
		return err
	}
	if !briefFlag.Get(c) {
		c.Changed("Stored the credentials of", account)
	}
	if rival := auth.Overriding(c.Config); rival != "" {
		c.Warn(rival + " is set, and beats the stored account")
	}
	_, err = c.PrintList(resource.Each())
	return err
}

func keyPath(text string) (string, error) {
	if strings.HasSuffix(text, ".p12") {
		return "", cli.Unsupportedf("gcops reads no P12 keys; make a JSON key")
	}
	return cli.NotEmpty(text)
}

func readKey(c *cli.Call, path string) (key *auth.Key, err error) {
	switch path {
	case "-", "/dev/stdin":
		text, readErr := c.ReadStdin(c, auth.MaxKey)
		key, err = auth.ParseKey(text)
		err = cmp.Or(readErr, err)
	default:
		key, err = auth.ReadKey(c.Env, path)
	}
	if err == nil && key.RefreshToken != "" {
		err = errors.New("it is a person's sign-in, which gcops does not store; name it in GOOGLE_CREDENTIALS")
	}
	return key, err
}
