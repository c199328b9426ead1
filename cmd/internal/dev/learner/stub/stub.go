// Package stub answers any method of the discovery documents with seeded values of the right shape.
// An answer depends only on the seed and the request, so gcloud and gcops are told the same.
package stub

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"

	"github.com/gcops/gcops/cmd/internal/dev/learner/discovery"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
)

// Version changes whenever an answer does, which puts cached observations out of date.
const Version = "1"

// mostRequests ends a client that polls for something that the stub never says.
const mostRequests = 12

// ErrEndless is the answer to one request too many.
var ErrEndless = errors.New("the client goes on asking")

// Stub serves one command line, and records its requests. It is safe for concurrent use.
type Stub struct {
	library *discovery.Library
	answers trial.Answers

	mutex    sync.Mutex
	requests []trial.Request
	started  map[string]object // finished operations, by id
}

// New makes a stub for one line.
func New(library *discovery.Library, answers trial.Answers) *Stub {
	return &Stub{library: library, answers: answers, started: map[string]object{}}
}

// Requests lists what was asked so far.
func (s *Stub) Requests() []trial.Request {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.requests
}

// Answer is the status and JSON body for a request. A method that no document has gets 400.
func (s *Stub) Answer(request trial.Request) (status int, body []byte, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.requests) == mostRequests {
		return 0, nil, ErrEndless
	}
	s.requests = append(s.requests, request)
	address := request.Address()
	method, err := s.library.Find(request.Method, address)
	if errors.Is(err, discovery.ErrUnknown) {
		body, err = json.Marshal(object{"error": object{"code": 400, "message": err.Error()}})
		return http.StatusBadRequest, body, err
	} else if err != nil {
		return 0, nil, err
	}
	c := call{library: s.library, method: method, host: address.Host, query: address.Query()}
	c.path, _, _ = strings.Cut(strings.TrimPrefix(address.Path, "/"), ":")
	_ = json.Unmarshal([]byte(request.Body), &c.body) // most requests have none
	c.token = cmp.Or(c.query.Get("pageToken"), c.body.text("pageToken"))
	hash := fnv.New64a()
	hash.Write([]byte(method.ID + c.path + c.token))
	c.maker = maker{document: method.Document, answers: s.answers, random: rand.New(rand.NewPCG(s.answers.Seed, hash.Sum64()))}
	body, err = json.Marshal(s.answer(c))
	return http.StatusOK, body, err
}

func (s *Stub) answer(c call) object {
	response := c.method.Response
	switch {
	case response == nil:
		return object{}
	case response.IsOperation():
		return s.operation(c)
	case response.Has("bindings", "etag"):
		return c.policy()
	case c.lists():
		return c.page()
	}
	return c.resource(response, c.target())
}

// RoundTrip lets a Go client use the stub with no socket.
func (s *Stub) RoundTrip(request *http.Request) (*http.Response, error) {
	var sent []byte
	if request.Body != nil {
		defer request.Body.Close()
		var err error
		if sent, err = io.ReadAll(request.Body); err != nil {
			return nil, err
		}
	}
	status, body, err := s.Answer(trial.Request{Method: request.Method, URL: request.URL.String(), Body: string(sent)})
	if err != nil {
		status, body = http.StatusBadRequest, []byte(err.Error()) // which no client tries again
	}
	return &http.Response{
		StatusCode: status, Status: http.StatusText(status), Request: request, Header: http.Header{"Content-Type": {"application/json"}},
		ContentLength: int64(len(body)), Body: io.NopCloser(bytes.NewReader(body)),
	}, nil
}
