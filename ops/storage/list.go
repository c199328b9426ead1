package storage

import (
	"context"
	"iter"
	"net/http"
)

// Objects yields a listing as it arrives. An error is the last thing that it yields.
type Objects = iter.Seq2[Object, error]

// Fields are the fields of each object that a listing asks for. Empty asks for all.
type Fields string

// The usual choices of fields.
const (
	Names     Fields = "name,generation,size"
	Contents  Fields = "name,generation,size,crc32c,contentEncoding,metadata,timeCreated,timeDeleted"
	AllFields Fields = ""
)

// Listing says what to list.
type Listing struct {
	Fields     Fields
	Projection Projection
	Versions   bool   // noncurrent versions too
	Shallow    bool   // folders stand for what lies under them
	From       string // skips the names before this one
}

// List yields the objects whose names start with the URL's, by name. In each page the folders follow the objects.
func (c *Client) List(ctx context.Context, prefix URL, listing Listing) Objects {
	request := c.request(http.MethodGet, URL{Bucket: prefix.Bucket}.path()+"/o")
	setText(request.Query, "prefix", prefix.Name)
	setText(request.Query, "startOffset", listing.From)
	setText(request.Query, "projection", string(listing.Projection))
	if listing.Fields != AllFields {
		request.Query.Set("fields", "nextPageToken,prefixes,items("+string(listing.Fields)+")")
	}
	if listing.Shallow {
		request.Query.Set("delimiter", "/")
	}
	if listing.Versions {
		request.Query.Set("versions", "true")
	}
	return func(yield func(Object, error) bool) {
		for page, err := range c.API.Pages(ctx, request) {
			if err != nil {
				yield(Object{}, err)
				return
			}
			for item := range page.Items("items") {
				if !yield(objectOf(prefix.Bucket, item), nil) {
					return
				}
			}
			for _, folder := range page.Get("prefixes").Array() {
				if !yield(Object{URL: URL{Bucket: prefix.Bucket, Name: folder.Str}, IsFolder: true}, nil) {
					return
				}
			}
		}
	}
}

// Collect reads a whole listing.
func Collect(objects Objects) ([]Object, error) {
	var all []Object
	for object, err := range objects {
		if err != nil {
			return nil, err
		}
		all = append(all, object)
	}
	return all, nil
}
