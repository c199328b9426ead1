package storage

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/gcops/gcops/ops/rest"
)

// chunkSize is what a stream holds in memory, twice, and the most that goes in one request with no way to resume.
const chunkSize = 8 << 20

// UploadFile writes content that can be read more than once. The server checks it against a checksum that was taken
// first, so a file that changes meanwhile makes no object.
func (c *Client) UploadFile(ctx context.Context, w Write, content io.ReaderAt, size int64) (Object, error) {
	sum, err := ChecksumOf(io.NewSectionReader(content, 0, size))
	if err != nil {
		return Object{}, err
	}
	return c.guarded(ctx, w, mostRestarts, func(condition Condition) (written Object, _ Checksum, err error) {
		whole := io.NewSectionReader(content, 0, sum.Size)
		if sum.Size <= chunkSize {
			written, err = c.uploadWhole(ctx, w, condition, whole, sum)
			return written, sum, err
		}
		session, err := c.startSession(ctx, w, condition, sum.String())
		if err == nil {
			written, err = session.send(ctx, whole, &sum)
		}
		return written, sum, err
	})
}

// Upload writes a stream of any length in constant memory. If reading it fails, no object is made.
// It may return while a last Read is under way.
func (c *Client) Upload(ctx context.Context, w Write, content io.Reader) (Object, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	next := readChunks(ctx, content)
	chunk, err := next()
	if err != nil {
		return Object{}, err
	}
	if chunk.last {
		return c.UploadFile(ctx, w, bytes.NewReader(chunk.bytes), int64(len(chunk.bytes)))
	}
	return c.guarded(ctx, w, 0, func(condition Condition) (written Object, sum Checksum, err error) {
		session, err := c.startSession(ctx, w, condition, "")
		for err == nil {
			_, _ = sum.Write(chunk.bytes)
			part := io.NewSectionReader(bytes.NewReader(chunk.bytes), 0, int64(len(chunk.bytes)))
			if chunk.last {
				written, err = session.send(ctx, part, &sum)
				break
			}
			if _, err = session.send(ctx, part, nil); err == nil {
				chunk, err = next()
			}
		}
		return written, sum, err
	})
}

type chunk struct {
	bytes []byte
	last  bool
	err   error
}

// readChunks fills one buffer while the caller sends the other. A chunk is good until the next is asked for.
func readChunks(ctx context.Context, content io.Reader) (next func() (chunk, error)) {
	chunks := make(chan chunk)
	go func() {
		reader := bufio.NewReader(content)
		var buffers [2]bytes.Buffer
		for turn := 0; ; turn = 1 - turn {
			buffer := &buffers[turn]
			buffer.Reset()
			buffer.Grow(chunkSize + bytes.MinRead)
			_, err := io.CopyN(buffer, reader, chunkSize)
			if err == nil {
				_, err = reader.Peek(1)
			}
			read := chunk{bytes: buffer.Bytes(), last: err == io.EOF} //nolint:errorlint // a wrapped one is a failure
			if !read.last {
				read.err = err
			}
			select {
			case chunks <- read:
			case <-ctx.Done():
				return
			}
			if err != nil {
				return
			}
		}
	}()
	return func() (chunk, error) {
		select {
		case read := <-chunks:
			return read, read.err
		case <-ctx.Done():
			return chunk{}, context.Cause(ctx)
		}
	}
}

// insert is the request that starts an upload, and the description of the object that goes with it.
func (c *Client) insert(w Write, condition Condition, uploadType, crc32c string) (rest.Request, []byte) {
	request := c.mediaRequest(http.MethodPost, "upload", URL{Bucket: w.To.Bucket}.path()+"/o")
	request.Query.Set("uploadType", uploadType)
	request.Query.Set("name", w.To.Name)
	setText(request.Query, "predefinedAcl", w.PredefinedACL)
	setText(request.Query, "kmsKeyName", w.KMSKey)
	condition.addTo(request.Query)
	w.ContentType = cmp.Or(w.ContentType, unknownType)
	description, _ := json.Marshal(struct { //nolint:errchkjson // strings always encode
		Attributes
		Name   string `json:"name"`
		CRC32C string `json:"crc32c,omitempty"`
	}{w.Attributes, w.To.Name, crc32c})
	return request, description
}

const unknownType = "application/octet-stream"

// uploadWhole sends the description and the content in one request.
func (c *Client) uploadWhole(ctx context.Context, w Write, condition Condition, content *io.SectionReader, sum Checksum) (Object, error) {
	request, description := c.insert(w, condition, "multipart", sum.String())
	boundary := rand.Text()
	head := fmt.Appendf(nil, "--%s\r\nContent-Type: application/json\r\n\r\n%s\r\n--%[1]s\r\nContent-Type: %[3]s\r\n\r\n", boundary, description, unknownType)
	tail := []byte("\r\n--" + boundary + "--\r\n")
	length := int64(len(head)+len(tail)) + sum.Size
	answer, err := c.API.Stream(ctx, request, rest.Media{Send: func(header http.Header) (io.Reader, int64) {
		header.Set("Content-Type", "multipart/related; boundary="+boundary)
		return io.MultiReader(bytes.NewReader(head), io.NewSectionReader(content, 0, sum.Size), bytes.NewReader(tail)), length
	}})
	if err != nil {
		return Object{}, err
	}
	w.moved(sum.Size)
	written := objectOf(w.To.Bucket, answer)
	return written, sum.verify(written)
}
