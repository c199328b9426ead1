package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gcops/gcops/ops/rest"
)

// Range is the bytes from Start up to but not including End. An End of 0 is the object's end.
type Range struct{ Start, End int64 }

// Read writes a range of an object's stored bytes, and counts them. A range past the end is empty. After a dropped
// connection it goes on where it was, in the same version.
func (c *Client) Read(ctx context.Context, to io.Writer, from URL, part Range) (int64, error) {
	return c.ReadObject(ctx, to, Object{URL: from}, part)
}

// Download writes an object's stored bytes in order. Only at their end can it tell whether they were damaged.
func (c *Client) Download(ctx context.Context, to io.Writer, from Object) error {
	var sum Checksum
	if _, err := c.ReadObject(ctx, io.MultiWriter(to, &sum), from, Range{}); err != nil {
		return err
	}
	return sum.verify(from)
}

// DownloadAt is Download over several connections at once, where the object is large enough to gain.
func (c *Client) DownloadAt(ctx context.Context, to io.WriterAt, from Object) error {
	const smallestSlice, mostSlices = 32 << 20, 8
	count := min(from.Size/smallestSlice, mostSlices)
	if count < 2 {
		return c.Download(ctx, io.NewOffsetWriter(to, 0), from)
	}
	sums := make([]Checksum, count)
	group, ctx := errgroup.WithContext(ctx)
	for i := range count {
		slice := Range{from.Size * i / count, from.Size * (i + 1) / count}
		group.Go(func() error {
			_, err := c.ReadObject(ctx, io.MultiWriter(io.NewOffsetWriter(to, slice.Start), &sums[i]), from, slice)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	var whole Checksum
	for _, sum := range sums {
		whole = whole.then(sum)
	}
	return whole.verify(from)
}

// ReadObject is Read for an object that was looked up, which may then be one that is stored with gzip.
func (c *Client) ReadObject(ctx context.Context, to io.Writer, from Object, part Range) (int64, error) {
	if err := from.CheckName(); err != nil {
		return 0, err
	}
	request := c.mediaRequest(http.MethodGet, "download", from.path())
	request.Query.Del("prettyPrint")
	request.Query.Set("alt", "media")
	r := &reading{to: to, rest: part, gzipped: from.Gzipped, generation: from.Generation}
	// The live version is the cheaper one for a server to find, and is nearly always the one that was looked up.
	for pinned := from.Raw == "" || from.Raw.Get("timeDeleted").Exists(); !r.done; pinned = true {
		if pinned {
			setNumber(request.Query, "generation", r.generation)
		}
		_, err := c.API.Stream(ctx, request, rest.Media{Send: r.ask, Receive: r.receive})
		pastTheEnd := rest.IsStatus(err, http.StatusRequestedRangeNotSatisfiable)
		switch {
		case !pinned && (errors.Is(err, errReplaced) || IsNotFound(err) || pastTheEnd):
		case pastTheEnd:
			r.done = true
		case err != nil:
			return r.rest.Start - part.Start, err
		}
	}
	return r.rest.Start - part.Start, nil
}

var errReplaced = errors.New("the server sent another version than was asked for")

// reading is the state of one read across its requests.
type reading struct {
	to         io.Writer
	rest       Range
	gzipped    bool
	generation int64 // 0 until the first answer, where any version will do
	done       bool
	writeErr   error
}

func (r *reading) ask(header http.Header) (io.Reader, int64) {
	if !r.gzipped {
		header.Del("Accept-Encoding") // where it stays, it keeps the server from unpacking what is stored
	}
	if r.rest.End > 0 {
		header.Set("Range", fmt.Sprintf("bytes=%d-%d", r.rest.Start, r.rest.End-1))
	} else if r.rest.Start > 0 {
		header.Set("Range", fmt.Sprintf("bytes=%d-", r.rest.Start))
	}
	return nil, 0
}

// receive takes a body that breaks off after some bytes as a success, so that the next request has fresh patience.
func (r *reading) receive(response *http.Response) error {
	served, _ := strconv.ParseInt(response.Header.Get("X-Goog-Generation"), 10, 64)
	switch r.generation = cmp.Or(r.generation, served); {
	case served != 0 && served != r.generation:
		return errReplaced
	case response.StatusCode == http.StatusOK: // a server may ignore a range
		if _, err := io.CopyN(io.Discard, response.Body, r.rest.Start); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
	case !strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", r.rest.Start)):
		return errors.New("the server sent another range than was asked for; check HTTPS_PROXY and any endpoint override")
	}
	body := io.Reader(response.Body)
	if r.rest.End > 0 {
		body = io.LimitReader(body, r.rest.End-r.rest.Start)
	}
	count, err := pour(r, body)
	if r.done = err == nil; count > 0 && r.writeErr == nil {
		return nil
	}
	return err
}

func (r *reading) Write(p []byte) (n int, _ error) {
	n, r.writeErr = r.to.Write(p)
	r.rest.Start += int64(n)
	return n, r.writeErr
}
