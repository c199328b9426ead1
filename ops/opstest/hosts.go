package opstest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"path"
	"time"
)

// Some addresses are fixed in the clients or come from a resource, so no override reaches them. A world that has the
// entry hosts/NAME: {serves: KIND} lets clients reach that host through the fake as their proxy. The tunnel ends here too.
var hostRoutes = map[string]func(*call) (method string, serve func(body string) reply){}

func (s *Server) hostKind(host string) string {
	entry, _ := s.get("hosts/" + host)
	return text(entry, "serves")
}

// hostServer starts at its first use, with a certificate for the hosts of that moment. It is nil where there are none.
func (s *Server) hostServer() (*httptest.Server, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.hosts != nil || len(s.paths("hosts")) == 0 {
		return s.hosts, nil
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "the fake"}, IsCA: true, BasicConstraintsValid: true,
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(24 * time.Hour),
	}
	for _, at := range s.paths("hosts") {
		template.DNSNames = append(template.DNSNames, path.Base(at))
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	s.hosts = httptest.NewUnstartedServer(s)
	s.hosts.Config.ErrorLog = log.New(io.Discard, "", 0)
	s.hosts.TLS = &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}}}
	s.hosts.StartTLS()
	return s.hosts, nil
}

// tunnel serves a CONNECT to a world's host, and tells whether it was one.
func (s *Server) tunnel(w http.ResponseWriter, r *http.Request) bool {
	if s.Get("hosts/"+r.URL.Hostname()) == "" {
		return false
	}
	end, err := s.hostServer()
	if err != nil {
		return false
	}
	inner, err := net.Dial("tcp", end.Listener.Addr().String())
	if err != nil {
		return false
	}
	defer inner.Close()
	outer, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return false
	}
	defer outer.Close()
	_, _ = io.WriteString(outer, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		_, _ = io.Copy(inner, outer)
		_ = inner.Close()
	}()
	_, _ = io.Copy(outer, inner)
	return true
}
