// Package logging reads Cloud Logging.
package logging

import (
	"context"
	"errors"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Service is Cloud Logging.
var Service = &service.Service{Name: "logging", Path: "v2"}

// Entries are those that a ListLogEntriesRequest asks for. It pages by hand, because this method takes its token in the body.
// Its quota is small, so nothing is read ahead.
func Entries(ctx context.Context, client *service.Client, body resource.Resource) resource.Stream {
	return func(yield func(resource.Resource, error) bool) {
		for {
			request := client.Post("entries", "list", body)
			request.Effect = rest.Reads
			page, err := client.API.Do(ctx, request)
			token := page.Text("nextPageToken")
			if token != "" && token == body.Text("pageToken") {
				err = errors.New("the server sent the same page token twice")
			}
			if err != nil {
				yield("", err)
				return
			}
			for entry := range page.Items("entries") {
				if !yield(entry, nil) {
					return
				}
			}
			if token == "" {
				return
			}
			body = body.WithText("pageToken", token)
		}
	}
}
