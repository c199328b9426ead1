package rest

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	"google.golang.org/api/googleapi"
)

// Error is a failed request: what was tried, as whom, and what came back.
type Error struct {
	Call      string   // method and URL
	Principal string   // empty while signing in
	Status    int      // 0 when no answer arrived
	Message   string   // the server's words
	Reasons   []string // every machine-readable reason in the answer
	Err       error    // what kept a whole answer from arriving
	Uncertain bool     // a change may have been made all the same

	retryAfter time.Duration
	clockSkew  time.Duration
	foreign    bool // the answer is not in any of Google's shapes
}

// IsStatus tells whether err is an answer with that HTTP status.
func IsStatus(err error, status int) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Status == status
}

// HasReason tells whether the server gave any of these reasons.
func (e *Error) HasReason(reasons ...string) bool {
	return slices.ContainsFunc(e.Reasons, func(reason string) bool { return slices.Contains(reasons, reason) })
}

func (e *Error) Unwrap() error { return e.Err }

func (e *Error) Error() string {
	text := e.Call
	if e.Principal != "" {
		text += " as " + e.Principal
	}
	text += ": " + e.cause()
	if advice := e.advice(); advice != "" {
		text += "\n" + advice
	}
	if e.Uncertain {
		text += "\nThe change may have been made all the same: look at the resource before you go on."
	}
	return text
}

func (e *Error) cause() string {
	if e.Err != nil {
		return strings.TrimSuffix(e.Err.Error()+": "+e.Message, ": ")
	}
	return fmt.Sprintf("%d %s", e.Status, cmp.Or(e.Message, http.StatusText(e.Status)))
}

// read takes in an answer, which is an API error, an OAuth error or somebody else's page.
func (e *Error) read(response *http.Response, body string) {
	e.Status = response.StatusCode
	if date, err := http.ParseTime(response.Header.Get("Date")); err == nil {
		e.clockSkew = time.Since(date)
	}
	if seconds, err := strconv.Atoi(response.Header.Get("Retry-After")); err == nil {
		e.retryAfter = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(response.Header.Get("Retry-After")); err == nil {
		e.retryAfter = time.Until(date) + e.clockSkew
	}

	// The library reads an error only under a status that reports one.
	replay := &http.Response{StatusCode: max(e.Status, http.StatusBadRequest), Body: io.NopCloser(strings.NewReader(body))}
	if api, ok := errors.AsType[*googleapi.Error](googleapi.CheckResponse(replay)); ok && api.Message != "" {
		e.Message = api.Message
		for _, item := range api.Errors {
			e.Reasons = append(e.Reasons, item.Reason)
		}
		for _, reason := range append(gjson.Get(body, "error.details.#.reason").Array(), gjson.Get(body, "error.status")) {
			e.Reasons = append(e.Reasons, reason.String())
		}
	} else if code := gjson.Get(body, "error"); code.Type == gjson.String {
		e.Reasons = []string{code.Str}
		e.Message = strings.TrimSuffix(code.Str+": "+gjson.Get(body, "error_description").Str, ": ")
	} else if _, title, isPage := strings.Cut(body, "<title>"); isPage || strings.HasPrefix(strings.TrimSpace(body), "<") {
		title, _, _ = strings.Cut(title, "<")
		e.Message, e.foreign = fmt.Sprintf("an HTML page titled %.100q", strings.TrimSpace(title)), true
	} else if e.Status/100 != 2 && !gjson.Valid(body) {
		e.Message = fmt.Sprintf("%.1000s", strings.TrimSpace(body))
	}
}

func (e *Error) advice() string {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](e.Err)
	switch {
	case untrusted:
		return "If a proxy inspects TLS here, name its CA certificate in SSL_CERT_FILE."
	case e.foreign, errors.Is(e.Err, ErrNotTheAPI), e.Status/100 == 3:
		return "Something other than the API answered. Check HTTPS_PROXY and any endpoint override."
	case e.class() == unreachable:
		return "Check the network, HTTPS_PROXY and any endpoint override."
	case e.Err != nil:
		return ""
	case e.class() == notReady:
		return "Look at the resource's state: it may be stopped, or busy with another change."
	case e.class() != permanent:
		return "This usually passes: run the command again."
	case e.HasReason("invalid_grant") && e.clockSkew.Abs() > time.Minute:
		return fmt.Sprintf("This machine's clock is %s off the server's. Set it, and run the command again.", e.clockSkew.Abs().Round(time.Second))
	case e.HasReason("invalid_grant", "invalid_client", "unauthorized_client"), e.Status == http.StatusUnauthorized:
		return "The credentials have expired, were revoked or are meant for something else. Supply new ones."
	case e.HasReason("accessNotConfigured", "SERVICE_DISABLED"):
		return "Enable the API in that project, or name another project for the work or for the quota."
	case e.HasReason("quotaExceeded"):
		return "Free some resources, or ask for more quota."
	case e.Status == http.StatusForbidden:
		return "Grant that identity the permission, or sign in as one that has it."
	case e.Status == http.StatusNotFound:
		return "Check the name, the project, and the zone or region."
	case strings.Contains(e.Message, "Unknown zone"), strings.Contains(e.Message, "Unknown region"):
		return "A zone looks like us-central1-a and a region like us-central1."
	default:
		return ""
	}
}
