package functions

import (
	"context"
	"slices"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// Everywhere stands for all regions.
const Everywhere = "-"

// Listing says which functions to list.
type Listing struct {
	Project  string
	Regions  []string
	PageSize int
	OneForm  bool // the first generation's too are shown as the second API does
}

// List yields the second generation's functions, and then the first's.
func (c Client) List(ctx context.Context, listing Listing) resource.Stream {
	if listing.OneForm {
		return c.list(ctx, Second, listing, "")
	}
	return func(yield func(resource.Resource, error) bool) {
		for function, err := range c.list(ctx, Second, listing, `environment="`+string(Second)+`"`) {
			if !yield(function, err) || err != nil {
				return
			}
		}
		older := listing
		var err error
		if older.Regions, err = c.firstRegions(ctx, listing); err != nil {
			yield("", err)
		} else if len(older.Regions) > 0 {
			c.list(ctx, First, older, "")(yield)
		}
	}
}

// firstRegions leaves out the regions that the first generation never reached.
func (c Client) firstRegions(ctx context.Context, listing Listing) ([]string, error) {
	if slices.Equal(listing.Regions, []string{Everywhere}) {
		return listing.Regions, nil
	}
	locations, err := resource.Collect(c.Of(First).List(ctx, resource.Join("projects", listing.Project, "locations")))
	known := append(resource.List(locations...).Texts("#.locationId"), Everywhere)
	return slices.DeleteFunc(slices.Clone(listing.Regions), func(region string) bool { return !slices.Contains(known, region) }), err
}

func (c Client) list(ctx context.Context, generation Generation, listing Listing, filter string) resource.Stream {
	client := c.Of(generation)
	requests := make([]rest.Request, len(listing.Regions))
	for i, region := range listing.Regions {
		if requests[i] = client.Listing(resource.Join("projects", listing.Project, "locations", region, "functions"), listing.PageSize); filter != "" {
			requests[i] = requests[i].With("filter", filter)
		}
	}
	return client.Items(ctx, "functions", requests...)
}
