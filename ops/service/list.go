package service

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// Listing is the request for a collection's first page. A page size of 0 leaves it to the server.
func (c *Client) Listing(collection resource.Name, pageSize int) rest.Request {
	request := c.Request(http.MethodGet, collection)
	if pageSize > 0 {
		return request.With(cmp.Or(c.Service.PageSize, "pageSize"), strconv.Itoa(pageSize))
	}
	return request
}

// List streams a collection whose pages hold their items under the collection's own name.
func (c *Client) List(ctx context.Context, collection resource.Name) resource.Stream {
	return c.Items(ctx, collection.ID(), c.Listing(collection, 0))
}

// Items streams one field of every page, in the server's order. A page of one of Compute's aggregated lists
// has that field in each of its scopes. If any part of the list is missing, the stream ends with *Incomplete.
func (c *Client) Items(ctx context.Context, field string, lists ...rest.Request) resource.Stream {
	return func(yield func(resource.Resource, error) bool) {
		reader := pageReader{field: field, yield: yield}
		for page, err := range c.API.Pages(ctx, lists...) {
			if err != nil {
				yield("", err)
				return
			}
			if !reader.read(gjson.Parse(string(page))) {
				return
			}
		}
		if err := reader.incomplete(); err != nil {
			yield("", fmt.Errorf("%s: %w", strings.Join(lists[0].Path, "/"), err))
		}
	}
}

// Incomplete is a list that the server says is not whole.
type Incomplete struct{ Missing []string }

func (e *Incomplete) Error() string {
	return fmt.Sprintf("the list is incomplete; missing: %s\nTry again, or list the other locations only.", strings.Join(e.Missing, "; "))
}

// CheckWhole returns *Incomplete for a page that says it lacks something.
func CheckWhole(page resource.Resource) error {
	var reader pageReader
	reader.read(gjson.Parse(string(page)))
	return reader.incomplete()
}

// pageReader walks each page once, and notes what the server says is missing.
type pageReader struct {
	field   string
	yield   func(resource.Resource, error) bool
	missing []string
}

// read takes a page, or one scope of an aggregated page. It returns false once the caller has had enough.
func (p *pageReader) read(object gjson.Result) bool {
	more := true
	object.ForEach(func(key, value gjson.Result) bool {
		switch {
		case key.Str == "items" && value.IsObject():
			value.ForEach(func(_, scope gjson.Result) bool { more = p.read(scope); return more })
		case key.Str == p.field && p.yield != nil:
			value.ForEach(func(_, item gjson.Result) bool { more = p.yield(resource.Resource(item.Raw), nil); return more })
		case strings.HasPrefix(key.Str, "unreachable") || key.Str == "missingZones" || key.Str == "failedLocations":
			if value.IsArray() {
				for _, place := range value.Array() {
					p.missing = append(p.missing, strings.Clone(place.String()))
				}
			}
		case key.Str == "warning" || key.Str == "warnings":
			for _, warning := range value.Array() {
				if code := warning.Get("code").Str; strings.HasSuffix(code, "UNREACHABLE") || code == "PARTIAL_SUCCESS" {
					p.missing = append(p.missing, code+": "+warning.Get("message").Str)
				}
			}
		}
		return more
	})
	return more
}

func (p *pageReader) incomplete() error {
	if len(p.missing) == 0 {
		return nil
	}
	slices.Sort(p.missing)
	return &Incomplete{slices.Compact(p.missing)}
}
