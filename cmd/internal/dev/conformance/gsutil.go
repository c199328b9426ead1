package conformance

import (
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/gcops/gcops/ops/opstest"
)

// gsutil is the program that a case reaches under that name. The real one lies beside gcloud.
func (p Program) gsutil() string {
	if p.Real {
		return filepath.Join(filepath.Dir(p.Path), "gsutil")
	}
	return p.Path
}

// ServeGsutil gives the real gsutil a way to the fake. It speaks only HTTPS, and takes its settings from a file in home.
func ServeGsutil(fake *opstest.Server, home string) (stop func(), err error) {
	secure := httptest.NewTLSServer(fake)
	host, port, _ := net.SplitHostPort(secure.Listener.Addr().String())
	authority := filepath.Join(home, ".gsutil-ca.pem")
	settings := fmt.Sprintf(`[Credentials]
gs_json_host = %s
gs_json_port = %s
gs_oauth2_refresh_token = %s
[OAuth2]
provider_token_uri = %s/token
[Boto]
ca_certificates_file = %s
[GSUtil]
software_update_check_period = 0
`, host, port, opstest.RefreshToken, secure.URL, authority)
	return secure.Close, errors.Join(
		os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw}), 0o600),
		os.WriteFile(filepath.Join(home, ".boto"), []byte(settings), 0o600),
	)
}
