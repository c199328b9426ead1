package rest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
)

// Google compresses only for agents that have "gzip" in their name.
const userAgent = "gcops (gzip)"

// ErrNotTheAPI is an answer that reports success, or comes from the right address, but cannot be the API's.
var ErrNotTheAPI = errors.New("the answer is not the API's")

var (
	errStalled = errors.New("the connection stalled")
	errCutOff  = errors.New("the answer was cut off")
	errNotJSON = fmt.Errorf("%w: it is not JSON", ErrNotTheAPI)
)

// exchange makes one attempt.
func (c *Client) exchange(ctx context.Context, prepared call, grant Grant) (resource.Resource, *Error) {
	if prepared.media != nil {
		return c.exchangeMedia(ctx, prepared, grant)
	}
	response, body, err := c.roundTrip(ctx, prepared, grant) //nolint:bodyclose // roundTrip has read and closed it
	if c.Trace && response != nil {
		c.Progress.Report(progress.Exchanged, prepared.Method+" "+prepared.loggedURL()+": "+response.Status, prepared.transcript(body, grant))
	}
	if err == nil && response.StatusCode/100 == 2 {
		if err = prepared.check(response, body); err == nil {
			return resource.Resource(body), nil
		}
	}
	failure := &Error{Call: prepared.String(), Principal: grant.Principal, Err: err}
	if response != nil {
		failure.read(response, prepared.redact(body, grant))
	}
	failure.Uncertain = prepared.Effect != Reads && failure.class() == mayHaveActed
	return "", failure
}

// check looks at an answer whose status is a success. Many methods rightly answer {}, and some deletions nothing.
func (c call) check(response *http.Response, body string) error {
	switch valid := gjson.Valid(body); {
	case c.Opaque, c.Method == http.MethodDelete && body == "":
		return nil
	case response.StatusCode == http.StatusNoContent:
		return fmt.Errorf("%w: it is empty", ErrNotTheAPI)
	case !valid && (body == "" || body[0] == '{'):
		return errCutOff
	case !valid, gjson.Parse(body).Type != gjson.JSON:
		return errNotJSON
	case isBareError(body):
		return fmt.Errorf("%w: it reports an error with status %d", ErrNotTheAPI, response.StatusCode)
	default:
		return nil
	}
}

// isBareError tells an error from an operation or resource that has a field of that name.
func isBareError(body string) bool {
	const longest = 64 << 10 // which spares a page of a list a second pass
	if len(body) > longest {
		return false
	}
	has := func(field string) bool { return gjson.Get(body, field).Type != gjson.Null }
	return has("error") && !slices.ContainsFunc([]string{"name", "kind", "id", "selfLink", "done", "metadata"}, has)
}

func (c *Client) roundTrip(ctx context.Context, prepared call, grant Grant) (*http.Response, string, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	policy := c.Policy.filled()
	watchdog := time.AfterFunc(policy.Stall+prepared.Blocks, func() { cancel(errStalled) })
	defer watchdog.Stop()

	request, err := http.NewRequestWithContext(ctx, prepared.Method, prepared.url, bytes.NewReader(prepared.body))
	if err != nil {
		return nil, "", fmt.Errorf("%w: the URL is malformed", errUnsendable)
	}
	request.Header = prepared.headers(grant)
	response, err := c.Transport.RoundTrip(request)
	if err != nil {
		return nil, "", cmp.Or(context.Cause(ctx), err)
	}
	defer response.Body.Close()
	body, err := readBody(watch(response.Body, watchdog, policy.Stall), response.Header, policy.MaxAnswer)
	if err != nil {
		return response, "", cmp.Or(context.Cause(ctx), err)
	}
	return response, body, nil
}

func (c call) headers(grant Grant) http.Header {
	header := http.Header{"User-Agent": {userAgent}, "Accept-Encoding": {"gzip"}}
	if len(c.body) > 0 {
		header.Set("Content-Type", "application/json")
	}
	if grant.Token != "" {
		header.Set("Authorization", "Bearer "+grant.Token)
	}
	if grant.QuotaProject != "" {
		header.Set("X-Goog-User-Project", grant.QuotaProject)
	}
	maps.Copy(header, c.Header)
	return header
}

// unpackers are reused because making one costs more than reading a small answer.
var unpackers = sync.Pool{New: func() any { return new(gzip.Reader) }}

func readBody(body io.Reader, header http.Header, limit host.Limit) (string, error) {
	if header.Get("Content-Encoding") != "gzip" {
		return limit.ReadAll(body)
	}
	unpacker := unpackers.Get().(*gzip.Reader)
	defer unpackers.Put(unpacker)
	if err := unpacker.Reset(body); errors.Is(err, io.EOF) {
		return "", nil // an empty answer may be marked as packed too
	} else if err != nil {
		return "", err
	}
	return limit.ReadAll(unpacker)
}
