package auth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gcops/gcops/ops/service"

	"golang.org/x/oauth2"

	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/rest"
)

// ErrNeedsImpersonation marks a wish that the credential could meet only by acting as a service account.
var ErrNeedsImpersonation = errors.New("needs impersonation")

// Identity is who a command acts as. Nothing is read or sent until it is needed.
type Identity struct {
	// Chain is the service accounts to impersonate: delegates first, the target last.
	Chain []string

	find       func() (*Credential, error)
	routesOnly bool // of the stored values, only those that route its sign-in can steer it
	config     *config.Config
	delegate   *service.Client // the API that lets one account act as another
	client     rest.Client
	cache      *Cache
}

// New makes the identity that the configuration asks for. The client carries its sign-in requests.
func New(c *config.Config, client rest.Client, cache *Cache) *Identity {
	identity := &Identity{
		find:   sync.OnceValues(func() (*Credential, error) { return Find(c) }),
		config: c, delegate: iamCredentials.Open(c, nil), client: client, cache: cache,
	}
	if chain := c.Get(config.Impersonate); chain != "" {
		for account := range strings.SplitSeq(strings.TrimSuffix(chain, ","), ",") {
			identity.Chain = append(identity.Chain, strings.TrimSpace(account))
		}
	}
	return identity
}

// With is the identity with another credential in place of the one that would be found.
func (i *Identity) With(credential *Credential) *Identity {
	other := *i
	other.find = func() (*Credential, error) { return credential, nil }
	return &other
}

// Credential is what signs in. It fails where the command has read a stored value that is in dispute.
func (i *Identity) Credential() (*Credential, error) {
	credential, err := i.find()
	steering := slices.DeleteFunc(i.config.Steering(), func(property config.Property) bool { return i.routesOnly && !property.Routes() })
	return credential, cmp.Or(checkStored(i.config, steering, credential), err)
}

// Try signs in with a credential that is about to be stored. Only the settings that route the sign-in bear on that.
func (i *Identity) Try(ctx context.Context, credential *Credential) error {
	trial := i.With(credential)
	trial.Chain, trial.routesOnly = nil, true
	_, err := trial.Token(ctx)
	return err
}

// Account is whom the credential signs in, before any impersonation, or "" where it does not say.
func (i *Identity) Account(ctx context.Context) (string, error) {
	credential, err := i.Credential()
	if err != nil {
		return "", err
	}
	if credential.OnMetadataServer() {
		return i.aboutAccount(ctx, credential.Account, "email", nil)
	}
	return credential.Account, nil
}

// Token is a valid access token.
func (i *Identity) Token(ctx context.Context) (*oauth2.Token, error) { return i.token(ctx, "") }

// LastingToken is Token, renewed if it has less than that to live.
func (i *Identity) LastingToken(ctx context.Context, life time.Duration) (*oauth2.Token, error) {
	token, err := i.Token(ctx)
	if err != nil || time.Until(token.Expiry) >= life {
		return token, err
	}
	return i.token(ctx, token.AccessToken)
}

// Grant authorizes a request.
func (i *Identity) Grant(ctx context.Context, rejected string) (rest.Grant, error) {
	credential, err := i.Credential()
	if err != nil {
		return rest.Grant{}, err
	}
	quotaProject := i.quotaProject(credential) // read first, so that the token's check of stored values covers it
	token, err := i.token(ctx, rejected)
	if err != nil {
		return rest.Grant{}, err
	}
	return rest.Grant{Token: token.AccessToken, Principal: i.principal(credential), QuotaProject: quotaProject}, nil
}

// Project is the project that the credentials belong to, or "".
func (i *Identity) Project(ctx context.Context) (string, error) {
	credential, err := i.Credential()
	switch {
	case err != nil:
		return "", err
	case credential.OnMetadataServer():
		return i.metadata(ctx, nil, "project", "project-id")
	case credential.Key != nil:
		return credential.Key.ProjectID, nil
	default:
		return "", nil
	}
}

func (i *Identity) token(ctx context.Context, rejected string) (*oauth2.Token, error) {
	credential, err := i.Credential()
	if err != nil {
		return nil, err
	}
	return i.cache.get(ctx, i.cacheKey(credential), rejected, func() (*oauth2.Token, error) {
		if credential.Token == "" || len(i.Chain) > 0 || rejected == "" || !host.IsPlainFile(credential.File) {
			return i.NewToken(ctx, TokenOptions{})
		}
		// Whoever writes a token file replaces it before the token expires.
		rotated, err := fromTokenFile(i.config.Env, config.Setting{Value: credential.File, Source: credential.Source})
		if err != nil {
			return nil, err
		}
		return &oauth2.Token{AccessToken: rotated.Token}, nil
	})
}

// TokenOptions shape an access token. One that the credential cannot honour is an error.
type TokenOptions struct {
	Scopes   []string
	Lifetime time.Duration // for impersonation
}

// scopes include the e-mail address, without which a cluster sees only a number.
func (o TokenOptions) scopes() []string {
	scopes := o.Scopes
	if len(scopes) == 0 {
		scopes = []string{"https://www.googleapis.com/auth/cloud-platform"}
	}
	return slices.Concat(scopes, []string{"https://www.googleapis.com/auth/userinfo.email"})
}

// NewToken is an access token that no other call shares.
func (i *Identity) NewToken(ctx context.Context, options TokenOptions) (*oauth2.Token, error) {
	credential, err := i.Credential()
	if err != nil {
		return nil, err
	}
	switch step := i.impersonation(credential); {
	case step != nil:
		return step.token(ctx, options)
	case options.Lifetime != 0:
		return nil, fmt.Errorf("a token's lifetime %w", ErrNeedsImpersonation)
	case credential.OnMetadataServer():
		return i.metadataToken(ctx, credential.Account, options.Scopes)
	case len(options.Scopes) > 0 && (credential.Key == nil || credential.Key.RefreshToken != ""):
		return nil, fmt.Errorf("%s has fixed scopes, so asking for others %w", i.principal(credential), ErrNeedsImpersonation)
	case credential.Key == nil:
		return &oauth2.Token{AccessToken: credential.Token}, nil
	default:
		return i.signIn(ctx, credential, func(ctx context.Context) (*oauth2.Token, error) {
			return credential.Key.exchange(ctx, i.config, options.scopes())
		})
	}
}

// signIn runs one of the oauth2 library's exchanges through this identity's client.
func (i *Identity) signIn(ctx context.Context, credential *Credential, exchange func(context.Context) (*oauth2.Token, error)) (token *oauth2.Token, err error) {
	i.config.Get(config.TokenHost) // which the exchange reads too late for this check
	if _, err := i.Credential(); err != nil {
		return nil, err
	}
	err = i.client.SignIn(ctx, func(client *http.Client) (err error) {
		if token, err = exchange(context.WithValue(ctx, oauth2.HTTPClient, client)); err != nil && strings.Contains(err.Error(), "private key") {
			return errors.New("its private_key is damaged; copy the whole key again")
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("cannot sign in as %s: %w", i.principal(credential), err)
	}
	return token, nil
}

func (i *Identity) cacheKey(credential *Credential) cacheKey {
	key := cacheKey{
		account: credential.Account, secret: credential.Token, chain: strings.Join(i.Chain, ","),
		servers: [...]string{i.config.Get(config.TokenHost), i.delegate.Endpoint, i.metadataHost()},
	}
	if credential.Key != nil {
		key.secret, key.subject = compacted(credential.Key.JSON), credential.Key.subjectOf(i.config.Env)
	}
	return key
}

func (i *Identity) principal(credential *Credential) string {
	signer := fmt.Sprintf("%s (from %s)", cmp.Or(credential.Account, "the account"), credential.Source)
	if len(i.Chain) == 0 {
		return signer
	}
	return i.Chain[len(i.Chain)-1] + ", impersonated by " + signer
}

func (i *Identity) quotaProject(credential *Credential) string {
	switch project := i.config.Get(config.QuotaProject); {
	case project == "LEGACY":
		return ""
	case strings.HasPrefix(project, "CURRENT_PROJECT"):
		return i.config.Get(config.Project)
	case project == "" && credential.Key != nil && len(i.Chain) == 0:
		return credential.Key.QuotaProjectID
	default:
		return project
	}
}
