package rest

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
)

// Media streams a request's bodies, which may be far larger than memory. Either function may be nil.
type Media struct {
	// Send is called before each attempt. It may add headers, and returns the body from its start.
	Send func(http.Header) (body io.Reader, length int64)
	// Receive takes a 2xx answer, or the 308 of an unfinished upload. Where it fails because the body broke off,
	// the request is tried again. Any other error is its own, and ends the request.
	Receive func(*http.Response) error

	refusal error
}

// Stream is Do for a request with streamed bodies. Without a Receive it returns the JSON answer.
func (c *Client) Stream(ctx context.Context, request Request, media Media) (resource.Resource, error) {
	request.media = &media
	answer, err := c.Do(ctx, request)
	return answer, cmp.Or(err, media.refusal)
}

// exchangeMedia makes one attempt.
func (c *Client) exchangeMedia(ctx context.Context, prepared call, grant Grant) (resource.Resource, *Error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	policy := c.Policy.filled()
	watchdog := time.AfterFunc(policy.Stall+prepared.Blocks, func() { cancel(errStalled) })
	defer watchdog.Stop()

	failure := &Error{Call: prepared.String(), Principal: grant.Principal}
	fail := func(err error) (resource.Resource, *Error) {
		if err != nil {
			failure.Err = cmp.Or(context.Cause(ctx), err)
		}
		failure.Uncertain = prepared.Effect != Reads && failure.class() == mayHaveActed
		return "", failure
	}
	request, err := http.NewRequestWithContext(ctx, prepared.Method, prepared.url, nil)
	if err != nil {
		return fail(fmt.Errorf("%w: the URL is malformed", errUnsendable))
	}
	request.Header = prepared.headers(grant)
	if send := prepared.media.Send; send != nil {
		if body, length := send(request.Header); length > 0 {
			request.Body, request.ContentLength = outgoing(body, length, func() { watchdog.Reset(policy.Stall) }, cancel), length
		}
	}
	response, err := c.Transport.RoundTrip(request)
	if err != nil {
		return fail(err)
	}
	defer response.Body.Close()
	if c.Trace {
		c.Progress.Report(progress.Exchanged, prepared.Method+" "+prepared.loggedURL()+": "+response.Status, "[streamed]")
	}
	body := &incoming{ReadCloser: response.Body, watchdog: watchdog, patience: policy.Stall}
	succeeded := response.StatusCode/100 == 2
	if receive := prepared.media.Receive; receive != nil && (succeeded || response.StatusCode == http.StatusPermanentRedirect) {
		response.Body = body
		if err = receive(response); err != nil && body.broken != nil {
			return fail(body.broken)
		}
		prepared.media.refusal = err
		return "", nil
	}
	text, err := readBody(body, response.Header, policy.MaxAnswer)
	if err == nil && succeeded {
		if err = prepared.check(response, text); err == nil {
			return resource.Resource(text), nil
		}
	}
	failure.read(response, prepared.redact(text, grant))
	return fail(err)
}

// outgoing calls alive at each read, and giveUp if the body cannot be read to its length, which no repeat would mend.
func outgoing(body io.Reader, length int64, alive func(), giveUp func(error)) io.ReadCloser {
	const small = 64 << 10
	left := length
	checked := readerFunc(func(p []byte) (int, error) {
		alive()
		n, err := body.Read(p)
		if left -= int64(n); err != nil && left > 0 {
			giveUp(fmt.Errorf("%w: its content ended early, as a file does that is being written: %w", errUnsendable, err))
		}
		return n, err
	})
	if length > small {
		return io.NopCloser(checked)
	}
	content := make([]byte, length) // net/http sends what is in memory in one piece with the header
	n, _ := io.ReadFull(checked, content)
	return io.NopCloser(bytes.NewReader(content[:n]))
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// incoming runs the watchdog only during a read, since a pager may rightly keep its reader waiting for an hour.
type incoming struct {
	io.ReadCloser
	watchdog *time.Timer
	patience time.Duration
	broken   error
}

func (in *incoming) Read(p []byte) (int, error) {
	in.watchdog.Reset(in.patience)
	defer in.watchdog.Stop()
	n, err := in.ReadCloser.Read(p)
	if err != nil && err != io.EOF { //nolint:errorlint // a reader returns io.EOF itself
		in.broken = err
	}
	return n, err
}
