// Package resttest gives unit tests a client whose server says its lines in order.
package resttest

import (
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gcops/gcops/ops/rest"
)

// Script is what a server is asked and answers. A line is "METHOD /END/OF/PATH STATUS BODY". The status 0 loses the answer.
type Script struct {
	Bodies []string // of the requests so far

	t     *testing.T
	lines []string
}

// Play fails the test unless the client makes exactly these requests.
func Play(t *testing.T, lines ...string) (*rest.Client, *Script) {
	script := &Script{t: t, lines: lines}
	t.Cleanup(func() {
		if len(script.lines) > 0 {
			t.Errorf("never asked: %q", script.lines)
		}
	})
	return &rest.Client{Transport: script, Policy: rest.Policy{FirstPause: time.Microsecond}}, script
}

// RoundTrip answers with the next line.
func (s *Script) RoundTrip(request *http.Request) (*http.Response, error) {
	sent, err := io.ReadAll(request.Body)
	if err != nil || len(s.lines) == 0 {
		s.t.Fatalf("%s %s is one request too many (%v)", request.Method, request.URL, err)
	}
	words := strings.SplitN(s.lines[0]+" ", " ", 4)
	if request.Method != words[0] || !strings.HasSuffix(request.URL.Path, words[1]) {
		s.t.Fatalf("got %s %s, want %s", request.Method, request.URL, s.lines[0])
	}
	s.lines, s.Bodies = s.lines[1:], append(s.Bodies, string(sent))
	status, _ := strconv.Atoi(words[2])
	if status == 0 {
		return nil, errors.New("the connection was reset")
	}
	return &http.Response{StatusCode: status, Body: io.NopCloser(strings.NewReader(strings.TrimSpace(words[3])))}, nil
}

// Aborted is the status and body of a conflict.
const Aborted = `409 {"error":{"code":409,"message":"Concurrent changes.","status":"ABORTED"}}`
