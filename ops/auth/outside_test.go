package auth_test

import (
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gcops/gcops/ops"
	"github.com/gcops/gcops/ops/auth"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/opstest"
	"github.com/gcops/gcops/ops/rest"
)

func (m *machine) listZones(session *ops.Session) error {
	_, err := session.API.Do(m.Context(), rest.Request{Endpoint: m.fake.URL + "/compute/v1/projects/demo/zones"})
	return err
}

func (m *machine) serve(handler http.HandlerFunc) (address string) {
	server := httptest.NewServer(handler)
	m.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

func TestTheQuotaProjectGoesOnlyToTheAPI(t *testing.T) {
	m := newMachine(t)
	m.set("GOOGLE_CREDENTIALS", m.fake.FederationKey(m.write("subject", opstest.SubjectToken)))
	m.flags = config.Values{config.QuotaProject: "payer", config.Impersonate: opstest.Admin}
	m.check(m.listZones(m.open()))
	for _, request := range m.fake.Requests() {
		if (request.Header.Get("X-Goog-User-Project") == "payer") != (request.Method == "zones.list") {
			t.Errorf("%s has the headers %v", request.Method, request.Header)
		}
	}
}

func TestAMetadataServerThatStartsLate(t *testing.T) {
	m := newMachine(t)
	m.fake.ServeMetadata()
	// Another address than the one on which parallel tests pick their ports.
	listener, err := net.Listen("tcp", "127.0.0.7:0")
	if err != nil {
		t.Skip(err)
	}
	address := listener.Addr().String()
	m.check(listener.Close())
	m.set("GCE_METADATA_HOST", address)
	server := &http.Server{Addr: address, Handler: m.fake}
	defer server.Close()
	time.AfterFunc(3*time.Second, func() { _ = server.ListenAndServe() })
	session, err := ops.Open(ops.Options{Env: m.env})
	m.check(err)
	m.check(m.listZones(session))
}

func TestWhatTheMetadataServerSays(t *testing.T) {
	m := newMachine(t)
	m.fake.ServeMetadata()
	m.fake.Inject(opstest.Fault{Method: "metadata", Status: http.StatusForbidden, Body: "Unable to generate access token; the binding is missing"})
	m.wantFailure("403", "the binding is missing")

	var calls atomic.Int64
	m.set("GCE_METADATA_HOST", m.serve(func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	if m.wantFailure("found no credentials", "503"); calls.Load() != 1 {
		t.Errorf("a stranger was asked %d times", calls.Load())
	}
}

func TestTheMachinesAccountMayHaveAnyAddress(t *testing.T) {
	m := newMachine(t)
	const account = "demo.svc.id.goog"
	token := m.fake.Token(account)
	// Like some emulators, it answers for its one account under any name.
	m.set("GCE_METADATA_HOST", m.serve(func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("Metadata-Flavor", "Google"); strings.HasSuffix(r.URL.Path, "/email") {
			_, _ = io.WriteString(w, account)
		} else {
			_, _ = io.WriteString(w, `{"access_token":"`+token+`","expires_in":3600}`)
		}
	}))
	m.set("CLOUDSDK_CORE_ACCOUNT", account)
	m.wantAccount(account)
	m.set("CLOUDSDK_CORE_ACCOUNT", opstest.Admin)
	m.wantFailure("cannot sign in as "+opstest.Admin, "has only "+account)
}

func TestGcloudDropsAnAccountsColons(t *testing.T) {
	m := newMachine(t)
	const account = "ci@example.com:demo.iam.gserviceaccount.com"
	m.write("gcloud/legacy_credentials/"+strings.ReplaceAll(account, ":", "")+"/adc.json", m.fake.Key(account))
	m.write("gcloud/configurations/config_default", "[core]\raccount = "+account+"\r") // and its file has CR line ends
	m.wantAccount(account)
	if got := auth.Accounts(m.open().Config); !slices.Equal(got, []string{account}) {
		t.Errorf("the accounts are %q", got)
	}
}

func TestATokenHostBeatsTheKeys(t *testing.T) {
	m := newMachine(t)
	for key, account := range map[string]string{m.fake.Key(opstest.Tester): opstest.Tester, m.fake.UserKey(): opstest.User} {
		m.set("GOOGLE_CREDENTIALS", strings.Replace(key, `/token"`, `/elsewhere"`, 1))
		m.wantAccount(account)
	}
}

func TestAKeyOfAnotherUniverseIsRefused(t *testing.T) {
	m := newMachine(t)
	m.set("GOOGLE_CREDENTIALS", `{"universe_domain":"googleapis.com",`+m.fake.Key(opstest.Tester)[1:])
	m.wantAccount(opstest.Tester)
	m.set("GOOGLE_CREDENTIALS", `{"universe_domain":"example.com",`+m.fake.Key(opstest.Tester)[1:])
	m.wantFailure("universe_domain")
}

func TestAPathInTheQuotesOfCmdExe(t *testing.T) {
	m := newMachine(t)
	m.set("GOOGLE_APPLICATION_CREDENTIALS", `"`+m.env.Path(m.write("my key.json", m.fake.Key(opstest.Tester)))+`"`)
	m.wantAccount(opstest.Tester)
}

func TestARotatedTokenFileIsReadAgain(t *testing.T) {
	m := newMachine(t)
	m.set("CLOUDSDK_AUTH_ACCESS_TOKEN_FILE", m.write("token", "ya29.expired"))
	session := m.open()
	if err := m.listZones(session); !rest.IsStatus(err, http.StatusUnauthorized) {
		t.Fatal(err)
	}
	m.write("token", m.fake.Token(opstest.Tester))
	m.check(m.listZones(session))
}

func TestGcloudsProxySettings(t *testing.T) {
	m := newMachine(t)
	m.set("GOOGLE_CREDENTIALS", m.fake.Key(opstest.Tester))
	var carried atomic.Int64
	address, port, _ := net.SplitHostPort(m.serve(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Proxy-Authorization") != "Basic bWU6cEBzcw==" { // me:p@ss
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		carried.Add(1)
		r.URL.Scheme, r.URL.Host = "", ""
		m.fake.ServeHTTP(w, r)
	}))
	m.write("gcloud/configurations/config_default", "[proxy]\ntype = http\naddress = "+address+"\nusername = me\npassword = p@ss\n")
	m.wantFailure("set all of proxy/type, proxy/address and proxy/port")
	m.store(config.ProxyPort, port)
	if m.check(m.listZones(m.open())); carried.Load() != 2 {
		t.Errorf("the proxy carried %d requests", carried.Load())
	}
}

func TestCertificateSettings(t *testing.T) {
	m := newMachine(t)
	server := httptest.NewTLSServer(m.fake)
	defer server.Close()
	m.write("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	m.set("GOOGLE_CREDENTIALS", m.fake.Key(opstest.Tester))
	m.set("CLOUDSDK_AUTH_TOKEN_HOST", server.URL+"/token")
	m.set("SSL_CERT_FILE", "missing.pem")
	m.wantFailure("unknown authority")
	m.set("REQUESTS_CA_BUNDLE", "ca.pem")
	m.wantAccount(opstest.Tester)
	m.set("REQUESTS_CA_BUNDLE", "")
	m.write("gcloud/configurations/config_default", "[core]\ncustom_ca_certs_file = ca.pem\n")
	m.wantAccount(opstest.Tester)
}
