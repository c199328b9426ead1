// Package auth declares `gcops auth`.
package auth

import (
	"errors"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/auth"
	"github.com/gcops/gcops/ops/config"
)

// Group is `gcops auth`.
var Group = &cli.Command{
	Name:       "auth",
	Summary:    "Sign in, and print tokens",
	Advice:     advise,
	Properties: []config.Property{anyRegistryProperty},
	Commands: []*cli.Command{
		activate, configureDocker, dockerHelper,
		{Name: "application-default", Summary: "Use the credentials that Google's libraries find", Commands: []*cli.Command{defaultToken, setQuotaProject}},
		list, login, gitHelper, accessToken, identityToken, revoke,
	},
}

func advise(err error) string {
	if errors.Is(err, auth.ErrNeedsImpersonation) {
		return "Name a service account in --impersonate-service-account."
	}
	return ""
}

var optionalAccount = cli.Args{Usage: "[ACCOUNT]", Max: 1}
