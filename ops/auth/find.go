// Package auth decides who a command acts as, and gets that identity's tokens.
package auth

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/host"
)

// DefaultFile is the file in gcloud's directory that holds the Application Default Credentials.
const DefaultFile = "application_default_credentials.json"

// Credential is what signs in, before any impersonation: a token, a key or, with neither, the metadata server.
type Credential struct {
	Source  string // where it was found
	Account string // empty where the source does not say
	File    string // empty where it came as text
	Token   string
	Key     *Key

	lastingFile bool // a saved setting names the token's file, which then stands for the identity while tokens come and go
}

// OnMetadataServer tells whether nothing else gave credentials.
func (c *Credential) OnMetadataServer() bool { return c.Token == "" && c.Key == nil }

// Find takes the first source that is set. A broken one is an error, never a reason to try the next.
func Find(c *config.Config) (*Credential, error) {
	for layer := range config.LayerCount {
		if credential, err := findIn(c, layer); credential != nil || err != nil {
			return credential, err
		}
	}
	return lastResort(c)
}

// FindDefault finds Application Default Credentials, as libraries do, with Terraform's variables next to theirs.
func FindDefault(c *config.Config) (*Credential, error) {
	if name, value := c.Env.First("GOOGLE_APPLICATION_CREDENTIALS"); value != "" {
		return fromKey(c, config.Setting{Value: value, Source: name})
	}
	if credential, err := findIn(c, config.Provider); credential != nil || err != nil {
		return credential, err
	}
	return lastResort(c)
}

func lastResort(c *config.Config) (*Credential, error) {
	if credential, err := gcloudKey(c, DefaultFile); credential != nil || err != nil {
		return credential, err
	}
	return &Credential{Source: "the metadata server"}, nil
}

func findIn(c *config.Config, layer config.Layer) (*Credential, error) {
	if token := c.In(layer, config.AccessToken); token.Value != "" {
		return fromToken(token, "")
	}
	if file := c.In(layer, config.AccessTokenFile); file.Value != "" {
		credential, err := fromTokenFile(c.Env, file)
		if err == nil {
			credential.lastingFile = layer == config.Stored || layer == config.Gcloud
		}
		return credential, err
	}
	if file := c.In(layer, config.CredentialFile); file.Value != "" {
		return fromKey(c, file)
	}
	if account := c.In(layer, config.Account); account.Value != "" {
		if _, stored := c.Stored.Accounts[account.Value]; stored && layer == config.Stored {
			return storedKey(c, account.Value)
		}
		return FindAccount(c, account)
	}
	if layer == config.Provider {
		return providerKey(c)
	}
	return nil, nil
}

func providerKey(c *config.Config) (*Credential, error) {
	name, value := c.Env.First("GOOGLE_CREDENTIALS", "GOOGLE_CLOUD_KEYFILE_JSON", "GCLOUD_KEYFILE_JSON", "GOOGLE_APPLICATION_CREDENTIALS")
	if value == "" {
		return nil, nil
	}
	return fromKey(c, config.Setting{Value: value, Source: name})
}

func gcloudKey(c *config.Config, path ...string) (*Credential, error) {
	text, err := c.GcloudFile(path...)
	if text == "" || err != nil {
		return nil, err
	}
	file := filepath.Join(c.GcloudDir, filepath.Join(path...))
	credential, err := fromKey(c, config.Setting{Value: strings.TrimSpace(text), Source: file})
	if err == nil {
		credential.File = file
	}
	return credential, err
}

func fromKey(c *config.Config, setting config.Setting) (*Credential, error) {
	key, err := ReadKey(c.Env, setting.Value)
	if err != nil {
		return nil, fmt.Errorf("cannot sign in with %s: %w", setting.Source, err)
	}
	credential := &Credential{Source: setting.Source, Account: key.Account(), Key: key}
	if !strings.Contains(setting.Value, key.JSON) {
		credential.File = c.Env.Path(setting.Value)
	}
	return credential, nil
}

func fromTokenFile(env host.Env, file config.Setting) (*Credential, error) {
	text, err := env.ReadText(file.Value, MaxKey)
	if err != nil {
		// The path stays out: people put the token itself there by mistake.
		return nil, fmt.Errorf("cannot read the file named by %s: %w", file.Source, cmp.Or(errors.Unwrap(err), err))
	}
	return fromToken(config.Setting{Value: strings.TrimSpace(text), Source: file.Source}, env.Path(file.Value))
}

func fromToken(setting config.Setting, file string) (*Credential, error) {
	if setting.Value == "" || strings.ContainsFunc(setting.Value, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }) {
		return nil, fmt.Errorf("cannot sign in with %s: it must hold one access token and nothing else", setting.Source)
	}
	return &Credential{Source: setting.Source, File: file, Token: setting.Value}, nil
}
