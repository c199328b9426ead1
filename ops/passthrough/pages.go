package passthrough

import (
	"context"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// AllPages reads a whole list, as if it had come in one page.
func (c Client) AllPages(ctx context.Context, list rest.Request) (resource.Resource, error) {
	if mask := list.Query.Get("fields"); mask != "" && mask != "*" && !strings.Contains(mask, "nextPageToken") {
		list.Query.Set("fields", mask+",nextPageToken")
	}
	var pages []gjson.Result
	for page, err := range c.API.Pages(ctx, list) {
		if err != nil {
			return "", err
		}
		pages = append(pages, gjson.Parse(string(page)))
	}
	var whole strings.Builder
	merge(&whole, pages)
	return resource.Resource(whole.String()), nil
}

// merge joins arrays, and objects key by key. Of anything else the first stands.
func merge(out *strings.Builder, values []gjson.Result) {
	var parts []string
	switch {
	case values[0].IsArray():
		for _, array := range values {
			for _, item := range array.Array() {
				parts = append(parts, item.Raw)
			}
		}
		out.WriteString("[" + strings.Join(parts, ",") + "]")
	case values[0].IsObject():
		fields := map[string][]gjson.Result{}
		for _, object := range values {
			for key, value := range object.ForEach {
				// An aggregated list says this of every scope that has its items on another page.
				if key.Str == "nextPageToken" || value.Get("code").Str == "NO_RESULTS_ON_PAGE" {
					continue
				}
				if fields[key.Str] == nil {
					parts = append(parts, key.Str)
				}
				fields[key.Str] = append(fields[key.Str], value)
			}
		}
		out.WriteByte('{')
		for i, key := range parts {
			if i > 0 {
				out.WriteByte(',')
			}
			out.WriteString(string(resource.String(key)) + ":")
			merge(out, fields[key])
		}
		out.WriteByte('}')
	default:
		out.WriteString(values[0].Raw)
	}
}
