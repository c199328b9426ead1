// Package iam declares `gcops iam`.
package iam

import "github.com/gcops/gcops/cmd/internal/cli"

// Group is `gcops iam`.
var Group = &cli.Command{Name: "iam", Summary: "Work with identities", Commands: []*cli.Command{
	accounts,
	{Name: "workload-identity-pools", Summary: "Let outside workloads sign in", Commands: []*cli.Command{createCredConfig}},
}}
