package auth

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/host"
)

// Pin says where to find a credential again, in a later process with another environment. It holds no secret,
// so it is empty for a token that came in a variable.
type Pin struct {
	Account   string
	Digest    string // tells apart credentials that share a name which is no address
	KeyFile   string
	TokenFile string
	Machine   bool // the metadata server's default account
}

// Pin describes the credential.
func (c *Credential) Pin(env host.Env) Pin {
	pin := Pin{Account: c.Account, Machine: c.OnMetadataServer() && c.Account == ""}
	if c.Account != "" {
		_, pin.Digest, _ = strings.Cut(strings.TrimPrefix(c.ID(env), c.Account), "#")
	}
	switch file, err := filepath.Abs(c.File); {
	case err != nil, !host.IsPlainFile(file):
	case c.Key != nil:
		pin.KeyFile = file
	default:
		pin.TokenFile = file
	}
	return pin
}

// Find is the pinned credential. A key file may be gone or reused by then, so any other key of the same identity will do.
func (p Pin) Find(c *config.Config) (*Credential, error) {
	switch {
	case p.Machine:
		return &Credential{Source: "the metadata server"}, nil
	case p.TokenFile != "" || p == Pin{}:
		return Find(c) // as a flag, a token file beats every other source
	case p.Account == "":
		return fromKey(c, config.Setting{Value: p.KeyFile, Source: p.KeyFile})
	}
	c = c.Unwatched() // whatever the store says, only the pinned identity is taken
	for _, find := range []func() (*Credential, error){
		func() (*Credential, error) { return fromKey(c, config.Setting{Value: p.KeyFile, Source: p.KeyFile}) },
		func() (*Credential, error) { return fromKey(c, c.Lookup(config.CredentialFile)) },
		func() (*Credential, error) { return gcloudKey(c, DefaultFile) },
		func() (*Credential, error) { return storedKey(c, p.Account) },
		func() (*Credential, error) { return providerKey(c) },
	} {
		if credential, _ := find(); credential != nil && p.fits(credential, c.Env) {
			return credential, nil
		}
	}
	credential, err := FindAccount(c, config.Setting{Value: p.Account, Source: "the kubeconfig"})
	if err == nil && !p.fits(credential, c.Env) {
		err = errors.New("the credentials of that name are not the ones that wrote this entry")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot sign in as %s: %w", p.Account, err)
	}
	return credential, nil
}

func (p Pin) fits(credential *Credential, env host.Env) bool {
	return credential.Account == p.Account && (p.Digest == "" || credential.ID(env) == p.Account+"#"+p.Digest)
}
