package opstest

import (
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// storedLength marks a reply that is an object's content, which is never compressed on its way.
const storedLength = "X-Goog-Stored-Content-Length"

// resumableUpload keeps the request that started it, whose conditions count again at its end.
type resumableUpload struct {
	start    *storageCall
	received strings.Builder
	result   *reply
}

func init() {
	storageMediaHandlers["storage.objects.insert"] = insertObject
	storageMediaHandlers["storage.uploads.continue"] = continueUpload
	storageMediaHandlers["storage.objects.download"] = downloadObject
}

func insertObject(c *storageCall) (reply, error) {
	switch c.query.Get("uploadType") {
	case "media":
		c.body = Object{}
		return c.finishUpload(c.content, c.request.Header.Get("Content-Type"))
	case "multipart":
		return uploadMultipart(c)
	case "resumable":
		return startUpload(c)
	default:
		return reply{}, invalid("Upload requests must include an uploadType URL parameter and a URL path beginning with /upload/")
	}
}

func (c *storageCall) uploadedName() string { return cmp.Or(c.query.Get("name"), text(c.body, "name")) }

func (c *storageCall) finishUpload(content, contentType string) (reply, error) {
	c.body["contentType"] = cmp.Or(text(c.body, "contentType"), contentType, "application/octet-stream")
	v, err := c.write(c.names["bucket"], c.uploadedName(), content, c.body)
	if err != nil {
		return reply{}, err
	}
	return c.inJSON(c.project(v), nil)
}

func uploadMultipart(c *storageCall) (reply, error) {
	_, boundary, _ := strings.Cut(c.request.Header.Get("Content-Type"), "boundary=")
	reader := multipart.NewReader(strings.NewReader(c.content), strings.Trim(boundary, `'"`)) // gcloud's are single quotes
	var parts [2]strings.Builder
	var contentType string
	for i := range parts {
		part, err := reader.NextRawPart()
		if err != nil {
			return reply{}, err
		}
		if _, err := io.Copy(&parts[i], part); err != nil {
			return reply{}, err
		}
		contentType = part.Header.Get("Content-Type")
	}
	if err := c.readDescription(parts[0].String()); err != nil {
		return reply{}, err
	}
	return c.finishUpload(parts[1].String(), contentType)
}

func startUpload(c *storageCall) (reply, error) {
	if err := c.readDescription(c.content); err != nil {
		return reply{}, err
	}
	if _, err := c.checkWrite(c.names["bucket"], c.uploadedName()); err != nil {
		return reply{}, err
	}
	answer := replyWith(http.StatusOK, "text/plain", "")
	answer.header.Set("Location", fmt.Sprintf("%s%s&upload_id=%d", c.origin(), c.request.URL.RequestURI(), len(c.storage.uploads)))
	c.storage.uploads = append(c.storage.uploads, &resumableUpload{start: c})
	return answer, nil
}

var contentRange = regexp.MustCompile(`^bytes (?:(\d+)-(\d+)|\*)/(\d+|\*)$`)

// continueUpload takes a chunk, or says how far the upload is. Under a Cut it keeps only half of the chunk.
func continueUpload(c *storageCall) (reply, error) {
	const unit = 256 << 10
	id, err := strconv.Atoi(c.query.Get("upload_id"))
	if err != nil || id < 0 || id >= len(c.storage.uploads) {
		return reply{}, notFound("upload")
	}
	upload, parts := c.storage.uploads[id], contentRange.FindStringSubmatch(c.request.Header.Get("Content-Range"))
	if upload.result != nil {
		return *upload.result, nil
	}
	if parts == nil {
		return reply{}, invalid("Failed to parse Content-Range header.")
	}
	if chunk := c.content; parts[1] != "" {
		first, _ := strconv.Atoi(parts[1])
		last, _ := strconv.Atoi(parts[2])
		if first > upload.received.Len() || last+1-first != len(chunk) || parts[3] == "*" && len(chunk)%unit != 0 {
			return reply{}, invalid("Invalid request. The Content-Range does not fit the %d bytes that were already uploaded.", upload.received.Len())
		}
		if c.fault.Mishap == Cut {
			chunk = chunk[:len(chunk)/2/unit*unit]
		}
		upload.received.WriteString(chunk[min(len(chunk), upload.received.Len()-first):])
	}
	if parts[3] != strconv.Itoa(upload.received.Len()) {
		answer := replyWith(http.StatusPermanentRedirect, "text/plain", "")
		if upload.received.Len() > 0 {
			answer.header.Set("Range", fmt.Sprint("bytes=0-", upload.received.Len()-1))
		}
		return answer, nil
	}
	if crc32c, ok := strings.CutPrefix(c.request.Header.Get("X-Goog-Hash"), "crc32c="); ok {
		upload.start.body["crc32c"] = crc32c
	}
	answer, err := upload.start.finishUpload(upload.received.String(), upload.start.request.Header.Get("X-Upload-Content-Type"))
	if err == nil {
		upload.result = &answer
	}
	return answer, err
}

// downloadObject unpacks a gzipped object, and ignores the range, for a client that does not accept gzip.
func downloadObject(c *storageCall) (reply, error) {
	v, err := c.findVersion(c.names["bucket"], c.names["object"], c.query.Get("generation"))
	if err == nil {
		err = c.checkConditions(v)
	}
	if err != nil {
		return reply{}, err
	}
	page, encoding := httptest.NewRecorder(), text(v.fields, "contentEncoding")
	header := page.Header()
	header.Set("Content-Type", cmp.Or(text(v.fields, "contentType"), "application/octet-stream"))
	header.Set("X-Goog-Generation", strconv.Itoa(v.generation))
	header.Set("X-Goog-Hash", "crc32c="+v.crc32c+",md5="+v.md5)
	header.Set("X-Goog-Stored-Content-Encoding", cmp.Or(encoding, "identity"))
	header.Set(storedLength, strconv.Itoa(len(v.content)))
	if encoding == "gzip" && !strings.Contains(c.request.Header.Get("Accept-Encoding"), "gzip") {
		unpacked, err := gzip.NewReader(strings.NewReader(v.content))
		if err != nil {
			return reply{}, err
		}
		_, _ = page.Body.ReadFrom(unpacked)
	} else {
		http.ServeContent(page, c.request, "", time.Time{}, strings.NewReader(v.content))
		if encoding != "" && page.Code/100 == 2 {
			header.Set("Content-Encoding", encoding)
		}
	}
	return reply{status: page.Code, header: header, body: render(page.Body.String())}, nil
}
