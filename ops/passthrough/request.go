// Package passthrough sends a request that the user wrote, to any of Google's APIs.
package passthrough

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"

	"github.com/gcops/gcops/ops"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/rest"
)

// Client follows a request up with its further pages, or its operation.
type Client struct{ *ops.Session }

var methods = []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}

// NewRequest checks that a token may go to the URL, and applies the endpoint overrides.
// Its errors quote no more of the URL than the host, since a query may hold a key.
func NewRequest(settings *config.Config, method, link string) (rest.Request, error) {
	if !slices.Contains(methods, method) {
		return rest.Request{}, fmt.Errorf("the method must be one of %v, and stand before the URL", methods)
	}
	address, err := url.Parse(strings.TrimSpace(link))
	if err != nil || address.Host == "" || address.User != nil || strings.Contains(link, "#") {
		return rest.Request{}, errors.New("the URL must be a whole one, with no user or #, such as https://compute.googleapis.com/compute/v1/projects/PROJECT")
	}
	// An unset variable leaves a segment empty, and so names a whole collection.
	for segment := range strings.SplitSeq(strings.TrimPrefix(address.EscapedPath(), "/"), "/") {
		if name, _ := url.PathUnescape(segment); name == "" || name == "." || name == ".." {
			return rest.Request{}, errors.New("the URL's path has a part that is empty or dots; check for an unset variable")
		}
	}
	query, err := parseQuery(address.RawQuery)
	if err != nil {
		return rest.Request{}, err
	}
	target, err := route(settings, address.Scheme+"://"+strings.ToLower(address.Host), address.EscapedPath())
	request := rest.Request{Method: method, Endpoint: target, Query: query, Opaque: query.Get("alt") == "media"}
	if method == http.MethodPut || query.Get("requestId") != "" {
		request.Effect = rest.ChangesRepeatably
	}
	return request, err
}

// parseQuery refuses the parameters by which a GET could stand for another method.
func parseQuery(text string) (url.Values, error) {
	query, err := url.ParseQuery(text)
	if err != nil {
		return nil, errors.New("the URL's query is malformed; write % as %25 and ; as %3B")
	}
	for name := range query {
		plain := strings.NewReplacer("$", "", "-", "", "_", "", " ", "").Replace(strings.ToLower(name))
		if strings.Contains(plain, "httpmethod") || strings.Contains(plain, "methodoverride") || plain == "httpheaders" || plain == "method" && name != plain {
			return nil, fmt.Errorf("the parameter %s could replace the method; name the method before the URL", name)
		}
	}
	return query, nil
}

// route sends a URL of Google's to that API's endpoint, and lets through one that is on a configured endpoint already.
func route(settings *config.Config, origin, path string) (string, error) {
	path = strings.TrimPrefix(path, "/")
	host, isGoogles := strings.CutSuffix(strings.TrimSuffix(origin, ":443"), ".googleapis.com")
	if host, isSecure := strings.CutPrefix(host, "https://"); isGoogles && isSecure {
		api, rest := describe(host, path)
		client := api.Open(settings, nil)
		return client.Endpoint + rest, client.Err()
	}
	for _, property := range settings.Endpoints() {
		// In any version, so that a beta URL is let through too.
		if root := service.OverriddenRoot(settings, property); root != "" && strings.HasPrefix(origin+"/"+path, root) {
			return origin + "/" + path, nil
		}
	}
	return "", fmt.Errorf("the token goes only to https://*.googleapis.com and configured endpoints, and this URL on %s is neither", origin)
}

// describe reads an API off a URL: its name, and its path up to the version.
func describe(host, path string) (api *service.Service, rest string) {
	segments := strings.Split(path, "/")
	end := slices.IndexFunc(segments[:min(len(segments), 3)], resource.IsVersion) + 1
	api = &service.Service{Name: host, Host: host, Path: strings.Join(segments[:end], "/")}
	if end == 2 && (host == "www" || host == "sqladmin") {
		api.Name = segments[0]
	}
	if host == "www" && api.Name == "compute" {
		api.Host = api.Name
	}
	return api, strings.Join(segments[end:], "/")
}
