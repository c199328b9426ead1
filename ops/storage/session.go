package storage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// session is a resumable upload. The object appears only when its last byte has arrived.
type session struct {
	api     *rest.Client
	write   Write
	address string // lets whoever holds it write, so it is never logged
	stored  int64  // how many bytes the server has confirmed
	sent    atomic.Int64
}

func (c *Client) startSession(ctx context.Context, w Write, condition Condition, crc32c string) (*session, error) {
	request, description := c.insert(w, condition, "resumable", crc32c)
	s := &session{api: c.API, write: w}
	_, err := c.API.Stream(ctx, request, rest.Media{
		Send: func(header http.Header) (io.Reader, int64) {
			header.Set("Content-Type", "application/json")
			return bytes.NewReader(description), int64(len(description))
		},
		Receive: func(response *http.Response) error {
			location, err := url.Parse(response.Header.Get("Location"))
			if err != nil || location.RawQuery == "" {
				return errors.New("the server started no upload; check HTTPS_PROXY and any endpoint override")
			}
			s.address = request.Endpoint + "?" + location.RawQuery // the token goes to no other host
			return nil
		},
	})
	if failure, ok := errors.AsType[*rest.Error](err); ok {
		failure.Uncertain = false // a session that nobody knows of changes nothing
	}
	return s, err
}

// send sends the bytes that follow those already stored. With the checksum of the whole they are the last,
// and it returns the object. After a failure it asks what arrived, and goes on from there.
func (s *session) send(ctx context.Context, part *io.SectionReader, whole *Checksum) (Object, error) {
	const mostIdleRounds = 30
	if s.address == "" { // a dry run starts no session
		return Object{URL: s.write.To, Raw: rest.Planned}, nil
	}
	start, end, total := s.stored, s.stored+part.Size(), "*"
	request := rest.Request{Method: http.MethodPut, Endpoint: s.address, Effect: rest.ChangesRepeatably, Secret: true}
	if whole != nil {
		total = strconv.FormatInt(end, 10)
		request.Header = http.Header{"X-Goog-Hash": {"crc32c=" + whole.String()}}
	}
	for idle := 0; idle < mostIdleRounds; idle++ {
		var (
			before   = s.stored
			attempts int
			finished string
		)
		_, err := s.api.Stream(ctx, request, rest.Media{
			Send: func(header http.Header) (io.Reader, int64) {
				header.Del("Accept-Encoding")
				if attempts++; attempts > 1 || s.stored == end {
					header.Set("Content-Range", "bytes */"+total)
					return nil, 0
				}
				header.Set("Content-Range", fmt.Sprintf("bytes %d-%d/%s", s.stored, end-1, total))
				return io.TeeReader(io.NewSectionReader(part, s.stored-start, end-s.stored), s), end - s.stored
			},
			Receive: func(response *http.Response) (err error) {
				if response.StatusCode != http.StatusPermanentRedirect {
					finished, err = host.MiB.ReadAll(response.Body)
					return err
				}
				s.stored = 0
				if last, err := strconv.ParseInt(strings.TrimPrefix(response.Header.Get("Range"), "bytes=0-"), 10, 64); err == nil {
					s.stored = last + 1
				}
				s.write.moved(s.stored - s.sent.Swap(s.stored))
				return nil
			},
		})
		switch {
		case err != nil:
			return Object{}, err
		case finished != "" && whole != nil:
			written := objectOf(s.write.To.Bucket, resource.Resource(finished))
			return written, whole.verify(written)
		case finished != "" || s.stored < start || s.stored > end:
			return Object{}, fmt.Errorf("the server lost its place in the upload of %s; run the command again", s.write.To)
		case s.stored == end && whole == nil:
			return Object{}, nil
		case s.stored > before:
			idle = 0
		}
	}
	return Object{}, fmt.Errorf("the upload of %s keeps failing at byte %d; check the network", s.write.To, s.stored)
}

// Write counts the bytes that leave.
func (s *session) Write(p []byte) (int, error) {
	s.sent.Add(int64(len(p)))
	s.write.moved(int64(len(p)))
	return len(p), nil
}
