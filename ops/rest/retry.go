package rest

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/gcops/gcops/ops/host"
)

// Policy says how patient a Client is. A zero field takes its default.
type Policy struct {
	FirstPause  time.Duration // before the first repeat; each later pause doubles
	Persistence time.Duration // how long one request is retried
	Unreachable time.Duration // the same, while no connection can be made or the resource is not ready
	Stall       time.Duration // how long a connection may stay silent, or only drip
	MaxAnswer   host.Limit    // the size of one answer, unpacked
}

func (p Policy) filled() Policy {
	return Policy{
		FirstPause:  cmp.Or(p.FirstPause, 100*time.Millisecond),
		Persistence: cmp.Or(p.Persistence, 10*time.Minute), // rate quotas refill every minute
		Unreachable: cmp.Or(p.Unreachable, 20*time.Second),
		Stall:       cmp.Or(p.Stall, time.Minute),
		MaxAnswer:   cmp.Or(p.MaxAnswer, 512*host.MiB), // a full page is 500 instances with up to 512 KB of metadata each
	}
}

// Patience is how long something that keeps failing in a passing way is tried.
func (p Policy) Patience() time.Duration { return p.filled().Persistence }

// Pacer spaces out repeats and polls: jittered pauses that double up to a ceiling.
type Pacer struct{ pauses backoff.ExponentialBackOff }

// Pacer starts a series of pauses, none longer than ceiling.
func (p Policy) Pacer(ceiling time.Duration) *Pacer {
	const jitter = 0.5
	longest := time.Duration(float64(ceiling) / (1 + jitter))
	return &Pacer{backoff.ExponentialBackOff{
		InitialInterval: min(p.filled().FirstPause, longest), MaxInterval: longest, Multiplier: 2, RandomizationFactor: jitter,
	}}
}

// Pause sleeps for the next interval.
func (p *Pacer) Pause(ctx context.Context) error { return Sleep(ctx, p.pauses.NextBackOff()) }

// Sleep waits, or returns why the context ended.
func Sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// retries follows the failures of one request.
type retries struct {
	Policy
	pacer       *Pacer
	start       time.Time
	lastHopeful time.Time
}

func (p Policy) retries() *retries {
	now := time.Now()
	return &retries{p.filled(), p.Pacer(15 * time.Second), now, now}
}

// after says whether to try again, and when.
func (r *retries) after(failure *Error, effect Effect) (time.Duration, bool) {
	class := failure.class()
	if class == permanent || class == mayHaveActed && effect == ChangesOnce {
		return 0, false
	}
	if class != unreachable && class != notReady {
		r.lastHopeful = time.Now()
	}
	pause := max(r.pacer.pauses.NextBackOff(), failure.retryAfter)
	return pause, time.Since(r.start)+pause <= r.Persistence && time.Since(r.lastHopeful) <= r.Unreachable
}

// class is what a failure says about trying again.
type class int

const (
	permanent    class = iota
	unreachable        // nothing was sent
	turnedAway         // the server did not act, and may next time
	notReady           // the same, but the resource may stay so, as a stopped VM does
	mayHaveActed       // the server failed or its answer was lost
)

var errUnsendable = errors.New("the request cannot be sent")

func (e *Error) class() class {
	if e.Err != nil {
		return classOfTransport(e.Err)
	}
	switch e.Status {
	case http.StatusRequestTimeout, http.StatusInternalServerError, http.StatusBadGateway,
		http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return mayHaveActed
	case http.StatusTooManyRequests:
		return turnedAway
	case http.StatusForbidden:
		if e.HasReason("rateLimitExceeded", "userRateLimitExceeded", "RATE_LIMIT_EXCEEDED", "CONCURRENT_OPERATIONS_QUOTA_EXCEEDED") ||
			strings.Contains(e.Message, "per minute") {
			return turnedAway
		}
	}
	switch {
	case e.HasReason("operationInProgress"), e.HasReason("resourceNotReady") && strings.Contains(e.Message, "networks/"),
		strings.Contains(e.Message, "There is a peering operation in progress"), strings.Contains(e.Message, "There is a route operation in progress"):
		return turnedAway
	case e.HasReason("resourceNotReady"):
		return notReady
	default:
		return permanent
	}
}

func classOfTransport(err error) class {
	var (
		network     *net.OpError
		certificate *tls.CertificateVerificationError
		notTLS      tls.RecordHeaderError
	)
	switch {
	case errors.Is(err, errUnsendable), errors.Is(err, ErrNotTheAPI), errors.Is(err, host.ErrTooLarge),
		errors.As(err, &certificate), errors.As(err, &notTLS), strings.HasPrefix(err.Error(), "net/http: invalid header"):
		return permanent
	case errors.As(err, &network) && (network.Op == "dial" || network.Op == "proxyconnect"),
		errors.Is(err, errProxyRefused), strings.Contains(err.Error(), "TLS handshake timeout"):
		return unreachable
	default:
		return mayHaveActed
	}
}
