package auth

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/oauth2"

	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/host"
)

// keptLife is the least that a kept token must have left to be used.
const keptLife = time.Minute

// KeptToken is Token by way of a private file, so that a later process needs no way to Google while the token lasts.
// That process must still find the same credential.
func (i *Identity) KeptToken(ctx context.Context) (*oauth2.Token, error) {
	credential, err := i.Credential()
	if err != nil {
		return nil, err
	}
	dir := keptDir(i.config)
	if dir == "" || credential.Key == nil && len(i.Chain) == 0 {
		return i.Token(ctx) // which needs no way out of the machine
	}
	path := filepath.Join(dir, digest(fmt.Sprintf("%q", i.cacheKey(credential))))
	var kept oauth2.Token
	if text, _ := os.ReadFile(path); json.Unmarshal(text, &kept) == nil && time.Until(kept.Expiry) > keptLife {
		return &kept, nil
	}
	token, err := i.Token(ctx)
	if err == nil && !host.BelongsToAnother(dir) {
		_ = keep(path, &oauth2.Token{AccessToken: token.AccessToken, Expiry: token.Expiry}) // without it, the next run signs in
	}
	return token, err
}

func keptDir(c *config.Config) string {
	if c.Store.Path == "" {
		return ""
	}
	return filepath.Join(filepath.Dir(c.Store.Path), "tokens")
}

// keep also clears away the tokens that have had their hour.
func keep(path string, token *oauth2.Token) error {
	dir := filepath.Dir(path)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, "draft")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(json.NewEncoder(draft).Encode(token), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// DropKeptTokens removes every token that KeptToken has written.
func DropKeptTokens(c *config.Config) error { return os.RemoveAll(keptDir(c)) }
