// Package urlmaps declares `gcops compute url-maps`.
package urlmaps

import (
	"fmt"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// Group is `gcops compute url-maps`.
var Group = &cli.Command{Name: "url-maps", Summary: "Work with URL maps", Commands: []*cli.Command{invalidate}}

var (
	kind       = shape.ComputeKind{Collection: "urlMaps", Scopes: []resource.Scope{resource.Global}}
	globalFlag = cli.Bool("global", "The map is global, as every one with a cache is")

	matchers = fields.Fields{
		fields.Of("path", cli.Value("path", "PATH", "Drop this path; a * at its end stands for any rest", parsePath), resource.String),
		fields.Of("host", cli.Name("host", "HOST", "Drop only what this host served"), resource.String),
		fields.Of("cacheTags", cli.Value("tags", "TAG,...", "Drop what has any of these cache tags", fields.AtLeastOne(cli.NotEmpty)), fields.Texts),
	}
)

func parsePath(text string) (string, error) {
	if !strings.HasPrefix(text, "/") || strings.ContainsAny(strings.TrimSuffix(text, "*"), "*?#") {
		return "", fmt.Errorf("%q must start with /, and have no ? or #, and no * but at its end", text)
	}
	return text, nil
}

var invalidate = &cli.Command{
	Name:     "invalidate-cdn-cache",
	Summary:  "Drop content from Cloud CDN's caches",
	Examples: []string{"gcops compute url-maps invalidate-cdn-cache site --path='/assets/*' --async"},
	Flags:    cli.Flags{matchers.Flags(), globalFlag, shape.AsyncFlag},
	Check:    fields.NeedSome(matchers.Flags()),
	Format:   "none",
	Action: kind.Change(func(c *cli.Call, ref resource.Ref) (compute.Change, error) {
		body, err := matchers.Fill(c, ref, resource.Empty)
		return compute.Change{Target: ref, Verb: "invalidateCache", Body: body}, err
	}),
}
