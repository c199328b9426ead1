package resourcemanager

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Tagged is a resource that can have tags.
type Tagged struct {
	Client *service.Client // of Tags, in the resource's location
	Parent string          // the resource's full name, which starts with //
}

// Listing is the request for the resource's tagBindings or effectiveTags.
func (t Tagged) Listing(collection resource.Name, pageSize int) rest.Request {
	return t.Client.Listing(collection, pageSize).With("parent", t.Parent)
}

// Bind attaches a value, which is tagValues/NUMBER or PARENT/KEY/VALUE.
func (t Tagged) Bind(value string) service.Change {
	binding := resource.Empty.WithText("parent", t.Parent).WithText(fieldFor(value), value)
	change := service.Once(t.Client.Write(http.MethodPost, "tagBindings", binding))
	change.Landed = func(ctx context.Context) (resource.Resource, error) { return t.find(ctx, value) }
	return change
}

// Unbind detaches a value. It looks the binding up, because only the server knows how its name spells the resource.
func (t Tagged) Unbind(value string) service.Change {
	return service.Change{
		Plan: func(ctx context.Context) (rest.Request, error) {
			binding, err := t.find(ctx, value)
			if err == nil && binding == "" {
				err = fmt.Errorf("%s does not itself have the tag %s", t.Parent, value)
			}
			return t.Client.Request(http.MethodDelete, resource.Name(binding.Text("name"))), err
		},
		Landed: func(ctx context.Context) (resource.Resource, error) {
			if binding, err := t.find(ctx, value); binding != "" || err != nil {
				return "", err
			}
			return resource.Empty, nil
		},
	}
}

func (t Tagged) find(ctx context.Context, value string) (resource.Resource, error) {
	for binding, err := range t.Client.Items(ctx, "tagBindings", t.Listing("tagBindings", 0)) {
		if err != nil || binding.Text(fieldFor(value)) == value {
			return binding, err
		}
	}
	return "", nil
}

func fieldFor(value string) string {
	if strings.HasPrefix(value, "tagValues/") {
		return "tagValue"
	}
	return "tagValueNamespacedName"
}
