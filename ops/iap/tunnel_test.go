package iap_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"testing"

	"github.com/gcops/gcops/ops"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/iap"
	"github.com/gcops/gcops/ops/opstest"
	"github.com/gcops/gcops/ops/resource"
)

// echoRelay leads to an instance that sends back whatever it gets.
func echoRelay(t *testing.T) (*opstest.Server, iap.Relay) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		if connection, err := listener.Accept(); err == nil {
			_, _ = io.Copy(connection, connection)
			_ = connection.Close()
		}
	}()
	fake := opstest.NewWith(t, opstest.Options{TLS: true}) // it offers HTTP/2, which cannot carry the socket
	instance := resource.Ref{Project: "demo", Location: resource.Zone("us-central1-a"), Collection: "instances", Name: "echo"}
	fake.Put(instance.String(), opstest.Object{"networkInterfaces": []any{opstest.Object{"name": "nic0", "networkIP": "127.0.0.1"}}})
	env, err := fake.SignedInEnv(t.TempDir(), false)
	if err != nil {
		t.Fatal(err)
	}
	session, err := ops.Open(ops.Options{Env: host.Env{Vars: env}})
	if err != nil {
		t.Fatal(err)
	}
	return fake, iap.Relay{API: session.API, URL: fake.RelayURL(), Instance: instance, Port: listener.Addr().(*net.TCPAddr).Port}
}

func TestABrokenSocketLosesNoByte(t *testing.T) {
	fake, relay := echoRelay(t)
	fake.Inject(opstest.Fault{Method: "relay", Status: 503, Times: 1})
	fake.Inject(opstest.Fault{Method: "relay", Mishap: opstest.Cut})
	tunnel, err := relay.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer tunnel.Close()
	sent, echoed := make([]byte, 1<<20), make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(sent)
	go func() { _, _ = io.Copy(tunnel, io.LimitReader(bytes.NewReader(sent), 1<<20)) }()
	if _, err := io.ReadFull(tunnel, echoed); err != nil || !bytes.Equal(sent, echoed) {
		t.Fatalf("the echo differs; error: %v", err)
	}
	if resumed := len(fake.Requests("relay.reconnect")); resumed < 5 {
		t.Errorf("only %d sockets broke", resumed)
	}
}

func TestRefusalsAreNamed(t *testing.T) {
	fake, relay := echoRelay(t)
	fake.Put(relay.Instance.String(), opstest.Object{"networkInterfaces": []any{opstest.Object{"name": "nic0"}}})
	if _, err := relay.Open(t.Context()); !errors.Is(err, iap.ErrNoAnswer) {
		t.Errorf("with no listener: %v", err)
	}
	relay.Instance.Name = "missing"
	if _, err := relay.Open(t.Context()); !errors.Is(err, iap.ErrNoInstance) {
		t.Errorf("with no instance: %v", err)
	}
}
