// Package auth declares `gcops auth`.
package auth

import "github.com/gcops/gcops/cmd/internal/cli"

// Group is `gcops auth`.
var Group = &cli.Command{
	Name:    "auth",
	Summary: "Sign in, and print tokens",
	Commands: []*cli.Command{
		activate,
		{Name: "application-default", Summary: "Use the credentials that Google's libraries find", Commands: []*cli.Command{defaultToken}},
		list, login, accessToken, identityToken, revoke,
	},
}

var optionalAccount = cli.Args{Usage: "[ACCOUNT]", Max: 1}
