package rest

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"
)

// Effect says what a request does, and so whether it may be sent twice.
type Effect int

// The effects of a request. The zero value is the careful one.
const (
	ChangesOnce       Effect = iota // repeated only when the server certainly did not act
	ChangesRepeatably               // carries a requestId, or is harmless to repeat
	Reads                           // changes nothing; every GET is taken as this
)

// Request is one API call.
type Request struct {
	Method   string   // GET when empty
	Endpoint string   // the API's base URL, or a whole URL when there is no Path
	Path     []string // segments, which are escaped here
	Verb     string   // a custom method, appended as ":verb"
	Query    url.Values
	Header   http.Header
	Body     json.Marshaler
	Effect   Effect
	Blocks   time.Duration // how long the server may rightly take to start its answer
	Opaque   bool          // the answer need not be JSON
	Secret   bool          // the bodies hold credentials, and are never logged

	Deduplicated bool              // the method takes a requestId, which all repeats share so that the server acts once
	Outwaited    func(*Error) bool // knows the refusals that the caller waits out in its own way, which are not repeated here
	Err          error             // why the request could not be built; sending it returns this

	// Recheck is asked before each repeat, for a body that rests on a read which no etag guards. Its error ends the request.
	Recheck func(context.Context) error

	media *Media // set by Stream
}

// With is the request with one more query parameter.
func (r Request) With(name string, values ...string) Request {
	query := url.Values{}
	maps.Copy(query, r.Query)
	query[name] = values
	r.Query = query
	return r
}

func (r Request) withID() Request {
	r.Effect = ChangesRepeatably
	return r.With("requestId", uuid.NewString())
}

// call is a Request made ready to send.
type call struct {
	Request
	url  string
	body []byte
}

func (r Request) prepare() (call, error) {
	if r.Err != nil {
		return call{}, r.Err
	}
	if r.Method == "" || r.Method == http.MethodGet {
		r.Method, r.Effect = http.MethodGet, Reads
	}
	segments := make([]string, len(r.Path))
	for i, segment := range r.Path {
		// Escaping is not enough: servers resolve dots and some decode an escaped slash.
		if segment == "" || segment == "." || segment == ".." || strings.Contains(segment, "/") {
			return call{}, fmt.Errorf("%q cannot be a name in %s; check for an unset variable", segment, strings.Join(r.Path, "/"))
		}
		segments[i] = strings.ReplaceAll(url.PathEscape(segment), ":", "%3A")
	}
	c := call{Request: r, url: r.Endpoint + strings.Join(segments, "/")}
	if r.Verb != "" {
		c.url += ":" + r.Verb
	}
	if len(r.Query) > 0 {
		c.url += "?" + r.Query.Encode()
	}
	if r.Body == nil {
		return c, nil
	}
	var err error
	c.body, err = r.Body.MarshalJSON()
	return c, err
}

// String names the call without its query, which only adds noise to a message.
func (c call) String() string {
	address, _, _ := strings.Cut(c.url, "?")
	return c.Method + " " + address
}
