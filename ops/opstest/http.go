package opstest

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"strconv"
	"strings"
	"sync"
	"time"
)

// reply is an answer, and the fault that befalls it on its way.
type reply struct {
	status int
	header http.Header
	body   *rendering
	fault  Fault
}

// rendering is a body that is compressed at most once, however often it is served.
type rendering struct {
	plain      []byte
	compressed func() []byte
}

// packers are reused because making one costs more than answering, and the fake shares the machine with what it times.
var packers = sync.Pool{New: func() any {
	packer, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed)
	return packer
}}

func render(body string) *rendering {
	plain := []byte(body)
	return &rendering{plain, sync.OnceValue(func() []byte {
		var packed bytes.Buffer
		packer := packers.Get().(*gzip.Writer)
		defer packers.Put(packer)
		packer.Reset(&packed)
		_, _ = packer.Write(plain)
		_ = packer.Close()
		return packed.Bytes()
	})}
}

func replyWith(status int, contentType, body string) reply {
	return reply{status: status, header: http.Header{"Content-Type": {contentType}}, body: render(body)}
}

func jsonReply(status int, body string) reply {
	return replyWith(status, "application/json; charset=UTF-8", body)
}

func errorReply(err error) reply {
	failure, ok := errors.AsType[apiError](err)
	if !ok {
		failure = apiError{http.StatusBadRequest, "parseError", err.Error()}
	}
	return jsonReply(failure.status, failure.body())
}

// ServeHTTP answers one request or batch. As a proxy it refuses all but its own hosts, so clients can reach nothing else.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var answer reply
	switch {
	case r.Method == http.MethodConnect && s.tunnel(w, r):
		return
	case r.Method == http.MethodConnect || r.URL.IsAbs() && !strings.HasSuffix(r.Host, regionalHost):
		answer = replyWith(http.StatusForbidden, "text/plain", "the fake is no proxy")
	case strings.HasPrefix(r.URL.Path, relayPath):
		s.serveRelay(w, r)
		return
	case strings.HasPrefix(r.URL.Path, "/batch/"):
		answer = s.answerBatch(r)
	default:
		answer = s.answer(r)
	}
	if delay := s.options.Latency + answer.fault.Delay; delay > 0 {
		select {
		case <-time.After(delay):
		case <-r.Context().Done():
		}
	}
	body := answer.body.plain
	maps.Copy(w.Header(), answer.header)
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") && strings.Contains(r.UserAgent(), "gzip") && answer.header.Get(storedLength) == "" {
		body = answer.body.compressed()
		w.Header().Set("Content-Encoding", "gzip")
	}
	s.mutex.Lock()
	s.traffic.Requests++
	s.traffic.Bytes += len(body)
	s.mutex.Unlock()

	if answer.fault.Mishap == Reset || answer.fault.Mishap == Drop {
		panic(http.ErrAbortHandler)
	}
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(answer.status)
	if answer.fault.Mishap == Cut {
		_, _ = w.Write(body[:len(body)/2])
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	}
	_, _ = w.Write(body)
}

// answerBatch serves the multipart batches that gcloud sends.
func (s *Server) answerBatch(r *http.Request) reply {
	_, parameters, err := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if err != nil {
		return errorReply(err)
	}
	var (
		out    strings.Builder
		fault  Fault
		reader = multipart.NewReader(r.Body, parameters["boundary"])
		writer = multipart.NewWriter(&out)
	)
	for {
		part, err := reader.NextPart()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return errorReply(err)
		}
		inner, err := innerRequest(part, r)
		if err != nil {
			return errorReply(err)
		}
		answer := s.answer(inner)
		if answer.fault.Mishap != "" || answer.fault.Delay > 0 {
			fault = answer.fault
		}
		section, _ := writer.CreatePart(textproto.MIMEHeader{
			"Content-Type": {"application/http"},
			"Content-ID":   {"<response-" + strings.TrimPrefix(part.Header.Get("Content-ID"), "<")},
		})
		_, _ = fmt.Fprintf(section, "HTTP/1.1 %d %s\r\nContent-Type: application/json; charset=UTF-8\r\n\r\n%s",
			answer.status, http.StatusText(answer.status), answer.body.plain)
	}
	_ = writer.Close()
	answer := replyWith(http.StatusOK, "multipart/mixed; boundary="+writer.Boundary(), out.String())
	answer.fault = fault
	return answer
}

func innerRequest(part *multipart.Part, outer *http.Request) (*http.Request, error) {
	inner, err := http.ReadRequest(bufio.NewReader(io.MultiReader(part, strings.NewReader("\r\n\r\n"))))
	if err != nil {
		return nil, err
	}
	inner.Header.Set("Authorization", outer.Header.Get("Authorization"))
	return inner.WithContext(outer.Context()), nil
}
