package auth

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"
	"golang.org/x/oauth2/google/externalaccount"
	"golang.org/x/oauth2/jwt"

	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/host"
)

// MaxKey is the limit for a credential or token file. Real ones have a few kilobytes.
const MaxKey = host.MiB

// Key is a credential file. None of its errors quotes any part of one.
type Key struct {
	JSON string `json:"-"`

	Type           google.CredentialsType `json:"type"`
	ClientEmail    string                 `json:"client_email"`
	UserEmail      string                 `json:"account"`
	PrivateKey     string                 `json:"private_key"`
	RefreshToken   string                 `json:"refresh_token"`
	TokenURI       string                 `json:"token_uri"`
	ProjectID      string                 `json:"project_id"`
	QuotaProjectID string                 `json:"quota_project_id"`

	Audience         string                            `json:"audience"`
	Subject          *externalaccount.CredentialSource `json:"credential_source"`
	SubjectTokenType string                            `json:"subject_token_type"`
	TokenURL         string                            `json:"token_url"`
	ClientID         string                            `json:"client_id"`
	ClientSecret     string                            `json:"client_secret"`
	WorkforceProject string                            `json:"workforce_pool_user_project"`
	UniverseDomain   string                            `json:"universe_domain"`

	ImpersonationURL string   `json:"service_account_impersonation_url"`
	Source           *Key     `json:"source_credentials"`
	Delegates        []string `json:"delegates"`
	Impersonation    struct {
		Lifetime int `json:"token_lifetime_seconds"`
	} `json:"service_account_impersonation"`

	impersonates string // in a signer, the account that it signs in for
}

// ReadKey takes JSON text or the path of a file, as the Terraform provider does.
func ReadKey(env host.Env, textOrPath string) (*Key, error) {
	if len(textOrPath) > int(MaxKey) {
		return nil, fmt.Errorf("it is %w of 1 MiB", host.ErrTooLarge)
	}
	text := strings.TrimPrefix(textOrPath, "\uFEFF")
	if strings.HasPrefix(text, "{") {
		return ParseKey(text)
	}
	text, err := env.ReadText(text, MaxKey)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		// What failed as a path may well be a key in the wrong form.
		if cause := disguise(textOrPath); cause != nil {
			return nil, cause
		}
		return nil, fmt.Errorf("it is neither JSON nor a file that can be read (%w)", failure.Err)
	}
	if err != nil {
		return nil, err
	}
	return ParseKey(text)
}

// ParseKey checks a credential file as far as that is possible without a request.
func ParseKey(text string) (*Key, error) {
	key := &Key{JSON: strings.TrimSpace(text)}
	if cause := disguise(key.JSON); cause != nil {
		return nil, cause
	}
	decoder := json.NewDecoder(strings.NewReader(key.JSON))
	err := decoder.Decode(key)
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF):
		return nil, errors.New("it is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("its JSON is cut short; copy the whole key again")
	case malformed && strings.ContainsAny(key.JSON[syntax.Offset-1:syntax.Offset], "\r\n"):
		return nil, errors.New(`its JSON has a real newline inside a string; line ends in the private key must stay written as \n`)
	case malformed:
		return nil, fmt.Errorf("it is not valid JSON at byte %d; copy the key again", syntax.Offset)
	case err != nil:
		return nil, errors.New("its JSON is not shaped like a Google credential file")
	case int(decoder.InputOffset()) < len(key.JSON):
		return nil, errors.New("it has more text after its JSON; keep one key only")
	}
	if key.Source != nil {
		key.Source.JSON = gjson.Get(key.JSON, "source_credentials").Raw
	}
	return key, key.check()
}

// disguise recognises the usual wrong forms of a key.
func disguise(text string) error {
	decoded, _ := base64.StdEncoding.DecodeString(text[:min(len(text), 8)])
	switch {
	case strings.HasPrefix(string(decoded), "{"):
		return errors.New("it is base64; decode it first, in Terraform with base64decode()")
	case strings.HasPrefix(text, `"{`), strings.HasPrefix(text, `'{`):
		return errors.New("its JSON is wrapped in quotes; remove them")
	case strings.HasPrefix(text, "-----BEGIN"):
		return errors.New("it is a bare private key; give the whole JSON key file")
	default:
		return nil
	}
}

func (k *Key) check() error {
	if k.UniverseDomain != "" && k.UniverseDomain != "googleapis.com" {
		return errors.New("its universe_domain is not googleapis.com, the only one in which gcops can sign in with a key; give an access token")
	}
	if k.ImpersonationURL != "" && k.Type != google.ExternalAccount && k.Type != google.ImpersonatedServiceAccount {
		return errors.New("its type takes no service_account_impersonation_url")
	}
	switch k.Type {
	case google.ServiceAccount:
		if k.ClientEmail == "" {
			return errors.New("it has no client_email; copy the whole key again")
		}
		if block, _ := pem.Decode([]byte(k.PrivateKey)); block == nil {
			return errors.New(`its private_key is missing or damaged; each line end in it must be written as \n`)
		}
	case google.AuthorizedUser, google.ExternalAccountAuthorizedUser:
		if k.RefreshToken == "" {
			return errors.New("it has no refresh_token; sign in again")
		}
	case google.ExternalAccount:
		if k.Audience == "" || k.Subject == nil {
			return errors.New("it needs an audience and a credential_source")
		}
	case google.ImpersonatedServiceAccount:
		if k.Source == nil || k.Source.Type == k.Type || k.ImpersonationURL == "" {
			return errors.New("it needs source_credentials of another type, and a service_account_impersonation_url")
		}
		return k.Source.check()
	default:
		return errors.New("its type is none of service_account, authorized_user, external_account and impersonated_service_account")
	}
	return nil
}

// Account is whom the key signs in, or "" where the file does not say.
func (k *Key) Account() string {
	switch {
	case k.ImpersonationURL != "":
		return strings.TrimSuffix(path.Base(k.ImpersonationURL), ":generateAccessToken")
	case k.ClientEmail != "":
		return k.ClientEmail
	case k.UserEmail != "":
		return k.UserEmail
	default:
		return k.Audience
	}
}

// signer is the key that signs in before this one's impersonation.
func (k *Key) signer() *Key {
	if k.Type == google.ImpersonatedServiceAccount {
		return k.Source
	}
	signer := *k
	signer.ImpersonationURL, signer.impersonates = "", k.Account()
	return &signer
}

// exchange trades a key that impersonates nobody for an access token.
func (k *Key) exchange(ctx context.Context, c *config.Config, scopes []string) (*oauth2.Token, error) {
	switch k.Type {
	case google.ExternalAccount:
		return k.federate(ctx, c.Env, scopes)
	case google.ServiceAccount:
		settings, err := k.assertion(c, scopes...)
		if err != nil {
			return nil, err
		}
		return settings.TokenSource(ctx).Token()
	case google.AuthorizedUser:
		server := oauth2.Endpoint{TokenURL: cmp.Or(c.Get(config.TokenHost), k.TokenURI, google.Endpoint.TokenURL), AuthStyle: oauth2.AuthStyleInParams}
		settings := oauth2.Config{ClientID: k.ClientID, ClientSecret: k.ClientSecret, Endpoint: server}
		return settings.TokenSource(ctx, &oauth2.Token{RefreshToken: k.RefreshToken}).Token()
	}
	credentials, err := google.CredentialsFromJSONWithType(ctx, []byte(k.JSON), k.Type, scopes...)
	if err != nil {
		return nil, err
	}
	return credentials.TokenSource.Token()
}

// assertion is how a service account's key signs in. A token host changes where that is sent, not whom it is meant for.
func (k *Key) assertion(c *config.Config, scopes ...string) (*jwt.Config, error) {
	settings, err := google.JWTConfigFromJSON([]byte(k.JSON), scopes...)
	if err == nil {
		settings.Audience, settings.TokenURL = cmp.Or(settings.Audience, settings.TokenURL), cmp.Or(c.Get(config.TokenHost), settings.TokenURL)
	}
	return settings, err
}
