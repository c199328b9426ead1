package opstest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"
)

// handler serves one API method with the server locked.
type handler func(*call) (Object, error)

// handlers are keyed by method name, such as "instances.stop" or "container.clusters.get".
// A name like "*.get" serves every Compute collection that has nothing of its own.
var handlers = map[string]handler{}

// call is one request that has passed every general check.
type call struct {
	*Server
	request   *http.Request
	method    *method
	path      string // of the resource or collection, from "projects/" or its mount on, without the verb
	query     url.Values
	body      Object
	principal string
	fault     Fault
}

// answer serves one request, and logs it.
func (s *Server) answer(r *http.Request) reply {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return errorReply(err)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.settle()

	c := &call{Server: s, request: r, method: s.route(r.Method, r.URL.EscapedPath()), query: r.URL.Query()}
	c.principal = s.principalOf(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	entry := Request{Method: "unknown", HTTPMethod: r.Method, URL: r.URL.RequestURI(), Body: string(body), Header: r.Header, Principal: c.principal}
	serve := c.serveAPI
	switch routeHost := hostRoutes[s.hostKind(r.Host)]; {
	case routeHost != nil:
		entry.Method, serve = routeHost(c)
	case storagePath.MatchString(r.URL.EscapedPath()):
		entry.Method, serve = c.routeStorage()
	case c.method != nil:
		entry.Method = c.method.name
	case r.URL.Path == "/token":
		entry.Method, serve = "token", c.serveToken
	case strings.HasPrefix(r.URL.Path, "/computeMetadata/"):
		entry.Method, serve = "metadata", c.serveMetadata
	}
	c.fault = s.faults.next(entry)
	answer, refused := c.fault.refusal()
	if !refused {
		answer = serve(string(body))
	}
	if entry.Method == "metadata" && c.accounts.metadata {
		answer.header.Set("Metadata-Flavor", "Google") // Google's server marks its errors too
	}
	answer.fault, entry.Status = c.fault, answer.status
	s.log = append(s.log, entry)
	return answer
}

func (c *call) serveAPI(body string) reply {
	if err := c.admit(body); err != nil {
		return errorReply(err)
	}
	// A page is rendered once, so that benchmarks measure the client.
	key := c.request.URL.RequestURI()
	cacheable := c.request.Method == http.MethodGet && strings.HasSuffix(strings.ToLower(c.method.name), "list") && c.fault == Fault{}
	answer := jsonReply(http.StatusOK, "")
	if answer.body = c.rendered[key]; cacheable && answer.body != nil {
		return answer
	}
	result, err := c.handle()
	if err != nil {
		return errorReply(err)
	}
	shaped, err := c.shape(encode(result))
	if err != nil {
		return errorReply(err)
	}
	if answer.body = render(shaped); cacheable {
		if c.rendered == nil {
			c.rendered = map[string]*rendering{}
		}
		c.rendered[key] = answer.body
		c.traffic.Rendered++
	}
	return answer
}

var locationShape = map[string]*regexp.Regexp{
	"zone":   regexp.MustCompile(`^[a-z]+-[a-z]+\d+-[a-z]$`),
	"region": regexp.MustCompile(`^[a-z]+-[a-z]+\d+$`),
}

// admit makes the checks that every method shares.
func (c *call) admit(body string) (err error) {
	if c.method == nil {
		return apiError{http.StatusNotFound, "notFound", "No method has the path " + c.request.URL.Path}
	}
	if c.principal == "" {
		return apiError{http.StatusUnauthorized, "authError", "Request had invalid authentication credentials."}
	}
	if err := c.method.checkQuery(c.query); err != nil {
		return err
	}
	c.path = c.request.URL.Path[max(0, strings.Index(c.request.URL.Path, "projects/")):]
	if a := c.method.api; a.mount != "" {
		c.path = a.mount + "/" + strings.TrimPrefix(c.request.URL.Path, "/"+a.mount+"/"+a.ServicePath+a.versionPath)
	}
	if verb := path.Ext(c.method.ID)[1:]; strings.HasSuffix(c.method.FlatPath, "/"+verb) {
		c.path = path.Dir(c.path)
	} else if _, verb, ok := strings.Cut(c.method.FlatPath, ":"); ok {
		c.path = strings.TrimSuffix(c.path, ":"+verb)
	}
	if alias := aliases[c.method.api.mount]; alias != nil {
		c.path = alias(c.Server, c.path)
	}
	if err := c.checkPlace(); err != nil {
		return err
	}
	if c.body = (Object{}); strings.TrimSpace(body) == "" {
		return nil
	}
	if c.body, err = decode(body); err != nil {
		return err
	}
	if c.method.Request == nil {
		return c.method.api.check(c.body, &schema{Type: "object"}, "resource")
	}
	return c.method.api.check(c.body, c.method.Request, "resource")
}

func (c *call) checkPlace() error {
	parts := strings.Split(c.path, "/")
	if c.method.api.Name != "compute" || len(parts) < 2 {
		return nil
	}
	if project := path.Join(parts[:2]...); !c.hasProject(project) {
		return notFound(project)
	}
	if len(parts) > 4 {
		scope := strings.TrimSuffix(parts[2], "s")
		if shape := locationShape[scope]; shape != nil && !shape.MatchString(parts[3]) {
			return invalid("Invalid value for field '%s': '%s'. Unknown %[1]s.", scope, parts[3])
		}
	}
	return nil
}

func (s *Server) hasProject(project string) bool {
	for _, collection := range s.store.order {
		if strings.HasPrefix(collection, project+"/") {
			return true
		}
	}
	return project == "projects/"+Project
}

func (c *call) handle() (Object, error) {
	if operation, repeated := c.started[c.query.Get("requestId")]; repeated {
		return c.get(operation)
	}
	serve := handlers[c.method.name]
	if serve == nil && c.method.api.Name == "compute" {
		serve = handlers["*"+path.Ext(c.method.name)]
	}
	if serve == nil && c.method.api.mount != "" {
		serve = standardHandlers[path.Ext(c.method.name)[1:]]
	}
	if serve == nil {
		return nil, notFaked(c.method.ID)
	}
	return serve(c)
}

// shape applies the parameters that decide how any answer looks.
func (c *call) shape(answer string) (string, error) {
	if fields := c.query.Get("fields"); fields != "" {
		selection, err := parseMask(fields, c.method)
		if err != nil {
			return "", err
		}
		answer = selection.apply(answer)
	}
	if strings.EqualFold(c.query.Get("prettyPrint"), "false") {
		return answer, nil
	}
	var pretty bytes.Buffer
	err := json.Indent(&pretty, []byte(answer), "", "  ")
	return pretty.String(), err
}

// relative is a link's path from "projects/" on. The API takes any host, and partial links.
func relative(link string) string { return link[max(0, strings.Index(link, "projects/")):] }
