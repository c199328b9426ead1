package config

import (
	"path/filepath"
	"time"

	"golang.org/x/oauth2"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/auth"
	"github.com/gcops/gcops/ops/resource"
)

var (
	refreshFlag   = cli.Bool("force-auth-refresh", "Get a new token, even if the script has one")
	minExpiryFlag = cli.DurationUpTo("min-expiry", time.Hour, "Get a new token unless the present one lasts this long")
)

var helper = &cli.Command{
	Name:     "config-helper",
	Summary:  "Print the tokens and properties, for another tool",
	Examples: []string{"gcops config config-helper --format='value(credential.token_expiry)'"},
	Flags:    cli.Flags{cli.AtMostOne(refreshFlag, minExpiryFlag)},
	Action:   cli.Describe(describeForTool),
}

type helperResult struct {
	Configuration struct {
		Name       string   `json:"active_configuration"`
		Properties sections `json:"properties"`
	} `json:"configuration"`
	Credential auth.Tokens `json:"credential"`
	Sentinels  struct {
		Config string `json:"config_sentinel"`
	} `json:"sentinels"`
}

func describeForTool(c *cli.Call) (resource.Resource, error) {
	token, err := lastingToken(c)
	if err != nil {
		return "", err
	}
	// Not every credential has one, which is no failure here.
	idToken, _ := c.Identity.IDToken(c, auth.IDTokenOptions{})
	result := helperResult{Credential: auth.TokensOf(token, idToken)}
	result.Configuration.Name = c.Config.Name
	result.Sentinels.Config = filepath.Join(c.Config.GcloudDir, "config_sentinel")
	if result.Configuration.Properties, err = collect(c, c.Properties()); err != nil {
		return "", err
	}
	return resource.From(result)
}

func lastingToken(c *cli.Call) (*oauth2.Token, error) {
	if refreshFlag.Get(c) {
		return c.Identity.NewToken(c, auth.TokenOptions{})
	}
	return c.Identity.LastingToken(c, minExpiryFlag.Get(c))
}
