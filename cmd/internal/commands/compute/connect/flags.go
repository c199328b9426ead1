// Package connect declares the commands that reach into an instance: ssh, scp and start-iap-tunnel.
package connect

import (
	"cmp"
	"fmt"
	"os/user"
	"slices"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/ssh"
)

// VerifyInternalIP is the property behind --verify-internal-ip.
const VerifyInternalIP config.Property = "ssh/verify_internal_ip"

var (
	internalFlag  = cli.Bool("internal-ip", "Connect to the internal address")
	verifyFlag    = cli.Bool("verify-internal-ip", "Check that a new internal address is this instance's (default true)")
	iapFlag       = cli.Bool("tunnel-through-iap", "Connect through Identity-Aware Proxy, as when there is no external address")
	relayFlag     = cli.Name("iap-tunnel-url-override", "URL", "A relay in place of Google's; it is sent the access token")
	plainFlag     = cli.Bool("plain", "Leave keys and known hosts to OpenSSH, and add no key")
	checkingFlag  = cli.Choice("strict-host-key-checking", "Whether to refuse a host key that is not known", ssh.Strict, ssh.Lenient, ssh.Asking)
	keyFileFlag   = cli.Name("ssh-key-file", "FILE", "The private key (default ~/.ssh/google_compute_engine)")
	overwriteFlag = cli.Bool("force-key-file-overwrite", "Make a new key if the files hold no private key")
	expiryFlag    = cli.Value("ssh-key-expiration", "TIME", "When the key stops working, such as 2030-01-31T18:00:00Z", parseFuture)
	lifetimeFlag  = cli.Duration("ssh-key-expire-after", "How long the key works")

	loginFlags = cli.Flags{
		shape.Instance.Flags(), cli.AtMostOne(internalFlag, iapFlag), verifyFlag, relayFlag, plainFlag, checkingFlag,
		keyFileFlag, overwriteFlag, cli.AtMostOne(expiryFlag, lifetimeFlag),
	}
)

func checkLogin(c *cli.Call) error {
	if plainFlag.Get(c) && (cli.Flags{checkingFlag, keyFileFlag, expiryFlag, lifetimeFlag}).Given(c) {
		return cli.Usagef("--plain leaves keys and known hosts to OpenSSH; drop it, or the flags that set them")
	}
	if lifetime, given := lifetimeFlag.Lookup(c); given && lifetime < time.Second {
		return cli.Usagef("--ssh-key-expire-after must be at least 1s")
	}
	return nil
}

func parseFuture(text string) (time.Time, error) {
	moment, err := time.Parse(time.RFC3339, text)
	if err != nil || moment.Before(time.Now()) {
		return moment, fmt.Errorf("%q is not a time in the future, written as 2030-01-31T18:00:00Z", text)
	}
	return moment, nil
}

func expiry(c *cli.Call) time.Time {
	if lifetime, given := lifetimeFlag.Lookup(c); given {
		return time.Now().Add(lifetime)
	}
	return expiryFlag.Get(c)
}

func parsePort(text string) (int, error) {
	port, err := cli.IntFrom(1)(text)
	if err != nil || port > 65535 {
		return 0, fmt.Errorf("%q is not a port from 1 to 65535", text)
	}
	return port, nil
}

// repeated declares a flag that keeps the words of every use.
func repeated(name, usage string) *cli.Typed[[]string] {
	return cli.Value(name, "FLAGS", usage, func(text string) ([]string, error) {
		return slices.DeleteFunc(strings.Fields(text), func(word string) bool { return word == "--" }), nil
	}).Merging(cli.Joined)
}

// remote is [USER@]INSTANCE.
type remote struct{ user, instance string }

func parseRemote(text string) (remote, error) {
	name, instance, named := strings.Cut(text, "@")
	if !named {
		return remote{instance: text}, nil
	}
	if !isUserName(name) || strings.Contains(instance, "@") {
		return remote{}, fmt.Errorf("%q is not [USER@]INSTANCE; a user's name has letters, digits, dots, hyphens and underscores", text)
	}
	return remote{name, instance}, nil
}

const alphanumerics = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

// isUserName keeps out what would read as an option of ssh, or as a second entry in metadata.
func isUserName(name string) bool {
	return name != "" && name[0] != '-' && strings.Trim(name, alphanumerics+"._-$") == ""
}

// defaultUser is the local user's name or, where that will not do, one made of the account's.
func defaultUser(c *cli.Call) (string, error) {
	_, name := c.Env.First("LOGNAME", "USER", "LNAME", "USERNAME")
	if current, err := user.Current(); err == nil {
		name = cmp.Or(name, current.Username)
	}
	if isUserName(name) {
		return name, nil
	}
	account, err := c.Identity.Account(c)
	if err != nil || account == "" {
		return "", cmp.Or(err, fmt.Errorf("the local user's name %q will not do; write USER@INSTANCE", name))
	}
	name, _, _ = strings.Cut(strings.ToLower(account), "@")
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(alphanumerics, r) {
			return r
		}
		return '_'
	}, name)
	if name < "a" {
		name = "g" + name
	}
	return name[:min(len(name), 32)], nil
}
