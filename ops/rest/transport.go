package rest

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync"
	"time"

	"golang.org/x/net/http/httpproxy"

	"github.com/gcops/gcops/ops/host"
)

const connectTimeout = 10 * time.Second

var errProxyRefused = errors.New("the proxy refused the connection")

// Network is what the environment says about reaching servers. Equal networks can share a transport.
type Network struct {
	Proxy     httpproxy.Config
	OnlyProxy string    // if set, the URL of the proxy for every request
	MoreRoots [3]string // files whose certificates are trusted beside the system's, if they can be read
	OnlyRoots string    // if set, the file whose certificates alone are trusted
}

// NetworkOf reads the proxy and certificate variables.
func NetworkOf(env host.Env) Network {
	var network Network
	_, network.Proxy.HTTPProxy = env.First("HTTP_PROXY", "http_proxy")
	_, network.Proxy.HTTPSProxy = env.First("HTTPS_PROXY", "https_proxy")
	_, network.Proxy.NoProxy = env.First("NO_PROXY", "no_proxy")
	for i, name := range []string{"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"} {
		if file := env.Get(name); file != "" {
			network.MoreRoots[i] = env.Path(file)
		}
	}
	return network
}

// Unusable is a transport that fails every request, for settings that are wrong but that a command may not need.
func Unusable(cause error) http.RoundTripper {
	return roundTripper(func(*http.Request) (*http.Response, error) { return nil, fmt.Errorf("%w: %w", errUnsendable, cause) })
}

// Transport makes and keeps connections.
func (n Network) Transport() http.RoundTripper {
	proxy, dialer := n.Proxy.ProxyFunc(), &net.Dialer{Timeout: connectTimeout}
	if n.OnlyProxy != "" {
		proxy = func(*url.URL) (*url.URL, error) { return url.Parse(n.OnlyProxy) }
	}
	pool := func() *http.Transport {
		return &http.Transport{
			Proxy:                  func(r *http.Request) (*url.URL, error) { return proxy(r.URL) },
			OnProxyConnectResponse: checkTunnel,
			DialContext:            dialer.DialContext,
			TLSHandshakeTimeout:    connectTimeout,
			HTTP2:                  &http.HTTP2Config{SendPingTimeout: 20 * time.Second}, // or a retry would reuse a dead connection
			MaxIdleConnsPerHost:    128,
			IdleConnTimeout:        90 * time.Second,
			DisableCompression:     true,
		}
	}
	t := &transport{plain: pool(), secure: pool()}

	// Reading the certificates takes longer than all the rest of a command, so it overlaps the first dial.
	roots := x509.NewCertPool()
	fillRoots := sync.OnceValue(func() error {
		found, err := n.roots()
		if err != nil {
			return fmt.Errorf("%w: %w", errUnsendable, err)
		}
		*roots = *found
		return nil
	})
	t.secure.ForceAttemptHTTP2, t.secure.TLSClientConfig = true, &tls.Config{RootCAs: roots}
	t.secure.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		go func() { _ = fillRoots() }()
		connection, err := dialer.DialContext(ctx, network, address)
		if err == nil && fillRoots() != nil {
			return nil, errors.Join(fillRoots(), connection.Close())
		}
		return connection, err
	}
	return t
}

type transport struct {
	plain, secure *http.Transport
	contacted     sync.Map // of hosts
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme == "http" {
		return t.plain.RoundTrip(request)
	}
	t.contacted.Store(request.URL.Host, true)
	if next, ok := request.Context().Value(upcoming{}).(string); ok {
		go t.connect(next)
	}
	return t.secure.RoundTrip(request)
}

// upcoming marks a sign-in's context with the URL that the token is for.
type upcoming struct{}

// connect opens a connection to a new host while the token for it is fetched. It sends nothing: its request
// is cancelled as the dial starts, and net/http finishes the dial and keeps the connection.
func (t *transport) connect(address string) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{ConnectStart: func(string, string) { cancel() }})
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, address, nil)
	if err != nil || request.URL.Scheme != "https" {
		return
	}
	if _, known := t.contacted.LoadOrStore(request.URL.Host, true); !known {
		request.URL.Path, request.URL.RawQuery = "/", ""
		if response, err := t.secure.RoundTrip(request); err == nil {
			response.Body.Close()
		}
	}
}

func checkTunnel(_ context.Context, _ *url.URL, _ *http.Request, response *http.Response) error {
	switch response.StatusCode / 100 {
	case 2:
		return nil
	case 4:
		return fmt.Errorf("%w: %w with %s; check HTTPS_PROXY", errUnsendable, errProxyRefused, response.Status)
	default:
		return fmt.Errorf("%w with %s", errProxyRefused, response.Status)
	}
}
