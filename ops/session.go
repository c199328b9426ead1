// Package ops is gcops as a Go library: Open finds the identity, defaults and endpoints as the
// command does, and the Session's clients do the work. Nothing here prints or exits.
package ops

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/gcops/gcops/ops/service"
	"github.com/gcops/gcops/ops/storage"

	"github.com/gcops/gcops/ops/auth"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/gke"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/rest"
)

// Options say how to open a Session. Only Env is needed.
type Options struct {
	Env           host.Env
	Configuration string        // a named configuration in place of the active one
	Properties    config.Values // beat every other source, as flags do
	Progress      progress.Func
	Policy        rest.Policy
	DryRun        bool  // report changes as progress.Planned, and send none
	Pool          *Pool // shares connections and tokens between sessions
}

// Session is one identity's access to the APIs. It is safe for concurrent use.
type Session struct {
	Config   *config.Config
	Identity *auth.Identity
	API      *rest.Client
	Compute  *compute.Client
	GKE      *gke.Client
	Storage  *storage.Client
}

// Open reads the configuration. Credentials are read, and servers contacted, only when needed.
func Open(options Options) (*Session, error) {
	pool := options.Pool
	if pool == nil {
		pool = new(Pool)
	}
	settings, err := config.Load(options.Env, options.Configuration, options.Properties, pool.View)
	if err != nil {
		return nil, err
	}
	trace, err := settings.Bool(config.LogHTTP, false)
	if err != nil {
		return nil, err
	}
	api := &rest.Client{
		Transport: pool.transport(settings),
		Policy:    options.Policy, Progress: options.Progress, Trace: trace, DryRun: options.DryRun,
	}
	identity := auth.New(settings, *api, &pool.tokens)
	api.Authorizer = identity
	s := &Session{Config: settings, Identity: identity, API: api}
	s.Compute = &compute.Client{Client: s.Client(compute.Service)}
	s.GKE = &gke.Client{Client: s.Client(gke.Service), Compute: s.Compute}
	s.Storage = &storage.Client{Client: s.Client(storage.Service)}
	return s, nil
}

// Client is the session's access to any API.
func (s *Session) Client(api *service.Service) *service.Client { return api.Open(s.Config, s.API) }

// ErrNoProject means that no setting and no credential names a project.
var ErrNoProject = errors.New("no project is set")

// Project is the configured project, or else the one that the credentials belong to.
func (s *Session) Project(ctx context.Context) (string, error) {
	if project := s.Config.Get(config.Project); project != "" {
		if err := auth.CheckStored(s.Config); err != nil {
			return "", err
		}
		return project, nil
	}
	project, err := s.Identity.Project(ctx)
	if err == nil && project == "" {
		err = ErrNoProject
	}
	return project, err
}

// Pool holds connections and tokens. The zero value is ready.
type Pool struct {
	View      *config.View      // if set, keeps other processes' `config set` from the sessions
	Transport http.RoundTripper // if set, carries every request in place of the network

	tokens     auth.Cache
	mutex      sync.Mutex
	transports map[rest.Network]http.RoundTripper
}

func (p *Pool) transport(settings *config.Config) http.RoundTripper {
	if p.Transport != nil {
		return p.Transport
	}
	proxy, err := settings.Proxy()
	if err != nil {
		return rest.Unusable(err) // `config set` must still be able to complete them
	}
	network := rest.NetworkOf(settings.Env)
	network.OnlyProxy = proxy
	if file := settings.Get(config.CACertsFile); file != "" {
		network.OnlyRoots = settings.Env.Path(file)
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.transports == nil {
		p.transports = map[rest.Network]http.RoundTripper{}
	}
	if p.transports[network] == nil {
		p.transports[network] = network.Transport()
	}
	return p.transports[network]
}
