// Package plugin declares the command that kubectl runs for a token, and the kubeconfig entry that runs it.
// Kubeconfigs keep the command's name and flags for good, so none of them may ever go.
package plugin

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/auth"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
)

const (
	name       = "auth-plugin"
	apiVersion = "client.authentication.k8s.io/v1beta1"
)

// Args are the words that run Command.
var Args = []string{"container", name}

var (
	keyFileFlag = cli.Name("key-file", "FILE", "Key to sign in with; if it is gone, another key of --account will do")
	digestFlag  = cli.Name("credential-digest", "DIGEST", "Which of the credentials that share the name in --account is meant")
	machineFlag = cli.Bool("metadata-server", "Sign in as this machine")

	// Google's plugin spells these so, and gcloud writes them into kubeconfigs.
	defaultFlag     = cli.Bool("use_application_default_credentials", "Sign in as Google's client libraries would")
	impersonateFlag = cli.String("impersonate_service_account", "ACCOUNT", "The same as --impersonate-service-account")
	versionFlag     = cli.Bool("version", "Say which plugin this is, and do nothing else")
)

// Command is `gcops container auth-plugin`.
var Command = &cli.Command{
	Name:    name,
	Summary: "Print a token for kubectl",
	Details: `The kubeconfig entries of get-credentials run this. So does gcops under the name gke-gcloud-auth-plugin,
which makes gcloud's entries and providers' exec blocks work too.`,
	Examples: []string{"gcops container auth-plugin"},
	Flags:    cli.Flags{cli.AtMostOne(keyFileFlag, machineFlag, defaultFlag), digestFlag, impersonateFlag, versionFlag},
	Action:   cli.Action{ReadOnly: true, Run: run},
}

type execCredential struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Status     struct {
		Token  string    `json:"token"`
		Expiry time.Time `json:"expirationTimestamp,omitzero"`
	} `json:"status"`
}

// run writes past the output settings, because kubectl must get its answer whatever they are.
func run(c *cli.Call) error {
	if versionFlag.Get(c) {
		_, err := fmt.Fprintln(c.Stdout, "gke-gcloud-auth-plugin, built into gcops")
		return err
	}
	token, err := pinnedToken(c)
	if err != nil {
		return err
	}
	asked := resource.Resource(c.Env.Get("KUBERNETES_EXEC_INFO")).Text("apiVersion")
	answer := execCredential{APIVersion: cmp.Or(asked, apiVersion), Kind: "ExecCredential"}
	answer.Status.Token = token.AccessToken
	if !token.Expiry.IsZero() {
		// kubectl uses a token to its last moment, when a request may still be on its way.
		answer.Status.Expiry = token.Expiry.Add(-10 * time.Second).UTC().Truncate(time.Second)
	}
	return json.NewEncoder(c.Stdout).Encode(answer)
}

// pinnedToken signs in as the flags say, whatever else is around.
func pinnedToken(c *cli.Call) (*oauth2.Token, error) {
	pin := auth.Pin{
		Account: c.Config.In(config.Flags, config.Account).Value, TokenFile: c.Config.In(config.Flags, config.AccessTokenFile).Value,
		Digest: digestFlag.Get(c), KeyFile: keyFileFlag.Get(c), Machine: machineFlag.Get(c),
	}
	find := pin.Find
	if defaultFlag.Get(c) {
		find = auth.FindDefault
	}
	var token *oauth2.Token
	credential, err := find(c.Config)
	if err == nil {
		identity := c.Identity.With(credential)
		if chain := impersonateFlag.Get(c); chain != "" {
			identity.Chain = strings.Split(chain, ",")
		}
		token, err = identity.KeptToken(c)
	}
	if err != nil && pin != (auth.Pin{}) {
		err = fmt.Errorf("%w\nThis kubeconfig entry signs in as whoever wrote it. To use your present credentials, run get-credentials again", err)
	}
	return token, err
}
