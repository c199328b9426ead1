package opstest

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

// storageState is Cloud Storage, whose names and contents do not fit the general store.
type storageState struct {
	buckets map[string]*bucket
	uploads []*resumableUpload
}

// storageCall is a call with the names in its path.
type storageCall struct {
	*call
	names   map[string]string // by the parameter's name, such as "bucket"
	content string            // the request's body as it came
}

// storageHandlers answer in JSON. storageMediaHandlers make the whole reply.
var (
	storageHandlers      = map[string]func(*storageCall) (Object, error){}
	storageMediaHandlers = map[string]func(*storageCall) (reply, error){}
)

// storagePath matches the API's own paths, and their twins for uploads and downloads.
var storagePath = regexp.MustCompile(`^(?:/resumable)?(?:/upload|/download)?(/storage/v1/.*)`)

// routeStorage names the method of a request to Storage, and says how to serve it.
func (c *call) routeStorage() (string, func(string) reply) {
	path := storagePath.FindStringSubmatch(c.request.URL.EscapedPath())[1]
	sc := &storageCall{call: c, names: map[string]string{}}
	name := "storage.uploads.continue"
	if !c.query.Has("upload_id") {
		if c.method = c.route(c.request.Method, strings.ReplaceAll(path, ":", "%3A")); c.method == nil {
			return "unknown", c.serveAPI
		}
		for i, segment := range strings.Split(path, "/") {
			sc.names[strings.Trim(c.method.template[i], "{}")], _ = url.PathUnescape(segment)
		}
		if name = c.method.ID; name == "storage.objects.get" && c.query.Get("alt") == "media" {
			name = "storage.objects.download"
		}
	}
	return name, func(body string) reply {
		sc.content = body
		answer, err := sc.serve(name)
		if err != nil {
			return errorReply(err)
		}
		return answer
	}
}

func (c *storageCall) serve(name string) (reply, error) {
	if c.principal == "" {
		return reply{}, apiError{http.StatusUnauthorized, "authError", "Invalid Credentials"}
	}
	if c.method != nil {
		if err := c.method.checkQuery(c.query); err != nil {
			return reply{}, err
		}
	}
	if serve := storageMediaHandlers[name]; serve != nil {
		return serve(c)
	}
	serve := storageHandlers[name]
	if serve == nil {
		return reply{}, notFaked(name)
	}
	if err := c.readDescription(c.content); err != nil {
		return reply{}, err
	}
	return c.inJSON(serve(c))
}

// readDescription takes in the JSON part of a request.
func (c *storageCall) readDescription(text string) (err error) {
	if c.body = (Object{}); strings.TrimSpace(text) == "" || c.method.Request == nil {
		return nil
	}
	if c.body, err = decode(text); err != nil {
		return err
	}
	return c.method.api.check(c.body, c.method.Request, "resource")
}

func (c *storageCall) inJSON(result Object, err error) (reply, error) {
	if err != nil || result == nil {
		return jsonReply(http.StatusNoContent, ""), err
	}
	shaped, err := c.shape(encode(result))
	return jsonReply(http.StatusOK, shaped), err
}

// checkNumber applies a precondition such as ifGenerationMatch.
func (c *storageCall) checkNumber(parameter, actual string) error {
	if c.query.Has(parameter) && c.query.Get(parameter) != actual {
		return conditionNotMet("At least one of the pre-conditions you specified did not hold.")
	}
	return nil
}
