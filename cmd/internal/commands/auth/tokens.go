package auth

import (
	"time"

	"golang.org/x/oauth2"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/auth"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
)

var (
	lifetimeFlag = cli.DurationUpTo("lifetime", 12*time.Hour, "How long an impersonated account's token lasts")
	scopesFlag   = cli.Strings("scopes", "SCOPE", "OAuth scopes in place of cloud-platform")
	audienceFlag = cli.String("audiences", "AUDIENCE", "Whom the token is for, such as a service's URL")
	emailFlag    = cli.Bool("include-email", "Put the impersonated account's address into the token")
	detailFlag   = cli.Choice("token-format", "Whether a VM's token describes the VM", "standard", "full")
	licenseFlag  = cli.Bool("include-license", "Put a VM's licence codes into a full token")
)

var accessToken = &cli.Command{
	Name:     "print-access-token",
	Summary:  "Print an access token",
	Examples: []string{"gcops auth print-access-token"},
	Format:   "value(token)",
	Action:   describeToken(namedIdentity).With(optionalAccount, lifetimeFlag, scopesFlag),
}

var defaultToken = &cli.Command{
	Name:     "print-access-token",
	Summary:  "Print an access token of the Application Default Credentials",
	Details:  "GOOGLE_APPLICATION_CREDENTIALS comes first, then Terraform's variables, gcloud's ADC file and the metadata server.",
	Examples: []string{"gcops auth application-default print-access-token"},
	Format:   "value(token)",
	Action: describeToken(func(c *cli.Call) (*auth.Identity, error) {
		credential, err := auth.FindDefault(c.Config)
		return c.Identity.With(credential), err
	}).With(cli.Args{}, lifetimeFlag, scopesFlag),
}

var identityToken = &cli.Command{
	Name:     "print-identity-token",
	Summary:  "Print an OpenID Connect token",
	Examples: []string{"gcops auth print-identity-token --audiences=https://service.example.com"},
	Format:   "value(id_token)",
	Action: cli.Describe(func(c *cli.Call) (resource.Resource, error) {
		identity, err := namedIdentity(c)
		if err != nil {
			return "", err
		}
		idToken, err := identity.IDToken(c, auth.IDTokenOptions{
			Audience: audienceFlag.Get(c), IncludeEmail: emailFlag.Get(c), Format: detailFlag.Get(c), IncludeLicense: licenseFlag.Get(c),
		})
		if err != nil {
			return "", err
		}
		token, err := identity.Token(c)
		if err != nil {
			return "", err
		}
		return resource.From(auth.TokensOf(token, idToken))
	}).With(optionalAccount, audienceFlag, emailFlag, detailFlag, licenseFlag),
}

func namedIdentity(c *cli.Call) (*auth.Identity, error) {
	if len(c.Args) == 0 {
		return c.Identity, nil
	}
	account, err := cli.NotEmpty(c.Args[0])
	if err != nil {
		return nil, err
	}
	credential, err := auth.FindAccount(c.Config, config.Setting{Value: account, Source: "the argument"})
	return c.Identity.With(credential), err
}

func describeToken(find func(*cli.Call) (*auth.Identity, error)) cli.Action {
	return cli.Describe(func(c *cli.Call) (resource.Resource, error) {
		identity, err := find(c)
		if err != nil {
			return "", err
		}
		var token *oauth2.Token
		if (cli.Flags{lifetimeFlag, scopesFlag}).Given(c) {
			token, err = identity.NewToken(c, auth.TokenOptions{Scopes: scopesFlag.Get(c), Lifetime: lifetimeFlag.Get(c)})
		} else {
			token, err = identity.LastingToken(c, usefulLife)
		}
		if err != nil {
			return "", err
		}
		return resource.From(map[string]string{"token": token.AccessToken})
	})
}

// usefulLife is the least that a printed token has left, since another program uses it later.
const usefulLife = 10 * time.Minute
