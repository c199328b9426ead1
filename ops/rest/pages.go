package rest

import (
	"context"
	"fmt"
	"strings"

	"github.com/gcops/gcops/ops/resource"
)

type page struct {
	content resource.Resource
	err     error
}

// Pages streams every page of the lists, fetching the next while the caller reads this one.
// Several lists are fetched at once and take turns, which is gcloud's order too.
func (c *Client) Pages(ctx context.Context, lists ...Request) resource.Stream {
	return func(yield func(resource.Resource, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		var turns []chan page
		for _, list := range lists {
			pages := make(chan page)
			turns = append(turns, pages)
			go c.fetchPages(ctx, list, pages)
		}
		defer func() {
			cancel()
			for _, pages := range turns {
				for range pages { // lets each fetcher end
				}
			}
		}()
		for len(turns) > 0 {
			next, open := <-turns[0]
			if !open {
				turns = turns[1:]
				continue
			}
			if !yield(next.content, next.err) || next.err != nil {
				return
			}
			turns = append(turns[1:], turns[0])
		}
	}
}

// Items streams the elements of one array field across every page.
func (c *Client) Items(ctx context.Context, field string, lists ...Request) resource.Stream {
	return func(yield func(resource.Resource, error) bool) {
		for page, err := range c.Pages(ctx, lists...) {
			if err != nil {
				yield("", err)
				return
			}
			for item := range page.Items(field) {
				if !yield(item, nil) {
					return
				}
			}
		}
	}
}

func (c *Client) fetchPages(ctx context.Context, list Request, pages chan<- page) {
	defer close(pages)
	seen := map[string]bool{}
	for {
		content, err := c.Do(ctx, list)
		token := strings.Clone(content.Text("nextPageToken"))
		if seen[token] {
			err = fmt.Errorf("the server sent the same page token twice for %s", list.Endpoint+strings.Join(list.Path, "/"))
		}
		if err != nil && len(seen) > 0 {
			err = fmt.Errorf("the list is incomplete from page %d on: %w", len(seen)+1, err)
		}
		pages <- page{content, err}
		if err != nil || token == "" {
			return
		}
		seen[token] = true
		list = list.With("pageToken", token)
	}
}
