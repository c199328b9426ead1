package auth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// ErrNoCredentials means that no source is set and no metadata server gave any.
var ErrNoCredentials = errors.New("found no credentials; set GOOGLE_CREDENTIALS to a key's JSON or path")

func (i *Identity) metadataHost() string {
	return cmp.Or(i.config.Env.Get("GCE_METADATA_HOST"), "169.254.169.254")
}

// metadataClient is impatient where nothing suggests a server, because off Google Cloud none ever answers.
// GKE's takes some seconds to answer a new Pod.
func (i *Identity) metadataClient() rest.Client {
	client := i.client
	if name, _ := i.config.Env.First("GCE_METADATA_HOST", "KUBERNETES_SERVICE_HOST"); name == "" {
		client.Policy.Unreachable = time.Second
	}
	client.Policy.Stall, client.Policy.Persistence = 15*time.Second, min(time.Minute, client.Policy.Patience())
	// The server is local to the machine, so no proxy applies.
	client.Transport = onlyGoogle{&http.Transport{DialContext: (&net.Dialer{Timeout: 2 * time.Second}).DialContext, DisableKeepAlives: true}}
	return client
}

// onlyGoogle turns away whatever else answers at the address, such as another cloud's server.
type onlyGoogle struct{ http.RoundTripper }

func (t onlyGoogle) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.RoundTripper.RoundTrip(request)
	if err == nil && response.Header.Get("Metadata-Flavor") != "Google" {
		response.Body.Close()
		return nil, fmt.Errorf("%w: %s with no Metadata-Flavor header", rest.ErrNotTheAPI, response.Status)
	}
	return response, err
}

func (i *Identity) metadata(ctx context.Context, query url.Values, path ...string) (string, error) {
	if check, err := i.config.Bool(config.CheckMetadata, true); err != nil {
		return "", err
	} else if !check && i.config.Env.Get("GCE_METADATA_HOST") == "" {
		return "", ErrNoCredentials
	}
	client := i.metadataClient()
	answer, err := client.Do(ctx, rest.Request{
		Endpoint: "http://" + i.metadataHost() + "/computeMetadata/v1/", Path: path, Query: query,
		Header: http.Header{"Metadata-Flavor": {"Google"}}, Opaque: true, Secret: true,
	})
	if failure, ok := errors.AsType[*rest.Error](err); ok && ctx.Err() == nil {
		cause := cmp.Or(failure.Err, fmt.Errorf("%d %s", failure.Status, cmp.Or(failure.Message, http.StatusText(failure.Status))))
		return "", fmt.Errorf("%w\nThe metadata server was the last source tried: %s: %w", ErrNoCredentials, failure.Call, cause)
	}
	return string(answer), err
}

// aboutAccount asks the server about an account, or with "" about its default one. A named account is confirmed
// first, because some servers answer for their one account under any name.
func (i *Identity) aboutAccount(ctx context.Context, account, what string, query url.Values) (string, error) {
	if account == "" {
		return i.metadata(ctx, query, "instance", "service-accounts", "default", what)
	}
	if strings.Contains(account, "/") {
		return "", fmt.Errorf("cannot sign in as %s: %w", account, ErrNoCredentials)
	}
	email, err := i.metadata(ctx, nil, "instance", "service-accounts", account, "email")
	if err == nil && strings.TrimSpace(email) != account {
		err = fmt.Errorf("%w\nThe metadata server has only %s", ErrNoCredentials, email)
	}
	if err != nil {
		return "", fmt.Errorf("cannot sign in as %s: %w", account, err)
	}
	return i.metadata(ctx, query, "instance", "service-accounts", account, what)
}

func (i *Identity) metadataToken(ctx context.Context, account string, scopes []string) (*oauth2.Token, error) {
	query := url.Values{}
	if len(scopes) > 0 {
		query.Set("scopes", strings.Join(scopes, ","))
	}
	answer, err := i.aboutAccount(ctx, account, "token", query)
	if err != nil {
		return nil, err
	}
	grant := resource.Resource(answer)
	lifetime := time.Duration(grant.Get("expires_in").Int()) * time.Second
	return &oauth2.Token{AccessToken: grant.Text("access_token"), Expiry: time.Now().Add(lifetime)}, nil
}
