// Package iap reaches a port of an instance through Identity-Aware Proxy, which carries TCP in a WebSocket.
package iap

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

const (
	googleRelay = "wss://tunnel.cloudproxy.app"
	patience    = 30 * time.Second // for one connection, repeats included
)

// Relay is the way to one port of one instance.
type Relay struct {
	API      *rest.Client // lends its identity, proxy and trusted certificates
	URL      string       // Google's when empty
	Instance resource.Ref
	Port     int
}

// What the relay's refusals mean.
var (
	ErrNotAuthorized = errors.New("the account may not tunnel to this instance")
	ErrNoAnswer      = errors.New("nothing answers the tunnel on that port")
	ErrNoInstance    = errors.New("the relay does not find the instance")
)

// The codes with which the relay closes a socket.
const (
	backendUnreachable websocket.StatusCode = 4003
	signInAgain        websocket.StatusCode = 4004
	backendWriteFailed websocket.StatusCode = 4009
	backendReadFailed  websocket.StatusCode = 4010
	notAuthorized      websocket.StatusCode = 4033
	lookupFailed       websocket.StatusCode = 4047
)

// Open returns a tunnel once the instance has accepted it. It lasts until Close, or the end of ctx.
func (r Relay) Open(ctx context.Context) (*Tunnel, error) {
	socket, greeting, err := r.connect(ctx, "connect", connected, url.Values{
		"project": {r.Instance.Project}, "instance": {r.Instance.Name}, "interface": {"nic0"}, "port": {strconv.Itoa(r.Port)},
	})
	if err != nil {
		return nil, fmt.Errorf("opening a tunnel to port %d of %s: %w", r.Port, r.Instance.Name, err)
	}
	return newTunnel(ctx, r, socket, string(greeting.data)), nil
}

// connect opens a socket and reads the relay's greeting. It tries again after a passing fault.
func (r Relay) connect(ctx context.Context, method string, wanted tag, query url.Values) (*websocket.Conn, frame, error) {
	query.Set("zone", r.Instance.Location.Name)
	query.Set("newWebsocket", "True")
	address, err := url.Parse(cmp.Or(r.URL, googleRelay))
	if err != nil {
		return nil, frame{}, err
	}
	address.Path = cmp.Or(strings.TrimSuffix(address.Path, "/"), "/v4") + "/" + method
	address.RawQuery = query.Encode()

	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for pacer := r.API.Policy.Pacer(2 * time.Second); ; {
		grant, err := r.API.Authorizer.Grant(ctx, "")
		if err != nil {
			return nil, frame{}, err
		}
		socket, status, err := r.dial(ctx, address.String(), grant.Token)
		if err == nil {
			greeting, err := greet(ctx, socket, wanted)
			return socket, greeting, err
		}
		if passing := status == 0 || status == http.StatusTooManyRequests || status >= 500; !passing || pacer.Pause(ctx) != nil {
			return nil, frame{}, err
		}
	}
}

func (r Relay) dial(ctx context.Context, address, token string) (socket *websocket.Conn, status int, err error) {
	client := &http.Client{Transport: r.API.Transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	socket, response, err := websocket.Dial(ctx, address, &websocket.DialOptions{ //nolint:bodyclose // the socket owns the body
		HTTPClient: client, Subprotocols: []string{"relay.tunnel.cloudproxy.app"},
		HTTPHeader: http.Header{"Authorization": {"Bearer " + token}, "Origin": {"bot:iap-tunneler"}},
	})
	if response != nil {
		status = response.StatusCode
	}
	return socket, status, err
}

func greet(ctx context.Context, socket *websocket.Conn, wanted tag) (frame, error) {
	greeting, err := readFrame(ctx, socket)
	if err == nil && greeting.tag != wanted {
		err = errMalformed
	}
	if err != nil {
		_ = socket.CloseNow()
	}
	meanings := map[websocket.StatusCode]error{notAuthorized: ErrNotAuthorized, backendUnreachable: ErrNoAnswer, lookupFailed: ErrNoInstance}
	return greeting, cmp.Or(meanings[websocket.CloseStatus(err)], err)
}
