package passthrough

import (
	"context"
	"iter"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// List is the pages of a list, read as they are asked for.
type List struct {
	next  func() (resource.Resource, error, bool)
	Close func()
	held  []gjson.Result // the pages that were read, without any items that Items has yielded
}

// Pages starts a list. The caller must close it.
func (c Client) Pages(ctx context.Context, list rest.Request) *List {
	if mask := list.Query.Get("fields"); mask != "" && mask != "*" && !strings.Contains(mask, "nextPageToken") {
		list = list.With("fields", mask+",nextPageToken")
	}
	next, stop := iter.Pull2(c.API.Pages(ctx, list))
	return &List{next: next, Close: stop}
}

func (l *List) read() (more bool, err error) {
	page, err, more := l.next()
	if more && err == nil {
		l.held = append(l.held, gjson.Parse(string(page)))
	}
	return more && err == nil, err
}

// ItemsField reads the first page and, if more follow, names its longest array. An aggregated list has none.
func (l *List) ItemsField() (field string, err error) {
	if more, err := l.read(); !more || l.held[0].Get("nextPageToken").Str == "" {
		return "", err
	}
	longest := 0
	for key, value := range l.held[0].ForEach {
		if value.IsArray() && len(value.Raw) > longest {
			field, longest = key.Str, len(value.Raw)
		}
	}
	return field, nil
}

// Items streams that field of the first page and all later ones, and keeps only the rest of each.
func (l *List) Items(field string) resource.Stream {
	return func(yield func(resource.Resource, error) bool) {
		for more := true; more; {
			page := resource.Resource(l.held[len(l.held)-1].Raw)
			for item := range page.Items(gjson.Escape(field)) {
				if !yield(item, nil) {
					return
				}
			}
			l.held[len(l.held)-1] = gjson.Parse(strings.Clone(string(page.Without(resource.Key(field)))))
			var err error
			if more, err = l.read(); err != nil {
				yield("", err)
			}
		}
	}
}

// Rest is all that Items has not yielded, as if it had come in one page.
func (l *List) Rest() (resource.Resource, error) {
	for more, err := l.read(); more || err != nil; more, err = l.read() {
		if err != nil {
			return "", err
		}
	}
	var whole strings.Builder
	merge(&whole, l.held)
	return resource.Resource(whole.String()), nil
}

// merge joins arrays, and objects key by key. Of anything else the first stands.
func merge(out *strings.Builder, values []gjson.Result) {
	var parts []string
	switch {
	case values[0].IsArray():
		for _, array := range values {
			if items := strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(array.Raw, "["), "]")); items != "" {
				parts = append(parts, items)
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
