package opstest

import (
	"context"
	"encoding/binary"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"github.com/coder/websocket"
)

const relayPath = "/relay/"

// RelayURL is the value for --iap-tunnel-url-override. The relay reaches an instance at its internal address, which
// must be on loopback. Faults name its methods relay.connect and relay.reconnect, and a Cut strikes in mid-stream.
func (s *Server) RelayURL() string { return "ws" + strings.TrimPrefix(s.URL, "http") + relayPath }

// The tags of the relay's frames, and the codes with which it closes.
const (
	tagConnected, tagReconnected, tagData, tagAck = 1, 2, 4, 7

	unknownSession, backendUnreachable, notAuthorized, lookupFailed websocket.StatusCode = 4001, 4003, 4033, 4047

	largestFrame = 16384
	cutAfter     = 100_000 // bytes, in either direction
)

// tunnel is a connection to an instance, which outlives the sockets that carry it.
type tunnel struct {
	backend net.Conn
	output  chan []byte

	turn     sync.Mutex // held by the socket that carries it
	sent     []byte
	received uint64
}

func (s *Server) serveRelay(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	entry := Request{Method: "relay." + strings.TrimPrefix(r.URL.Path, relayPath), HTTPMethod: r.Method, URL: r.URL.RequestURI(), Header: r.Header}
	entry.Principal = s.principalOf(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	fault := s.faults.next(entry)
	s.log = append(s.log, entry)
	s.mutex.Unlock()
	if fault.Status != 0 {
		w.WriteHeader(fault.Status)
		return
	}
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{"relay.tunnel.cloudproxy.app"}, InsecureSkipVerify: true})
	if err != nil {
		return
	}
	defer func() { _ = socket.CloseNow() }()
	if entry.Principal == "" || socket.Subprotocol() == "" || r.Header.Get("Origin") != "bot:iap-tunneler" {
		_ = socket.Close(notAuthorized, "not authorized")
		return
	}
	query := r.URL.Query()
	id, refusal := s.findTunnel(query)
	if refusal != nil {
		_ = socket.Close(refusal.Code, refusal.Reason)
		return
	}
	s.mutex.Lock()
	t := s.tunnels[id]
	s.mutex.Unlock()
	t.turn.Lock()
	defer t.turn.Unlock()
	greeting := withLength(tagConnected, []byte(strconv.Itoa(id)))
	if query.Has("sid") {
		greeting = withCount(tagReconnected, t.received)
	}
	acknowledged, _ := strconv.Atoi(query.Get("ack"))
	_ = socket.Write(r.Context(), websocket.MessageBinary, greeting)
	t.carry(r.Context(), socket, min(acknowledged, len(t.sent)), fault.Mishap == Cut)
}

// findTunnel opens a tunnel, unless the query names one that is open.
func (s *Server) findTunnel(query url.Values) (int, *websocket.CloseError) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if query.Has("sid") {
		id, err := strconv.Atoi(query.Get("sid"))
		if err != nil || id < 0 || id >= len(s.tunnels) {
			return 0, &websocket.CloseError{Code: unknownSession, Reason: "unknown sid"}
		}
		return id, nil
	}
	instance, _ := s.get("projects/" + query.Get("project") + "/zones/" + query.Get("zone") + "/instances/" + query.Get("instance"))
	nic, err := memberNamed(instance, "networkInterfaces", "name", query.Get("interface"))
	if err != nil {
		return 0, &websocket.CloseError{Code: lookupFailed, Reason: "Failed to lookup instance"}
	}
	unreachable := &websocket.CloseError{Code: backendUnreachable, Reason: "failed to connect to backend"}
	if address, _ := netip.ParseAddr(text(nic, "networkIP")); !address.IsLoopback() {
		return 0, unreachable
	}
	backend, err := net.Dial("tcp", net.JoinHostPort(text(nic, "networkIP"), query.Get("port")))
	if err != nil {
		return 0, unreachable
	}
	t := &tunnel{backend: backend, output: make(chan []byte)}
	go t.readBackend()
	s.tunnels = append(s.tunnels, t)
	return len(s.tunnels) - 1, nil
}

func (t *tunnel) readBackend() {
	defer close(t.output)
	for {
		data := make([]byte, largestFrame)
		n, err := t.backend.Read(data)
		if err != nil {
			return
		}
		t.output <- data[:n]
	}
}

// carry serves one socket, from the first byte that the client lacks.
func (t *tunnel) carry(ctx context.Context, socket *websocket.Conn, next int, cut bool) {
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		t.forward(ctx, socket, cut)
	}()
	defer func() { <-ended }()
	for start := next; ; {
		for next < len(t.sent) {
			data := t.sent[next:min(next+largestFrame, len(t.sent))]
			if next += len(data); cut && next-start > cutAfter {
				_ = socket.CloseNow()
			}
			_ = socket.Write(ctx, websocket.MessageBinary, withLength(tagData, data))
		}
		select {
		case <-ended:
			return
		case data, open := <-t.output:
			if !open {
				_ = socket.Close(websocket.StatusNormalClosure, "")
				return
			}
			t.sent = append(t.sent, data...)
		}
	}
}

// forward passes the client's data to the instance.
func (t *tunnel) forward(ctx context.Context, socket *websocket.Conn, cut bool) {
	defer func() { _ = socket.CloseNow() }()
	for start := t.received; !cut || t.received-start < cutAfter; {
		_, frame, err := socket.Read(ctx)
		if websocket.CloseStatus(err) != -1 {
			_ = t.backend.Close()
		}
		if err != nil || len(frame) < 6 || len(frame) > 6+largestFrame {
			return
		}
		if binary.BigEndian.Uint16(frame) == tagData && int(binary.BigEndian.Uint32(frame[2:])) == len(frame)-6 {
			_, _ = t.backend.Write(frame[6:])
			t.received += uint64(len(frame) - 6)
			_ = socket.Write(ctx, websocket.MessageBinary, withCount(tagAck, t.received))
		}
	}
}

func withLength(tag byte, data []byte) []byte {
	return append(binary.BigEndian.AppendUint32([]byte{0, tag}, uint32(len(data))), data...)
}

func withCount(tag byte, count uint64) []byte {
	return binary.BigEndian.AppendUint64([]byte{0, tag}, count)
}
