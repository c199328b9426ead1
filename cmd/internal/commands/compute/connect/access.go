package connect

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/iap"
	"github.com/gcops/gcops/ops/oslogin"
	"github.com/gcops/gcops/ops/ssh"
)

const (
	defaultKeyFile = "~/.ssh/google_compute_engine"
	knownHostsFile = "~/.ssh/google_compute_known_hosts"
)

// access is the way into one instance. Finding it changes nothing in the cloud.
type access struct {
	ssh.Login
	guest     compute.Guest
	relay     *iap.Relay       // nil for a direct connection
	profile   *oslogin.Profile // nil where keys are in metadata
	published []string         // the host keys that the guest vouches for
}

func findAccess(c *cli.Call, to remote, port int) (*access, error) {
	ref, err := shape.Instance.Resolve(c, to.instance)
	if err != nil {
		return nil, err
	}
	a := &access{Login: ssh.Login{User: to.user, Port: port}}
	if a.guest, err = c.Compute.Guest(c, ref); err != nil {
		return nil, err
	}
	if a.guest.Halted() && !c.DryRun() {
		return nil, cli.WithExitCode(ssh.Failed, fmt.Errorf("%s is %s; start it first", ref.Name, a.guest.Instance.Text("status")))
	}
	a.Known = ssh.KnownHost{File: c.Env.Path(knownHostsFile), Alias: "compute." + a.guest.Instance.Text("id")}
	if a.User == "" {
		if a.User, err = defaultUser(c); err != nil {
			return nil, err
		}
	}
	steps := []func(*cli.Call) error{a.findRoute, a.findProfile, a.findKey, a.findChecking}
	if plainFlag.Get(c) {
		steps = steps[:1]
	}
	for _, step := range steps {
		if err := step(c); err != nil {
			return nil, err
		}
	}
	return a, nil
}

func (a *access) findRoute(c *cli.Call) error {
	tunnelled, decided := iapFlag.Lookup(c)
	switch external := a.guest.ExternalIP(); {
	case internalFlag.Get(c):
		a.Host = a.guest.InternalIP()
	case tunnelled, !decided && external == "":
		if !tunnelled {
			c.Status("%s has no external address, so the connection goes through Identity-Aware Proxy.", a.guest.Ref.Name)
		}
		a.Host = a.Known.Alias
		a.relay = &iap.Relay{API: c.API, URL: relayFlag.Get(c), Instance: a.guest.Ref, Port: cmp.Or(a.Port, 22)}
	default:
		a.Host = external
	}
	if a.Host == "" {
		return fmt.Errorf("%s has no such address; try --tunnel-through-iap", a.guest.Ref.Name)
	}
	return nil
}

func (a *access) findProfile(c *cli.Call) error {
	if !a.guest.UsesOSLogin() {
		return nil
	}
	for _, key := range []string{"enable-oslogin-sk", "enable-oslogin-certificates"} {
		if a.guest.Enabled(key) {
			return cli.Unsupportedf("the metadata of %s sets %s, and gcops logs in only with a key file", a.guest.Ref.Name, key)
		}
	}
	account, err := c.Identity.Account(c)
	if chain := c.Identity.Chain; len(chain) > 0 {
		account = chain[len(chain)-1]
	}
	if account = cmp.Or(account, c.Config.Get(config.Account)); err != nil || account == "" {
		return cmp.Or(err, errors.New("OS Login needs the account's address, which these credentials do not give; add --account"))
	}
	a.profile = &oslogin.Profile{
		Client: c.Client(oslogin.Service), Account: account, Project: a.guest.Project.Text("name"), Region: compute.RegionOf(a.guest.Ref.Location).Name,
	}
	return a.profile.Read(c)
}

func (a *access) findKey(c *cli.Call) (err error) {
	if c.Env.Home() == "" {
		return errors.New("there is no home directory for the SSH key and the known hosts; set HOME")
	}
	path, err := filepath.Abs(c.Env.Path(cmp.Or(keyFileFlag.Get(c), defaultKeyFile)))
	if a.Key.Path = path; err != nil || c.DryRun() {
		return err
	}
	var made bool
	if a.Key, made, err = ssh.EnsureKey(c, path, a.User+"@gcops", overwriteFlag.Get(c)); made {
		c.Status("Made the SSH key %s.", path)
	}
	return err
}

// findChecking is strict wherever there is a key to check against.
func (a *access) findChecking(c *cli.Call) error {
	if a.Checking = checkingFlag.Get(c); a.Checking == ssh.Lenient {
		return nil
	}
	known, err := a.Known.Keys()
	if err == nil && len(known) == 0 {
		a.published, err = c.Compute.HostKeys(c, a.guest)
	}
	if len(known)+len(a.published) > 0 {
		a.Checking = cmp.Or(a.Checking, ssh.Strict)
	}
	a.Checking = cmp.Or(a.Checking, ssh.Lenient)
	return err
}
