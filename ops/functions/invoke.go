package functions

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/run"
)

// Everyone is the member that makes a function public.
const Everyone = "allUsers"

// SetInvoker lets a member call the function, or no longer, and returns the policy.
// For the second generation that is the policy of the Cloud Run service behind it.
func (c Client) SetInvoker(ctx context.Context, f Function, member string, may bool) (resource.Resource, error) {
	holder := iam.Of(c.Of(First), f.Name, iam.Queried)
	grant := iam.Grant{Member: member, Role: "roles/cloudfunctions.invoker", Condition: new(iam.Condition)}
	if f.Generation == Second {
		behind := resource.Name(f.State.Text("serviceConfig.service"))
		if behind == "" {
			return "", fmt.Errorf("%s has no Cloud Run service, since it has never been deployed successfully", f.Name)
		}
		holder, grant.Role = iam.Of(c.Open(run.Service), behind, iam.Queried), "roles/run.invoker"
	}
	if may {
		return holder.Change(ctx, iam.Add(grant))
	}
	return holder.Change(ctx, func(policy resource.Resource, again bool) (resource.Resource, error) {
		edited, err := iam.Remove(grant)(policy, again)
		if errors.Is(err, iam.ErrNoSuchBinding) {
			return policy, nil
		}
		return edited, err
	})
}

const longestRun = time.Hour

// CallFirst runs a function of the first generation through its API. The answer has its result, or its error.
func (c Client) CallFirst(ctx context.Context, name resource.Name, data resource.Resource) (resource.Resource, error) {
	body := resource.Empty
	if data != "" {
		body = body.WithText("data", string(data))
	}
	request := c.Of(First).Post(name, "call", body)
	request.Blocks, request.Opaque = longestRun, true // an answer with an error field is still the API's
	return c.Of(First).API.Do(ctx, request)
}

// Message is what a function of the second generation is sent.
type Message struct {
	Header http.Header
	Data   resource.Resource
}

// CloudEvent turns an event in JSON into the form in which Eventarc delivers it, with its attributes in the header.
func CloudEvent(event resource.Resource) Message {
	message := Message{Header: http.Header{}, Data: "null"}
	for key, value := range event.Get("@this").ForEach {
		switch name := strings.ToLower(key.Str); {
		case name == "data":
			message.Data = resource.Resource(value.Raw)
		case name == "datacontenttype":
			message.Header.Set("Content-Type", value.String())
		case slices.Contains([]string{"id", "source", "specversion", "type", "dataschema", "subject", "time"}, name):
			message.Header.Set("ce-"+name, value.String())
		default:
			message.Header.Set(name, value.String())
		}
	}
	return message
}

// CallSecond posts to a function of the second generation, which gets the identity token and no access token.
func (c Client) CallSecond(ctx context.Context, f Function, idToken string, message Message) (string, error) {
	address := f.State.Text("serviceConfig.uri")
	if !strings.HasPrefix(address, "https://") {
		return "", fmt.Errorf("%s has no address, since it has never been deployed successfully", f.Name)
	}
	header := http.Header{"Content-Type": {"application/json"}}
	maps.Copy(header, message.Header)
	header.Set("Authorization", "Bearer "+idToken)
	answer, err := c.anonymous().Do(ctx, rest.Request{Method: http.MethodPost, Endpoint: address, Header: header, Body: message.Data, Blocks: longestRun, Opaque: true})
	return string(answer), err
}

func (c Client) anonymous() *rest.Client {
	api := *c.Of(Second).API
	api.Authorizer = nil
	return &api
}
