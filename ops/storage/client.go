// Package storage reads and writes Cloud Storage's buckets and objects. Contents are streamed and checksummed,
// and every write names the version that it replaces, so that repeating it cannot undo someone else's.
package storage

import (
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Service describes the API.
var Service = &service.Service{Name: "storage", Path: "storage/v1", OverrideHasPath: true, PageSize: "maxResults"}

// Client is the Cloud Storage JSON API.
type Client struct{ *service.Client }

// Null is the value that clears a field.
const Null resource.Resource = "null"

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
	return rest.Request{Method: method, Endpoint: c.Endpoint + path, Query: url.Values{"prettyPrint": {"false"}}, Effect: rest.ChangesRepeatably, Err: c.Err()}
}

// mediaRequest goes to the twin of the endpoint that takes uploads or serves downloads.
func (c *Client) mediaRequest(method, twin, path string) rest.Request {
	request := c.request(method, path)
	request.Endpoint = c.Root + twin + "/" + strings.TrimPrefix(c.Endpoint, c.Root) + path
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
