package auth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"
	"google.golang.org/api/iamcredentials/v1"

	"github.com/gcops/gcops/ops/config"
)

// defaultAudience is gcloud's client ID, which Cloud Run accepts for any service.
const defaultAudience = "32555940559.apps.googleusercontent.com"

// IDTokenOptions shape an identity token. One that the credential cannot honour is an error.
type IDTokenOptions struct {
	Audience       string
	IncludeEmail   bool   // for impersonation
	Format         string // for the metadata server: standard or full
	IncludeLicense bool   // for the full format
}

// IDToken is a new OpenID Connect token.
func (i *Identity) IDToken(ctx context.Context, options IDTokenOptions) (string, error) {
	credential, err := i.Credential()
	if err != nil {
		return "", err
	}
	step, audience := i.impersonation(credential), cmp.Or(options.Audience, defaultAudience)
	switch {
	case options.IncludeEmail && step == nil:
		return "", fmt.Errorf("including the address %w", ErrNeedsImpersonation)
	case options.IncludeLicense && options.Format != "full":
		return "", errors.New("only a token in the full format includes licences")
	case options.Format != "" && (step != nil || !credential.OnMetadataServer()):
		return "", errors.New("only a VM's own account has tokens of several formats")
	case step != nil:
		answer, err := step.ask(ctx, "generateIdToken", iamcredentials.GenerateIdTokenRequest{
			Audience: audience, Delegates: step.delegates, IncludeEmail: options.IncludeEmail,
		})
		return i.requireIDToken(credential, answer.Text("token"), err)
	case credential.OnMetadataServer():
		query := url.Values{"audience": {audience}, "format": {cmp.Or(options.Format, "standard")}}
		if options.IncludeLicense {
			query.Set("licenses", "TRUE")
		}
		return i.aboutAccount(ctx, credential.Account, "identity", query)
	case credential.Key != nil && credential.Key.Type == google.ServiceAccount:
		token, err := i.signIn(ctx, credential, func(ctx context.Context) (*oauth2.Token, error) {
			return credential.Key.assertIdentity(ctx, i.config, audience)
		})
		if err != nil {
			return "", err
		}
		return token.AccessToken, nil
	case options.Audience != "":
		return "", fmt.Errorf("%s is no service account, so naming an audience %w", i.principal(credential), ErrNeedsImpersonation)
	}
	token, err := i.Token(ctx)
	if err != nil {
		return "", err
	}
	id, _ := token.Extra("id_token").(string)
	return i.requireIDToken(credential, id, nil)
}

func (i *Identity) requireIDToken(credential *Credential, token string, err error) (string, error) {
	if token == "" && err == nil {
		err = fmt.Errorf("%s has no identity token, so getting one %w", i.principal(credential), ErrNeedsImpersonation)
	}
	return token, err
}

// assertIdentity trades a service account's key for an identity token, which stands in AccessToken.
func (k *Key) assertIdentity(ctx context.Context, c *config.Config, audience string) (*oauth2.Token, error) {
	settings, err := k.assertion(c)
	if err != nil {
		return nil, err
	}
	settings.UseIDToken, settings.PrivateClaims = true, map[string]any{"target_audience": audience}
	return settings.TokenSource(ctx).Token()
}

// Tokens is a credential in the shape that tools expect of gcloud. What is nil is unknown.
type Tokens struct {
	Access         string  `json:"access_token"`
	ID             *string `json:"id_token"`
	Expiry         *string `json:"token_expiry"`
	Boundary       *string `json:"regional_access_boundary"`
	BoundaryExpiry *string `json:"regional_access_boundary_expiry"`
}

// TokensOf takes an identity token that may be empty.
func TokensOf(access *oauth2.Token, idToken string) Tokens {
	tokens := Tokens{Access: access.AccessToken}
	if idToken != "" {
		tokens.ID = &idToken
	}
	if !access.Expiry.IsZero() {
		tokens.Expiry = new(access.Expiry.UTC().Format(time.RFC3339))
	}
	return tokens
}
