package rest_test

import (
	"compress/gzip"
	"context"
	"crypto/tls"
	"encoding/pem"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/rest"
)

const token = "ya29.secret"

type fixedGrant struct{}

func (fixedGrant) Grant(context.Context, string) (rest.Grant, error) {
	return rest.Grant{Token: token, Principal: "tester"}, nil
}

// serve answers the first request with the handler and all later ones with {}.
func serve(t *testing.T, first http.HandlerFunc) (*rest.Client, string, *atomic.Int64) {
	var calls atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if calls.Add(1) == 1 {
			first(w, r)
		} else {
			_, _ = io.WriteString(w, "{}")
		}
	}))
	t.Cleanup(server.Close)
	client := &rest.Client{Transport: rest.Network{}.Transport(), Authorizer: fixedGrant{}, Policy: rest.Policy{FirstPause: time.Millisecond}}
	return client, server.URL + "/", &calls
}

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func because(status int, reason string) http.HandlerFunc {
	return answer(status, `{"error":{"message":"no","errors":[{"reason":"`+reason+`"}]}}`)
}

func TestWhatIsRepeated(t *testing.T) {
	const never, ifHarmless, always = 0, 1, 2
	for name, each := range map[string]struct {
		first    http.HandlerFunc
		repeated int
	}{
		"429":                               {answer(429, ""), always},
		"rate limit":                        {because(403, "rateLimitExceeded"), always},
		"rate limit, new":                   {answer(403, `{"error":{"message":"no","details":[{"reason":"RATE_LIMIT_EXCEEDED"}]}}`), always},
		"in progress":                       {because(409, "operationInProgress"), always},
		"not ready":                         {because(400, "resourceNotReady"), always},
		"peering":                           {answer(400, `{"error":{"message":"There is a peering operation in progress on the local or peer network. Try again later."}}`), always},
		"route":                             {answer(400, `{"error":{"message":"There is a route operation in progress on the local or peer network. Try again later."}}`), always},
		"500":                               {answer(500, ""), ifHarmless},
		"502":                               {answer(502, "<html>"), ifHarmless},
		"503":                               {answer(503, ""), ifHarmless},
		"504":                               {answer(504, ""), ifHarmless},
		"reset":                             {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, ifHarmless},
		"half of the JSON":                  {answer(200, `{"items":[`), ifHarmless},
		"400":                               {because(400, "invalid"), never},
		"permission":                        {because(403, "forbidden"), never},
		"quota":                             {because(403, "quotaExceeded"), never},
		"exists":                            {because(409, "alreadyExists"), never},
		"412":                               {because(412, "conditionNotMet"), never},
		"a login page":                      {answer(200, "<html>"), never},
		"a proxy's error":                   {answer(200, `{"error":"blocked"}`), never},
		"a proxy's error in Google's shape": {answer(200, `{"error":{"code":403,"message":"blocked"}}`), never},
		"a proxy's word":                    {answer(200, `"ok"`), never},
		"a bare 204":                        {answer(204, ""), never},
		"redirect": {func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
		}, never},
	} {
		for effect, needs := range map[rest.Effect]int{rest.ChangesRepeatably: ifHarmless, rest.ChangesOnce: always} {
			client, endpoint, calls := serve(t, each.first)
			_, err := client.Do(t.Context(), rest.Request{Method: "POST", Endpoint: endpoint, Effect: effect})
			if want := each.repeated >= needs; (err == nil) != want || (calls.Load() == 2) != want {
				t.Errorf("%s, effect %d: %d calls, %v", name, effect, calls.Load(), err)
			}
			if failure, ok := errors.AsType[*rest.Error](err); ok && failure.Uncertain != (each.repeated == ifHarmless) {
				t.Errorf("%s: uncertain = %t", name, failure.Uncertain)
			}
		}
	}
}

func TestWhatAPIsRightlyAnswer(t *testing.T) {
	for _, each := range []struct {
		status int
		body   string
	}{{204, ""}, {200, ""}, {200, "{}"}, {200, "\n[]"}, {200, `{"name":"operation-1","done":true,"error":{"code":9}}`}} {
		client, endpoint, _ := serve(t, answer(each.status, each.body))
		if got, err := client.Do(t.Context(), rest.Request{Method: http.MethodDelete, Endpoint: endpoint}); string(got) != each.body || err != nil {
			t.Errorf("%q gave %q, %v", each.body, got, err)
		}
	}
}

// inProcess lets a test run on synctest's clock.
type inProcess func(*http.Request) (*http.Response, error)

func (f inProcess) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestPatience(t *testing.T) {
	status := func(code int, header http.Header) inProcess {
		return func(*http.Request) (*http.Response, error) {
			return &http.Response{StatusCode: code, Header: header, Body: io.NopCloser(strings.NewReader("{}"))}, nil
		}
	}
	silence := func(r *http.Request) (*http.Response, error) {
		<-r.Context().Done()
		return nil, r.Context().Err()
	}
	blackHole := func(*http.Request) (*http.Response, error) {
		time.Sleep(10 * time.Second)
		return nil, &net.OpError{Op: "dial", Err: os.ErrDeadlineExceeded}
	}
	drip := func(r *http.Request) (*http.Response, error) {
		reader, writer := io.Pipe()
		go func() {
			for rest.Sleep(r.Context(), 5*time.Second) == nil {
				_, _ = io.WriteString(writer, " ")
			}
			writer.CloseWithError(r.Context().Err())
		}()
		return &http.Response{StatusCode: http.StatusOK, Body: reader}, nil
	}
	notReady := func(path string) inProcess {
		return func(*http.Request) (*http.Response, error) {
			body := `{"error":{"message":"The resource '` + path + `' is not ready","errors":[{"reason":"resourceNotReady"}]}}`
			return &http.Response{StatusCode: http.StatusBadRequest, Body: io.NopCloser(strings.NewReader(body))}, nil
		}
	}
	vm, subnet := notReady("projects/p/zones/z/instances/web"), notReady("projects/p/regions/r/subnetworks/shop")
	for name, each := range map[string]struct {
		first, then     inProcess
		least, most     time.Duration
		failsMentioning string
	}{
		"Retry-After":                    {status(429, http.Header{"Retry-After": {"42"}}), status(200, nil), 42 * time.Second, 42 * time.Second, ""},
		"a stall":                        {silence, status(200, nil), time.Minute, 61 * time.Second, ""},
		"unreachable":                    {blackHole, blackHole, 10 * time.Second, time.Minute, "Check the network"},
		"a drip":                         {drip, status(200, nil), time.Minute, 61 * time.Second, ""},
		"a VM that is not ready":         {vm, vm, 10 * time.Second, 40 * time.Second, "may be stopped"},
		"a subnetwork that is not ready": {subnet, subnet, 9 * time.Minute, 10 * time.Minute, "is not ready"},
		"an outage":                      {status(503, nil), status(503, nil), 9 * time.Minute, 10 * time.Minute, "503"},
	} {
		synctest.Test(t, func(t *testing.T) {
			next, start := each.first, time.Now()
			client := rest.Client{Transport: inProcess(func(r *http.Request) (*http.Response, error) {
				defer func() { next = each.then }()
				return next(r)
			})}
			_, err := client.Do(t.Context(), rest.Request{Endpoint: "http://127.0.0.1/"})
			if took := time.Since(start); took < each.least || took > each.most || (err == nil) != (each.failsMentioning == "") ||
				err != nil && !strings.Contains(err.Error(), each.failsMentioning) {
				t.Errorf("%s: after %s, %v", name, took, err)
			}
		})
	}
}

func TestEchoedSecretsAreHidden(t *testing.T) {
	echo := func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		answer(400, `{"error":{"message":"saw `+r.Header.Get("Authorization")+string(body)+`"},"clientKey":"secret"}`)(w, r)
	}
	var log strings.Builder
	client, endpoint, _ := serve(t, echo)
	client.Trace, client.Progress = true, func(e progress.Event) { log.WriteString(e.Subject + e.Detail) }
	_, apiErr := client.Do(t.Context(), rest.Request{Endpoint: endpoint})

	_, endpoint, _ = serve(t, echo)
	client.Authorizer = nil
	signInErr := client.SignIn(t.Context(), func(web *http.Client) error {
		response, err := web.PostForm(endpoint, url.Values{"assertion": {"a secret/jwt"}})
		if err == nil {
			response.Body.Close()
		}
		return err
	})
	if all := log.String() + apiErr.Error() + signInErr.Error(); strings.Contains(all, "secret") || strings.Count(all, "saw ") != 3 {
		t.Error(all)
	}
}

func TestASkewedClockIsNamed(t *testing.T) {
	client, endpoint, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Date", time.Now().Add(-2*time.Hour).UTC().Format(http.TimeFormat))
		answer(400, `{"error":"invalid_grant"}`)(w, r)
	})
	if _, err := client.Do(t.Context(), rest.Request{Endpoint: endpoint}); err == nil || !strings.Contains(err.Error(), "clock is 2h0m") {
		t.Error(err)
	}
}

func TestAnEndlessAnswerIsRefused(t *testing.T) {
	client, endpoint, calls := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		packer, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
		for block, err := make([]byte, 1<<16), error(nil); err == nil; {
			_, err = packer.Write(block)
		}
	})
	client.Policy.MaxAnswer = host.MiB
	if _, err := client.Do(t.Context(), rest.Request{Endpoint: endpoint}); !errors.Is(err, host.ErrTooLarge) || calls.Load() != 1 {
		t.Errorf("%d calls, %v", calls.Load(), err)
	}
}

func trusting(t *testing.T, server *httptest.Server) http.RoundTripper {
	file := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	return rest.NetworkOf(host.Env{Vars: []string{"SSL_CERT_FILE=" + file}}).Transport()
}

func TestCertificates(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { answer(200, `["`+r.Proto+`"]`)(w, r) }))
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()
	request := rest.Request{Endpoint: server.URL}
	if _, err := (&rest.Client{Transport: rest.Network{}.Transport()}).Do(t.Context(), request); err == nil || !strings.Contains(err.Error(), "SSL_CERT_FILE") {
		t.Errorf("an unknown authority: %v", err)
	}
	if got, err := (&rest.Client{Transport: trusting(t, server)}).Do(t.Context(), request); got != `["HTTP/2.0"]` {
		t.Errorf("a named authority: %s, %v", got, err)
	}
}

func FuzzANameStaysOneSegment(f *testing.F) {
	for _, name := range []string{"web", "..", "a/b", "a?b#c", "%2F", "c:setLabels", "", "é \n"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		client := rest.Client{Transport: inProcess(func(r *http.Request) (*http.Response, error) {
			if r.URL.Path != "/things/"+name || path.Clean(r.URL.Path) != r.URL.Path || strings.Count(r.URL.Path, "/") != 2 ||
				r.URL.RawQuery != "" || strings.Contains(r.URL.EscapedPath(), ":") {
				t.Errorf("%q went to %s", name, r.URL)
			}
			return &http.Response{StatusCode: http.StatusNoContent, Body: http.NoBody}, nil
		})}
		_, _ = client.Do(t.Context(), rest.Request{Endpoint: "http://127.0.0.1/", Path: []string{"things", name}})
	})
}

type grantFunc func(context.Context) (rest.Grant, error)

func (f grantFunc) Grant(ctx context.Context, _ string) (rest.Grant, error) { return f(ctx) }

func TestTheAPIIsDialledDuringSignIn(t *testing.T) {
	var requests atomic.Int64
	dialled := make(chan bool, 8)
	api := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { requests.Add(1); answer(200, "{}")(w, r) }))
	api.TLS = &tls.Config{GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) { dialled <- true; return nil, nil }}
	api.StartTLS()
	defer api.Close()
	signIn := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-dialled:
			answer(200, "{}")(w, r)
		case <-time.After(30 * time.Second):
			answer(400, "")(w, r)
		}
	}))
	defer signIn.Close()

	anonymous := rest.Client{Transport: trusting(t, api)}
	client := anonymous
	client.Authorizer = grantFunc(func(ctx context.Context) (rest.Grant, error) {
		_, err := anonymous.Do(ctx, rest.Request{Endpoint: signIn.URL})
		return rest.Grant{Token: token}, err
	})
	if _, err := client.Do(t.Context(), rest.Request{Endpoint: api.URL}); err != nil || requests.Load() != 1 {
		t.Errorf("%d requests, %v", requests.Load(), err)
	}
}
