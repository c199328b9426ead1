package storage

import (
	"context"
	"net/http"
	"net/url"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/ops/resource"
)

// Object is one version of an object. In a listing it may also be a folder or a bucket.
type Object struct {
	URL
	Size     int64
	CRC32C   string // in base64
	Gzipped  bool   // stored with Content-Encoding: gzip
	IsFolder bool   // a prefix that names share, or a bucket
	Raw      resource.Resource
}

func objectOf(bucket string, raw resource.Resource) Object {
	object := Object{URL: URL{Bucket: bucket}, Raw: raw}
	gjson.Parse(string(raw)).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "name":
			object.Name = value.Str
		case "generation":
			object.Generation = value.Int()
		case "size":
			object.Size = value.Int()
		case "crc32c":
			object.CRC32C = value.Str
		case "contentEncoding":
			object.Gzipped = value.Str == "gzip"
		}
		return true
	})
	return object
}

// Object reads what is known of an object, without its content.
func (c *Client) Object(ctx context.Context, at URL, projection Projection) (Object, error) {
	if err := at.CheckName(); err != nil {
		return Object{}, err
	}
	request := c.request(http.MethodGet, at.path())
	setText(request.Query, "projection", string(projection))
	setNumber(request.Query, "generation", at.Generation)
	raw, err := c.API.Do(ctx, request)
	return objectOf(at.Bucket, raw), err
}

// Condition makes a change fail with status 412 unless the live object is as it says. A nil field demands nothing.
type Condition struct {
	Generation     *int64 // 0 demands that there is no object
	Metageneration *int64
}

func (c Condition) addTo(query url.Values) {
	if c.Generation != nil {
		query.Set("ifGenerationMatch", strconv.FormatInt(*c.Generation, 10))
	}
	if c.Metageneration != nil {
		query.Set("ifMetagenerationMatch", strconv.FormatInt(*c.Metageneration, 10))
	}
}

// Delete deletes the version that the URL names for good. Without a generation it deletes the live object, of which
// a bucket with versioning keeps a copy. The condition should then name the generation, or a repeat could hit a newer one.
func (c *Client) Delete(ctx context.Context, at URL, condition Condition) error {
	if err := at.CheckName(); err != nil {
		return err
	}
	request := c.request(http.MethodDelete, at.path())
	setNumber(request.Query, "generation", at.Generation)
	condition.addTo(request.Query)
	return c.delete(ctx, request)
}

// Update changes the given fields of one version of an object.
func (c *Client) Update(ctx context.Context, object Object, settings resource.Resource) error {
	request := c.request(http.MethodPatch, object.path())
	setNumber(request.Query, "generation", object.Generation)
	request.Body = settings
	_, err := c.API.Do(ctx, request)
	return err
}
