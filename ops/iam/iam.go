// Package iam reads, changes and writes the IAM policy of any resource, under its etag.
package iam

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Service is the API of IAM's own resources, such as service accounts.
var Service = &service.Service{Name: "iam", Path: "v1"}

// Holder is a resource that has a policy, as the two requests that reach it.
type Holder struct {
	Client *service.Client
	Read   rest.Request
	Write  rest.Request // without its body
	Bare   bool         // the policy is the whole body, and not its field "policy"
}

// Dialect is how an API is asked for a policy. Each asks for version 3, the only one that shows conditions.
type Dialect int

// The dialects.
const (
	Queried       Dialect = iota // GET NAME:getIamPolicy, as in most APIs
	Posted                       // POST NAME:getIamPolicy with options in the body, as for projects
	PostedQueried                // the same with options in the query, as for service accounts
	Compute                      // GET NAME/getIamPolicy
	Storage                      // GET and PUT NAME/iam
)

const version = "3"

// Of is the holder of that name.
func Of(client *service.Client, name resource.Name, dialect Dialect) Holder {
	h := Holder{Client: client, Read: client.Post(name, "getIamPolicy", nil), Write: client.Post(name, "setIamPolicy", nil)}
	switch dialect {
	case Queried:
		h.Read.Method = http.MethodGet
		h.Read = h.Read.With("options.requestedPolicyVersion", version)
	case Posted:
		h.Read.Body = resource.Empty.With("options.requestedPolicyVersion", version)
	case PostedQueried:
		h.Read = h.Read.With("options.requestedPolicyVersion", version)
	case Compute:
		h.Read = client.Request(http.MethodGet, name.Child("getIamPolicy")).With("optionsRequestedPolicyVersion", version)
		h.Write = client.Request(http.MethodPost, name.Child("setIamPolicy"))
	case Storage:
		h.Read = client.Request(http.MethodGet, name.Child("iam")).With("optionsRequestedPolicyVersion", version)
		h.Write, h.Bare = client.Request(http.MethodPut, name.Child("iam")), true
	}
	return h
}

// Get reads the policy.
func (h Holder) Get(ctx context.Context) (resource.Resource, error) {
	h.Read.Effect = rest.Reads
	return h.Client.API.Do(ctx, h.Read)
}

// Change edits the policy, and starts again if someone else wrote in between. It returns the policy as it is afterwards.
func (h Holder) Change(ctx context.Context, edit Edit) (resource.Resource, error) {
	var current resource.Resource
	written, err := h.Client.Send(ctx, service.Change{Guarded: true, Plan: func(ctx context.Context) (request rest.Request, err error) {
		again := current != ""
		if current, err = h.Get(ctx); err != nil {
			return request, err
		}
		// Asked for an older version, a server renames such roles and drops their conditions.
		if strings.Contains(current.Get("bindings.#.role").Raw, "_withcond_") {
			return request, fmt.Errorf("the policy came without its conditions, which writing it back would destroy")
		}
		edited, err := edit(current, again)
		if err == nil && edited == current {
			err = service.ErrUnchanged
		}
		if err != nil {
			return request, err
		}
		return h.writing(edited.With("version", version), ""), nil
	}})
	if written == "" && err == nil {
		return current, nil
	}
	return written, err
}

// Set replaces the policy. If that has an etag, it fails where someone else has written since. mask is for the APIs that take one.
func (h Holder) Set(ctx context.Context, policy resource.Resource, mask string) (resource.Resource, error) {
	change := service.Once(h.writing(policy, mask))
	change.Landed = func(ctx context.Context) (resource.Resource, error) {
		current, err := h.Get(ctx)
		if wanted := policy.Without("etag").Without("version"); !current.Holds(wanted) || !wanted.Holds(withOnlyBindings(current)) {
			return "", err
		}
		return current, err
	}
	return h.Client.Send(ctx, change)
}

func withOnlyBindings(policy resource.Resource) resource.Resource {
	if bindings := policy.Part("bindings"); bindings != "" {
		return resource.Empty.With("bindings", bindings)
	}
	return resource.Empty
}

func (h Holder) writing(policy resource.Resource, mask string) rest.Request {
	if !h.Bare {
		policy = resource.Empty.With("policy", policy)
	}
	if mask != "" {
		policy = policy.WithText("updateMask", mask)
	}
	h.Write.Body = policy
	return h.Write
}
