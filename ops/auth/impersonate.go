package auth

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gcops/gcops/ops/service"

	"golang.org/x/oauth2"
	"google.golang.org/api/iamcredentials/v1"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// impersonation is an identity's last step, which the chain or the credential file asks for.
type impersonation struct {
	signer    *Identity
	target    string
	request   rest.Request // without its verb and body
	delegates []string
	lifetime  time.Duration
}

var iamCredentials = &service.Service{Name: "iamcredentials", Path: "v1"}

// impersonation is nil where the credential acts as itself.
func (i *Identity) impersonation(credential *Credential) *impersonation {
	signer := *i
	signer.Chain, signer.routesOnly = nil, true
	if last := len(i.Chain) - 1; last >= 0 {
		step := &impersonation{signer: &signer, target: i.Chain[last]}
		step.request = i.delegate.Request(http.MethodPost, resource.Join("projects", "-", "serviceAccounts", step.target))
		for _, account := range i.Chain[:last] {
			step.delegates = append(step.delegates, "projects/-/serviceAccounts/"+account)
		}
		return step
	}
	key := credential.Key
	if key == nil || key.ImpersonationURL == "" {
		return nil
	}
	source := key.signer()
	return &impersonation{
		signer: signer.With(&Credential{Source: credential.Source, Account: source.Account(), Key: source}), target: key.Account(),
		request:   rest.Request{Endpoint: strings.TrimSuffix(key.ImpersonationURL, ":generateAccessToken")},
		delegates: key.Delegates, lifetime: time.Duration(key.Impersonation.Lifetime) * time.Second,
	}
}

func (step *impersonation) token(ctx context.Context, options TokenOptions) (*oauth2.Token, error) {
	body := iamcredentials.GenerateAccessTokenRequest{Scope: options.scopes(), Delegates: step.delegates}
	if lifetime := cmp.Or(options.Lifetime, step.lifetime); lifetime != 0 {
		body.Lifetime = fmt.Sprintf("%.0fs", lifetime.Seconds())
	}
	answer, err := step.ask(ctx, "generateAccessToken", body)
	if err != nil {
		return nil, err
	}
	expiry, err := time.Parse(time.RFC3339, answer.Text("expireTime"))
	return &oauth2.Token{AccessToken: answer.Text("accessToken"), Expiry: expiry}, err
}

// withoutQuota leaves the quota project to the API call. A federated identity usually may not use that project.
type withoutQuota struct{ rest.Authorizer }

func (a withoutQuota) Grant(ctx context.Context, rejected string) (rest.Grant, error) {
	grant, err := a.Authorizer.Grant(ctx, rejected)
	grant.QuotaProject = ""
	return grant, err
}

func (step *impersonation) ask(ctx context.Context, verb string, body json.Marshaler) (resource.Resource, error) {
	client, request := step.signer.client, step.request
	client.Authorizer = withoutQuota{step.signer}
	request.Method, request.Verb, request.Body, request.Effect, request.Secret = http.MethodPost, verb, body, rest.Reads, true
	answer, err := client.Do(ctx, request)
	if rest.IsStatus(err, http.StatusForbidden) {
		err = fmt.Errorf("%w\nThe role that allows it is roles/iam.serviceAccountTokenCreator, or for a federated identity roles/iam.workloadIdentityUser", err)
	}
	if err != nil {
		return "", fmt.Errorf("cannot impersonate %s: %w", step.target, err)
	}
	return answer, nil
}
