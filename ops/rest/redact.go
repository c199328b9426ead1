package rest

import (
	"net/url"
	"strings"

	"github.com/gcops/gcops/ops/redact"
	"github.com/gcops/gcops/ops/resource"
)

// shortestEcho keeps a hidden value such as "1" or "true" from being cut out of every message.
const shortestEcho = 6

// redact removes secrets from text that a server sent, since proxies and servers echo requests.
func (c call) redact(text string, grant Grant) string {
	_, credential, _ := strings.Cut(c.Header.Get("Authorization"), " ")
	secrets := append(redact.Secrets(c.url), grant.Token, credential)
	for _, secret := range append(secrets, redact.Secrets(string(c.body))...) {
		if len(secret) < shortestEcho {
			continue
		}
		unescaped, _ := url.QueryUnescape(secret)
		for _, spelling := range []string{secret, unescaped, strings.Trim(string(resource.String(secret)), `"`)} {
			if spelling != "" {
				text = strings.ReplaceAll(text, spelling, redact.Hidden)
			}
		}
	}
	return redact.Text(text)
}

func (c call) loggedURL() string {
	if c.Secret {
		address, _, _ := strings.Cut(c.url, "?")
		return address
	}
	return redact.Text(c.url)
}

func (c call) carriesSecrets() bool { return c.Secret || redact.CarriesSecrets(c.url) }

// loggedBody is what the request sends, fit for a log or a plan.
func (c call) loggedBody() string {
	if len(c.body) > 0 && c.carriesSecrets() {
		return redact.Hidden
	}
	return redact.Text(string(c.body))
}

// transcript is both bodies of an exchange, fit for a log. An answer that need not be JSON may be anybody's file.
func (c call) transcript(answer string, grant Grant) string {
	if c.carriesSecrets() || c.Opaque {
		return strings.TrimSpace(c.loggedBody() + "\n" + redact.Hidden)
	}
	return strings.TrimSpace(c.loggedBody() + "\n" + c.redact(answer, grant))
}
