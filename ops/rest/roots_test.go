package rest

import (
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/gcops/gcops/ops/host"
)

func TestSSLCertFileAddsToTheMachinesRoots(t *testing.T) {
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	file := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	want, err := machineRoots()
	if err != nil {
		t.Fatal(err)
	}
	want.AddCert(server.Certificate())
	if got, err := NetworkOf(host.Env{Vars: []string{"SSL_CERT_FILE=" + file}}).roots(); err != nil || !got.Equal(want) {
		t.Errorf("the roots are not the machine's and the file's: %v", err)
	}
}
