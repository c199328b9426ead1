// Package storage reads and writes Cloud Storage's buckets and objects. Contents are streamed and checksummed,
// and every write names the version that it replaces, so that repeating it cannot undo someone else's.
package storage

import (
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/gcops/gcops/ops/rest"
)

// Client is the Cloud Storage JSON API.
type Client struct {
	API      *rest.Client
	Endpoint string // ends in storage/v1/
}

// IsNotFound tells whether err says that a bucket or an object does not exist.
func IsNotFound(err error) bool { return rest.IsStatus(err, http.StatusNotFound) }

// mayHaveActed tells whether an earlier attempt of a failed request may have taken effect.
func mayHaveActed(err error) bool {
	failure, ok := errors.AsType[*rest.Error](err)
	return ok && failure.Uncertain
}

// path is escaped here, because an object's name is one segment whatever it holds.
func (u URL) path() string {
	if u.Name == "" {
		return "b/" + escape(u.Bucket)
	}
	return "b/" + escape(u.Bucket) + "/o/" + escape(u.Name)
}

func escape(name string) string {
	if strings.Trim(name, ".") == "" {
		return strings.Repeat("%2E", len(name))
	}
	return strings.ReplaceAll(url.QueryEscape(name), "+", "%20")
}

func (c *Client) request(method, path string) rest.Request {
	return rest.Request{Method: method, Endpoint: c.Endpoint + path, Query: url.Values{"prettyPrint": {"false"}}, Effect: rest.ChangesRepeatably}
}

// mediaRequest goes to the twin of the endpoint that takes uploads or serves downloads.
func (c *Client) mediaRequest(method, twin, path string) rest.Request {
	request := c.request(method, path)
	if i := strings.LastIndex(c.Endpoint, "/storage/"); i >= 0 {
		request.Endpoint = c.Endpoint[:i] + "/" + twin + c.Endpoint[i:] + path
	}
	return request
}

// setNumber leaves a parameter out when it is 0.
func setNumber(query url.Values, name string, number int64) {
	if number != 0 {
		query.Set(name, strconv.FormatInt(number, 10))
	}
}

// setText leaves a parameter out when it is empty.
func setText(query url.Values, name, text string) {
	if text != "" {
		query.Set(name, text)
	}
}
