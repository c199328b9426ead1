// Package secrets adds and reads the versions of a secret in Secret Manager.
package secrets

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Service is Secret Manager.
var Service = &service.Service{Name: "secretmanager", Path: "v1", RegionalHost: "secretmanager.%s.rep"}

// Client is a client of Service, in the secret's location.
type Client struct{ *service.Client }

// Access reads a version. It returns the answer and the bytes in it, once their checksum agrees.
func (c Client) Access(ctx context.Context, version resource.Name) (resource.Resource, []byte, error) {
	request := c.Request(http.MethodGet, version)
	request.Verb, request.Secret = "access", true
	answer, err := c.API.Do(ctx, request)
	if err != nil {
		return "", nil, err
	}
	data, err := answer.CheckedBytes("payload.data")
	return answer, data, err
}

// Create makes a secret. After a lost answer, one that has a version is somebody else's, whose data must not be replaced.
// known is the part of the body that the server gives back as it was sent.
func (c Client) Create(name resource.Name, body, known resource.Resource) service.Change {
	change := c.Client.Create(name, c.Write(http.MethodPost, name.Collection(), body).With("secretId", name.ID()), known)
	present := change.Landed
	change.Landed = func(ctx context.Context) (resource.Resource, error) {
		if _, err := c.Get(ctx, name.Child("versions", "1")); !rest.IsStatus(err, http.StatusNotFound) {
			return "", err
		}
		return present(ctx)
	}
	return change
}

// AddFirst is Add for a secret that the caller has just made, so that a version with these bytes is the caller's own.
func (c Client) AddFirst(ctx context.Context, secret resource.Name, data []byte) (resource.Resource, error) {
	return c.add(ctx, secret, data, func(ctx context.Context) (resource.Resource, error) { return c.recentWith(ctx, secret, data) })
}

// Add makes a new version, and never two. After a lost answer it tries again only if no recent version has these bytes.
func (c Client) Add(ctx context.Context, secret resource.Name, data []byte) (resource.Resource, error) {
	return c.add(ctx, secret, data, func(ctx context.Context) (resource.Resource, error) {
		twin, err := c.recentWith(ctx, secret, data)
		if twin != "" {
			err = fmt.Errorf("%s holds these bytes, and is either the new version or an earlier one", twin.Text("name"))
		}
		return "", err
	})
}

func (c Client) add(ctx context.Context, secret resource.Name, data []byte, landed func(context.Context) (resource.Resource, error)) (resource.Resource, error) {
	change := service.Once(c.Post(secret, "addVersion", resource.Empty.WithCheckedBytes("payload.data", data)))
	change.Landed = landed
	version, err := c.Send(ctx, change)
	if err == nil && version != rest.Planned && !version.Get("clientSpecifiedPayloadChecksum").Bool() {
		err = errors.New("the server made " + version.Text("name") + " without seeing its checksum, so it may be damaged; destroy it and add another")
	}
	return version, err
}

// recent is far longer than a request takes or a clock that can sign in is off.
const recent = time.Hour

// recentWith finds a version with these bytes, among the newest and those that were made just before it.
func (c Client) recentWith(ctx context.Context, secret resource.Name, data []byte) (resource.Resource, error) {
	number, err := c.newestNumber(ctx, secret)
	for ; number > 0 && err == nil; number-- {
		name := secret.Child("versions", strconv.Itoa(number))
		version, err := c.Get(ctx, name)
		if version.Text("state") == "ENABLED" {
			var held []byte
			if _, held, err = c.Access(ctx, name); err == nil && bytes.Equal(held, data) {
				return version, nil
			}
		}
		if err != nil || time.Since(version.Get("createTime").Time()) > recent {
			return "", err
		}
	}
	return "", err
}

// newestNumber counts on from "latest", which may lag behind. A version's own number does not.
func (c Client) newestNumber(ctx context.Context, secret resource.Name) (number int, err error) {
	latest, err := c.Get(ctx, secret.Child("versions", "latest"))
	if err != nil && !rest.IsStatus(err, http.StatusNotFound) {
		return 0, err
	}
	for number, _ = strconv.Atoi(resource.Name(latest.Text("name")).ID()); ; number++ {
		if _, err := c.Get(ctx, secret.Child("versions", strconv.Itoa(number+1))); rest.IsStatus(err, http.StatusNotFound) {
			return number, nil
		} else if err != nil {
			return 0, err
		}
	}
}
