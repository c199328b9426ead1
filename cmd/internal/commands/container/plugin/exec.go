package plugin

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/auth"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/kubeconfig"
)

const defaultProperty config.Property = "container/use_application_default_credentials"

// Exec is a kubeconfig's call of this program, which signs in as the present command does.
func Exec(c *cli.Call) (kubeconfig.Exec, error) {
	program, err := lastingProgram(c)
	if err != nil {
		return kubeconfig.Exec{}, fmt.Errorf("cannot tell kubectl where gcops is: %w", err)
	}
	exec := kubeconfig.Exec{
		APIVersion: apiVersion, Command: program, ProvideClusterInfo: true,
		InstallHint: "gcops has moved. Run `gcops container clusters get-credentials` again.",
	}
	flags, err := identityFlags(c)
	// An empty chain is written too, so that a variable in kubectl's environment cannot add one.
	exec.Args = slices.Concat(Args, flags, []string{"--impersonate-service-account=" + strings.Join(c.Identity.Chain, ",")})
	if dir, absErr := filepath.Abs(c.Config.GcloudDir); absErr == nil && c.Env.Get("CLOUDSDK_CONFIG") != "" {
		exec.Env = []kubeconfig.Variable{{Name: "CLOUDSDK_CONFIG", Value: dir}} // where the activated accounts are
	}
	return exec, err
}

func identityFlags(c *cli.Call) (flags []string, err error) {
	if on, err := c.Config.Bool(defaultProperty, false); on || err != nil {
		return []string{"--use_application_default_credentials"}, err
	}
	credential, err := c.Identity.Credential()
	if err != nil {
		return nil, err
	}
	pin := credential.Pin(c.Env)
	if pin == (auth.Pin{}) {
		c.Warn("the credentials from " + credential.Source + " cannot be named without storing a secret, so kubectl will use whichever it finds when it runs")
	}
	if !c.DryRun() {
		// kubectl may run behind a proxy that reaches only the cluster.
		if _, err := c.Identity.KeptToken(c); err != nil {
			return nil, err
		}
	}
	if pin.Machine {
		flags = append(flags, "--metadata-server")
	}
	for _, flag := range [][2]string{{"account", pin.Account}, {"credential-digest", pin.Digest}, {"key-file", pin.KeyFile}, {"access-token-file", pin.TokenFile}} {
		if flag[1] != "" {
			flags = append(flags, "--"+flag[0]+"="+flag[1])
		}
	}
	return flags, nil
}
