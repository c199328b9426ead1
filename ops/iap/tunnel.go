package iap

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"
)

// Tunnel is a stream to an instance. When its socket breaks, it goes on in a new one and loses no byte.
// That is Read's work, so one goroutine must keep reading while another writes.
type Tunnel struct {
	relay Relay
	id    string
	ctx   context.Context
	end   context.CancelCauseFunc

	socket   atomic.Pointer[websocket.Conn]
	closing  atomic.Bool
	received atomic.Uint64
	owed     chan struct{} // the relay is owed a receipt
	unread   []byte

	sending sync.Mutex // keeps payloads in order

	ledger      sync.Mutex
	unconfirmed []byte // what has been sent, from the first byte for which there is no receipt
	confirmed   uint64
}

func newTunnel(ctx context.Context, relay Relay, socket *websocket.Conn, id string) *Tunnel {
	t := &Tunnel{relay: relay, id: id, owed: make(chan struct{}, 1)}
	t.ctx, t.end = context.WithCancelCause(ctx)
	t.socket.Store(socket)
	go t.sendReceipts()
	return t
}

// sendReceipts runs apart from Read, which must go on while the socket takes no more.
func (t *Tunnel) sendReceipts() {
	for {
		select {
		case <-t.owed:
			_ = t.socket.Load().Write(t.ctx, websocket.MessageBinary, receiptFrame(t.received.Load()))
		case <-t.ctx.Done():
			return
		}
	}
}

func (t *Tunnel) Write(data []byte) (int, error) {
	t.sending.Lock()
	defer t.sending.Unlock()
	if err := context.Cause(t.ctx); err != nil {
		return 0, err
	}
	t.ledger.Lock()
	t.unconfirmed = append(t.unconfirmed, data...)
	t.ledger.Unlock()
	t.send(data)
	return len(data), nil
}

// send leaves a broken socket to Read, which sends again whatever the relay lacks.
func (t *Tunnel) send(data []byte) {
	for part := range slices.Chunk(data, largestPayload) {
		_ = t.socket.Load().Write(t.ctx, websocket.MessageBinary, payloadFrame(part))
	}
}

func (t *Tunnel) Read(buffer []byte) (int, error) {
	for len(t.unread) == 0 {
		if err := t.receive(); err != nil {
			t.end(err)
			return 0, context.Cause(t.ctx)
		}
	}
	n := copy(buffer, t.unread)
	t.unread = t.unread[n:]
	return n, nil
}

func (t *Tunnel) receive() error {
	next, err := readFrame(t.ctx, t.socket.Load())
	switch {
	case err != nil:
		return t.recover(err)
	case next.tag == receipt:
		_, err = t.confirm(next.count)
	case next.tag == payload:
		t.unread = next.data
		t.received.Add(uint64(len(next.data)))
		select {
		case t.owed <- struct{}{}:
		default:
		}
	}
	return err
}

// confirm forgets what the relay has received, and returns the rest.
func (t *Tunnel) confirm(count uint64) ([]byte, error) {
	t.ledger.Lock()
	defer t.ledger.Unlock()
	if count < t.confirmed || count-t.confirmed > uint64(len(t.unconfirmed)) {
		return nil, errMalformed
	}
	t.unconfirmed, t.confirmed = t.unconfirmed[count-t.confirmed:], count
	return t.unconfirmed, nil
}

// recover goes on in a new socket, unless the old one's end is the tunnel's.
func (t *Tunnel) recover(cause error) error {
	const noCode = -1
	_ = t.socket.Load().CloseNow()
	switch code := websocket.CloseStatus(cause); {
	case t.closing.Load(), code == websocket.StatusNormalClosure, code == backendReadFailed, code == backendWriteFailed:
		return io.EOF
	case errors.Is(cause, errMalformed), code != noCode && code != signInAgain && code != websocket.StatusGoingAway:
		return fmt.Errorf("the tunnel broke: %w", cause)
	}
	t.sending.Lock()
	socket, greeting, err := t.relay.connect(t.ctx, "reconnect", reconnected, url.Values{"sid": {t.id}, "ack": {strconv.FormatUint(t.received.Load(), 10)}})
	var lacking []byte
	if err == nil {
		t.socket.Store(socket)
		lacking, err = t.confirm(greeting.count)
	}
	if err != nil {
		t.sending.Unlock()
		return fmt.Errorf("the tunnel broke, and could not be resumed: %w", err)
	}
	go func() {
		defer t.sending.Unlock()
		t.send(lacking)
	}()
	return nil
}

// Close tells the relay that the stream has ended.
func (t *Tunnel) Close() error {
	t.closing.Store(true)
	_ = t.socket.Load().Close(websocket.StatusNormalClosure, "")
	t.end(net.ErrClosed)
	return nil
}

// Carry joins the tunnel to a local stream, and closes it when either side ends.
func (t *Tunnel) Carry(in io.Reader, out io.Writer) error {
	defer t.Close()
	go func() {
		_, _ = io.Copy(t, in)
		_ = t.Close()
	}()
	_, err := io.Copy(out, t)
	if errors.Is(err, net.ErrClosed) {
		return nil
	}
	return err
}

// Dial is Open for a caller that needs a net.Conn.
func (r Relay) Dial(ctx context.Context) (net.Conn, error) {
	tunnel, err := r.Open(ctx)
	if err != nil {
		return nil, err
	}
	near, far := net.Pipe()
	go func() {
		defer far.Close()
		_ = tunnel.Carry(far, far)
	}()
	return near, nil
}
