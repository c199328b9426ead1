// Package rest sends requests to Google's APIs: one policy for retries, timeouts, paging and errors.
package rest

import (
	"context"
	"errors"
	"net/http"

	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
)

// Planned is the answer to a change that a dry run held back. It has no fields, and waiting for it ends at once.
const Planned resource.Resource = "null"

// Grant lets a request act as someone.
type Grant struct {
	Token        string
	Principal    string // who that is, for messages
	QuotaProject string
}

// Authorizer hands out grants.
type Authorizer interface {
	// Grant returns a valid grant. Where it can, it returns another token than the rejected one.
	Grant(ctx context.Context, rejected string) (Grant, error)
}

// Client sends requests. It is safe for concurrent use.
type Client struct {
	Transport  http.RoundTripper
	Authorizer Authorizer // nil sends no token
	Policy     Policy
	Progress   progress.Func
	Trace      bool // report every exchange
	DryRun     bool // report changes and send only reads
}

// Do sends a request, as often as the policy and the request's effect allow, and returns the answer.
// Redirects are never followed, so a token goes only where the request points.
func (c *Client) Do(ctx context.Context, request Request) (resource.Resource, error) {
	prepared, err := request.prepare()
	if err != nil {
		return "", err
	}
	if c.DryRun && prepared.Effect != Reads {
		c.Progress.Report(progress.Planned, prepared.Method+" "+prepared.loggedURL(), prepared.loggedBody())
		return Planned, nil
	}
	if request.Deduplicated { // only now, so that a plan is the same on every run
		if prepared, err = request.withID().prepare(); err != nil {
			return "", err
		}
	}
	return c.send(ctx, prepared)
}

func (c *Client) send(ctx context.Context, prepared call) (resource.Resource, error) {
	retries := c.Policy.retries()
	var (
		rejected  string
		uncertain bool
	)
	for {
		grant, err := c.grant(ctx, prepared, rejected)
		if err != nil {
			return "", err
		}
		answer, failure := c.exchange(ctx, prepared, grant)
		if failure == nil {
			return answer, nil
		}
		// A later refusal does not undo what an earlier attempt may have done.
		uncertain = uncertain || failure.Uncertain
		failure.Uncertain = uncertain
		if failure.Status == http.StatusUnauthorized && rejected == "" && grant.Token != "" {
			rejected = grant.Token
			continue
		}
		pause, again := retries.after(failure, prepared.Effect)
		if !again || ctx.Err() != nil || prepared.Outwaited != nil && prepared.Outwaited(failure) {
			return "", failure
		}
		c.Progress.Report(progress.Retrying, prepared.String(), failure.cause())
		if err := Sleep(ctx, pause); err != nil {
			return "", errors.Join(failure, err)
		}
		if prepared.Recheck != nil {
			if err := prepared.Recheck(ctx); err != nil {
				return "", err
			}
		}
	}
}

func (c *Client) grant(ctx context.Context, prepared call, rejected string) (Grant, error) {
	if c.Authorizer == nil {
		return Grant{}, nil
	}
	return c.Authorizer.Grant(context.WithValue(ctx, upcoming{}, prepared.url), rejected)
}
