package compute

import (
	"context"
	"net/http"
	"slices"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

const maxPageSize = 500

// Query says which resources to list.
type Query struct {
	Project    string
	Collection resource.Collection
	Locations  []resource.Location // every location when empty
	Filter     string              // in the server's language, which is not gcloud's
	PageSize   int                 // the largest when 0
	Fields     []string            // the top-level fields that the caller reads; all when nil
}

// Reading is the query for a caller that also reads one more field.
func (q Query) Reading(field string) Query {
	if q.Fields != nil {
		q.Fields = append(slices.Clip(q.Fields), field)
	}
	return q
}

// List streams resources in the server's order. If any part of the answer is missing, it ends with an error.
func (c *Client) List(ctx context.Context, query Query) resource.Stream {
	return func(yield func(resource.Resource, error) bool) {
		// The server's version may lack a field that the library has, so a rejected mask is dropped.
		retractable := query.mask() != ""
		for item, err := range c.Items(ctx, query.field(), c.listings(query)...) {
			if retractable && rest.IsStatus(err, http.StatusBadRequest) {
				query.Fields = nil
				c.List(ctx, query)(yield)
				return
			}
			if retractable = false; !yield(item, err) {
				return
			}
		}
	}
}

// field is where a page, or a scope of an aggregated one, has its items.
func (q Query) field() string {
	if len(q.Locations) == 0 {
		return string(q.Collection)
	}
	return "items"
}

func (c *Client) listings(query Query) (requests []rest.Request) {
	listing := func(collection resource.Name) rest.Request {
		request := c.Listing(collection, min(query.PageSize, maxPageSize))
		if mask := query.mask(); mask != "" {
			request = request.With("fields", mask)
		}
		if query.Filter != "" {
			request = request.With("filter", query.Filter)
		}
		return request
	}
	if len(query.Locations) == 0 {
		return []rest.Request{listing(resource.Join("projects", query.Project, "aggregated", string(query.Collection))).With("includeAllScopes", "true")}
	}
	for _, location := range query.Locations {
		requests = append(requests, listing(resource.Ref{Project: query.Project, Location: location, Collection: query.Collection}.Path().Collection()))
	}
	return requests
}
