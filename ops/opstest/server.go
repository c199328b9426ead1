// Package opstest is a stateful fake of the Google APIs that gcops calls. It rejects whatever Google's
// discovery documents do not define, and the real gcloud and Terraform provider run against it too.
// It shares no code with gcops, so that the two cannot share a mistake.
package opstest

import (
	"cmp"
	"crypto/tls"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"
)

// Options shape a Server. The zero value is plain HTTP, with no delays.
type Options struct {
	Worlds        []string      // files in worlds/, without their extension
	TLS           bool          // serve HTTPS, with HTTP/2
	Latency       time.Duration // added to every request
	OperationTime time.Duration // how long an operation runs
}

// Server is a running fake.
type Server struct {
	URL string

	options Options
	apis    []*api
	web     *httptest.Server
	signIn  *httptest.Server
	hosts   *httptest.Server // where tunnels end

	mutex     sync.Mutex
	store     store
	storage   storageState
	accounts  accounts
	faults    faults
	timers    []timer
	tunnels   []*tunnel
	started   map[string]string // the paths of operations, by requestId
	deploying map[string]bool   // the functions that a change is under way on
	rendered  map[string]*rendering
	log       []Request
	traffic   Traffic
}

// Request is one call that the fake received, alone or in a batch.
type Request struct {
	Method     string // such as "instanceGroups.setNamedPorts" or "token"
	HTTPMethod string
	URL        string
	Body       string
	Header     http.Header
	Principal  string
	Status     int
}

// Traffic counts HTTP requests, the bytes of the answers' bodies as sent, and the pages that had to be rendered.
type Traffic struct{ Requests, Bytes, Rendered int }

// Start serves the worlds until Close.
func Start(options Options) (*Server, error) {
	apis, err := discover()
	if err != nil {
		return nil, err
	}
	s := &Server{options: options, apis: apis, store: newStore(), accounts: newAccounts(), started: map[string]string{}}
	for _, name := range options.Worlds {
		if err := s.loadWorld(name); err != nil {
			return nil, err
		}
	}
	s.web = s.listen()
	if s.signIn = s.web; options.TLS {
		s.signIn = s.listen() // tokens come from another host, as Google's do, and so cost a handshake more
	}
	s.URL = s.web.URL
	return s, nil
}

func (s *Server) listen() *httptest.Server {
	web := httptest.NewUnstartedServer(s)
	if !s.options.TLS {
		web.Start()
		return web
	}
	web.EnableHTTP2, web.Config.ErrorLog = true, log.New(io.Discard, "", 0)
	web.TLS = &tls.Config{NextProtos: []string{"h2", "http/1.1"}, GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) {
		time.Sleep(2 * s.options.Latency) // one round trip for TCP and one for TLS
		return nil, nil
	}}
	web.StartTLS()
	return web
}

func (s *Server) tokenURL() string { return s.signIn.URL + "/token" }

// New starts a fake that lasts as long as the test.
func New(t testing.TB, worlds ...string) *Server {
	t.Helper()
	return NewWith(t, Options{Worlds: worlds})
}

// NewWith is New with options.
func NewWith(t testing.TB, options Options) *Server {
	t.Helper()
	s, err := Start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// Close stops the server.
func (s *Server) Close() {
	s.mutex.Lock()
	servers := []*httptest.Server{s.web, s.signIn, cmp.Or(s.hosts, s.web)}
	s.mutex.Unlock()
	for _, web := range servers {
		web.CloseClientConnections()
		web.Close()
	}
}

// Requests are the calls received so far. With methods, only calls of those.
func (s *Server) Requests(methods ...string) []Request {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(s.log), func(r Request) bool {
		return len(methods) > 0 && !slices.Contains(methods, r.Method)
	})
}

// Traffic is the total so far.
func (s *Server) Traffic() Traffic {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.traffic
}

// timer is an effect that takes time. It runs at the first look after it is due.
type timer struct {
	due    time.Time
	effect func()
}

func (s *Server) later(delay time.Duration, effect func()) {
	s.timers = append(s.timers, timer{time.Now().Add(delay), effect})
}

func (s *Server) settle() {
	for {
		i := slices.IndexFunc(s.timers, func(t timer) bool { return !t.due.After(time.Now()) })
		if i < 0 {
			return
		}
		effect := s.timers[i].effect
		s.timers = slices.Delete(s.timers, i, i+1)
		effect()
	}
}
