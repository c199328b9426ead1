package opstest

import (
	"net/http"
	"strings"
)

// Storage's own host serves /BUCKET/OBJECT. gcloud reads builds' logs there, and a signed URL takes a function's source.
func init() {
	hostRoutes["storage"] = func(c *call) (string, func(string) reply) {
		bucket, object, _ := strings.Cut(strings.TrimPrefix(c.request.URL.Path, "/"), "/")
		sc := &storageCall{call: c, names: map[string]string{"bucket": bucket, "object": object}}
		name, serve := "storage.objects.download", func() (reply, error) { return sc.serve("storage.objects.download") }
		if c.request.Method == http.MethodPut {
			name, serve = "storage.signed.put", sc.putSigned
		}
		return name, func(body string) reply {
			sc.content = body
			answer, err := serve()
			if err != nil {
				return errorReply(err)
			}
			return answer
		}
	}
}

// putSigned makes the checks that Cloud Functions documents for its upload URLs. The signature names the headers that it covers.
func (c *storageCall) putSigned() (reply, error) {
	header := c.request.Header
	if !c.query.Has("Signature") || header.Get("Authorization") != "" || header.Get("Content-Type") != "application/zip" ||
		header.Get("X-Goog-Content-Length-Range") != c.query.Get("LengthRange") || header.Get("X-Goog-User-Project") != "" {
		return reply{}, apiError{http.StatusForbidden, "SignatureDoesNotMatch", "The request does not fit its signature."}
	}
	b, err := c.bucket(c.names["bucket"])
	if err != nil {
		return reply{}, err
	}
	delete(b.writes, c.names["object"]) // a repeat of the upload leaves the same state
	b.put(c.names["object"], c.content, Object{"contentType": "application/zip"})
	return replyWith(http.StatusOK, "text/plain", ""), nil
}
