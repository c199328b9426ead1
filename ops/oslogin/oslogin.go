// Package oslogin keeps an SSH key in the profile of a Google account, for instances that use OS Login.
package oslogin

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Service describes the API.
var Service = &service.Service{Name: "oslogin", Path: "v1"}

// Profile is one account's profile, as the instances of one project and region see it.
type Profile struct {
	*service.Client
	Account, Project, Region string

	content resource.Resource
}

func (p *Profile) name() resource.Name { return resource.Join("users", p.Account) }

// Read fetches the profile. The other methods need that.
func (p *Profile) Read(ctx context.Context) (err error) {
	p.content, err = p.API.Do(ctx, p.Request(http.MethodGet, p.name().Child("loginProfile")).With("projectId", p.Project))
	return err
}

// Authorize makes sure that the profile has a public key, given as TYPE DATA, and tells whether it is new.
// A zero expiry leaves that of a present key as it is.
func (p *Profile) Authorize(ctx context.Context, key, comment string, expiry time.Time) (added bool, err error) {
	body := resource.Empty.WithText("key", strings.TrimSpace(key+" "+comment))
	if !expiry.IsZero() {
		body = body.WithText("expirationTimeUsec", strconv.FormatInt(expiry.UnixMicro(), 10))
	}
	var request rest.Request
	fingerprint := p.fingerprintOf(key)
	switch added = fingerprint == "" || !p.content.Get("posixAccounts.0").Exists(); {
	case added:
		request = p.Post(p.name(), "importSshPublicKey", body).With("projectId", p.Project).With("regions", p.Region)
	case !expiry.IsZero():
		request = p.Write(http.MethodPatch, p.name().Child("sshPublicKeys").Child(fingerprint), body).With("updateMask", "expirationTimeUsec")
	default:
		return false, nil
	}
	request.Effect = rest.ChangesRepeatably
	answer, err := p.API.Do(ctx, request)
	if added {
		p.content = answer.Part("loginProfile")
	}
	return added, err
}

// fingerprintOf is "" for a key that is absent or has expired.
func (p *Profile) fingerprintOf(key string) string {
	for fingerprint, held := range p.content.Get("sshPublicKeys").ForEach {
		expiry := held.Get("expirationTimeUsec").Int()
		if strings.HasPrefix(strings.TrimSpace(held.Get("key").Str)+" ", key+" ") && (expiry == 0 || expiry > time.Now().UnixMicro()) {
			return fingerprint.Str
		}
	}
	return ""
}

// User is the wanted name if the profile has it, and otherwise the profile's primary one.
func (p *Profile) User(wanted string) (user string, err error) {
	for account := range p.content.Items("posixAccounts") {
		name := account.Text("username")
		if name == wanted {
			return name, nil
		}
		if user == "" || account.Get("primary").Bool() {
			user = name
		}
	}
	if user == "" {
		return "", fmt.Errorf("OS Login has no user name for %s yet", p.Account)
	}
	return user, nil
}
