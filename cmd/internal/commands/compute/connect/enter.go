package connect

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/iap"
	"github.com/gcops/gcops/ops/ssh"
)

const loginPatience = time.Minute

// work is what to do on the machine, with either client.
type work struct {
	needsOpenSSH string   // why, if it does
	copies       bool     // OpenSSH does it with scp
	route        []string // the user's words for ssh
	own          func(*ssh.Client) error
	words        func(ssh.OpenSSH) []string
}

// enter has the key accepted, makes sure of the machine, and does the work.
func (a *access) enter(c *cli.Call, w work) error {
	reason := a.needsOpenSSH(c, w)
	programs, err := a.findOpenSSH(c, w)
	if c.DryRun() {
		return a.show(c, programs, w)
	}
	if reason != "" && err != nil {
		return fmt.Errorf("%s needs OpenSSH, which is not on PATH; install it", reason)
	}
	added, err := a.authorize(c)
	if err != nil {
		return err
	}
	if reason == "" {
		client := a.client(c)
		defer client.Close()
		if err := a.approach(c, client, added); err != nil {
			return err
		}
		if err := client.Reach(c); err != nil {
			return cli.WithExitCode(ssh.Failed, err)
		}
		return w.own(client)
	}
	programs.Login = a.Login
	if err := a.approach(c, programs, added); err != nil {
		return err
	}
	return outcome(programs.Execute(c, w.words(programs), streams(c)))
}

func (a *access) needsOpenSSH(c *cli.Call, w work) (reason string) {
	switch {
	case plainFlag.Get(c):
		return "--plain"
	case !a.Key.Usable():
		return "a key with a passphrase"
	case a.Checking == ssh.Asking:
		return "--strict-host-key-checking=ask"
	case a.asksSecondFactor():
		return "two-factor OS Login"
	default:
		return w.needsOpenSSH
	}
}

func (a *access) asksSecondFactor() bool {
	return a.profile != nil && a.guest.Enabled("enable-oslogin-2fa") && !strings.HasSuffix(a.profile.Account, ".gserviceaccount.com")
}

// findOpenSSH leaves a program that it does not find under its bare name.
func (a *access) findOpenSSH(c *cli.Call, w work) (programs ssh.OpenSSH, err error) {
	find := func(name string) string {
		path, missing := interp.LookPathDir(c.Env.Path("."), expand.ListEnviron(c.Env.Vars...), name)
		if err = errors.Join(err, missing); missing != nil {
			return name
		}
		return path
	}
	programs = ssh.OpenSSH{Env: c.Env, SSH: find("ssh"), Route: w.route}
	if w.copies {
		programs.SCP = find("scp")
	}
	if a.relay != nil {
		self, unknown := os.Executable()
		programs.Proxy, err = append([]string{self}, a.tunnelWords(c)...), errors.Join(err, unknown)
	}
	return programs, err
}

// tunnelWords start a tunnel as the same account, in a process of its own, which lasts as long as `ssh -f` does.
func (a *access) tunnelWords(c *cli.Call) []string {
	ref := a.guest.Ref
	words := []string{"compute", "start-iap-tunnel", ref.Name, "%p", "--listen-on-stdin",
		"--project=" + ref.Project, "--zone=" + ref.Location.Name, "--configuration=" + c.Config.Name}
	if a.relay.URL != "" {
		words = append(words, "--"+relayFlag.Name()+"="+a.relay.URL)
	}
	for _, property := range []config.Property{config.Account, config.Impersonate, config.AccessTokenFile, config.QuotaProject} {
		if flag := c.Config.In(config.Flags, property); flag.Value != "" {
			words = append(words, flag.Source+"="+flag.Value)
		}
	}
	return words
}

// show prints OpenSSH's command line, which is gcloud's dry run for these commands.
func (a *access) show(c *cli.Call, programs ssh.OpenSSH, w work) error {
	if programs.Login = a.Login; a.profile != nil {
		if user, err := a.profile.User(a.User); err == nil {
			programs.User = user
		}
	}
	words := w.words(programs)
	for i, word := range words {
		if strings.Contains(word, " ") {
			words[i] = `"` + strings.ReplaceAll(word, `"`, `\"`) + `"`
		}
	}
	_, err := fmt.Fprintln(c.Stdout, strings.Join(words, " "))
	return err
}

// authorize puts the key where the guest looks for it, and tells whether it is new there.
func (a *access) authorize(c *cli.Call) (added bool, err error) {
	if plainFlag.Get(c) {
		return false, nil
	}
	if err := a.Known.Learn(c, a.published...); err != nil {
		return false, err
	}
	if a.profile == nil {
		return c.Compute.Authorize(c, a.guest, compute.SSHKey{User: a.User, Key: a.Key.Public, Comment: a.Key.Comment, Expiry: expiry(c)})
	}
	if added, err = a.profile.Authorize(c, a.Key.Public, a.Key.Comment, expiry(c)); err != nil {
		return false, err
	}
	wanted := a.User
	if a.User, err = a.profile.User(wanted); err == nil && a.User != wanted {
		c.Status("Logging in as %s, the account's name under OS Login.", a.User)
	}
	return added, err
}

func (a *access) client(c *cli.Call) *ssh.Client {
	client := &ssh.Client{Login: a.Login, Progress: c.API.Progress}
	if a.relay != nil {
		client.Dial = func(ctx context.Context) (net.Conn, error) {
			connection, err := a.relay.Dial(ctx)
			if errors.Is(err, iap.ErrNoAnswer) || errors.Is(err, iap.ErrNoInstance) { // as while an instance starts
				err = fmt.Errorf("%w: %w", ssh.ErrUnreachable, err)
			}
			return connection, err
		}
	}
	return client
}

// approach waits where a login may not work yet, and checks an internal address.
func (a *access) approach(c *cli.Call, shell ssh.Shell, added bool) error {
	if plainFlag.Get(c) {
		return nil
	}
	var err error
	if (added || a.guest.Booting()) && !a.asksSecondFactor() {
		err = ssh.Await(c, shell, a.guest.Ref.Name, loginPatience, c.API.Progress)
	}
	if errors.Is(err, ssh.ErrHostKey) {
		return cli.WithExitCode(ssh.Failed, err)
	}
	if err != nil || !internalFlag.Get(c) || a.Checking == ssh.Strict {
		return err
	}
	return a.verify(c, shell)
}

// verify asks the machine who it is, because another network may use the same internal address.
func (a *access) verify(c *cli.Call, shell ssh.Shell) error {
	wanted, err := c.Config.Bool(VerifyInternalIP, true)
	if flag, given := verifyFlag.Lookup(c); given {
		wanted = flag
	}
	if err != nil || !wanted {
		return err
	}
	var id strings.Builder
	const ask = `curl -q -s -H "Metadata-Flavor: Google" http://metadata.google.internal/computeMetadata/v1/instance/id`
	if _, err := shell.Run(c, ask, ssh.Streams{Stdout: &id}); err != nil {
		return cli.WithExitCode(ssh.Failed, err)
	}
	if slices.Contains(strings.Fields(id.String()), a.guest.Instance.Text("id")) { // a profile may print too
		return nil
	}
	// Its host key is on record by now, and would let the next run through unasked.
	return errors.Join(fmt.Errorf("the machine at %s does not say that it is %s; check the route to its network.\n"+
		"If it only lacks curl, add --no-verify-internal-ip", a.Host, a.guest.Ref.Name), a.Known.Forget(c))
}

func streams(c *cli.Call) ssh.Streams {
	return ssh.Streams{Stdin: c.Stdin, Stdout: c.Stdout, Stderr: c.Stderr}
}

// outcome makes a remote command's status, or ssh's own, that of the process.
func outcome(status int, err error) error {
	switch {
	case err != nil:
		return cli.WithExitCode(ssh.Failed, err)
	case status != 0:
		return cli.WithExitCode(status, fmt.Errorf("the command ended with status %d", status))
	default:
		return nil
	}
}
