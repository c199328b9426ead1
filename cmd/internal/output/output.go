// Package output flattens, filters, sorts, limits and prints a command's result, in gcloud's order.
package output

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/gcops/gcops/ops/service/schema"

	"github.com/gcops/gcops/cmd/internal/output/calendar"
	"github.com/gcops/gcops/cmd/internal/output/filter"
	"github.com/gcops/gcops/cmd/internal/output/format"
	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/regex"
	"github.com/gcops/gcops/cmd/internal/output/transform"
	"github.com/gcops/gcops/cmd/internal/output/value"
	"github.com/gcops/gcops/ops/resource"
)

// Options is what the command and its user ask of the output.
type Options struct {
	DefaultFormat   string // the command's own, which lends its labels and transforms; "" is gcloud's `default`
	Format, Filter  string // the user's flags, "" when absent
	Flatten, SortBy []string
	DefaultFlatten  []string // the command's own, used when Flatten is nil
	Limit           int      // 0 is no limit
	PageSize        int      // a table repeats its heading after this many rows
	URI             bool
	Link            func(resource.Name) string            // the URL of a row that has only its name; may be nil
	NameOf          func(resource.Resource) resource.Name // the name to link, where no field of a row has it
	Type            schema.Type                           // of the rows
	Verbatim        bool                                  // rows are printed as the server wrote them, as gcloud does with Compute's lists
	TypedFields     []string                              // of verbatim rows, those that are typed all the same, by their own kind
	Transforms      keypath.Transforms                    // the API's own
	Terminal        bool                                  // stdout is a terminal
	TerminalWidth   int                                   // what :wrap columns fit into; 0 is 80
	Now             time.Time
	TimeZone        func() *time.Location // the local zone; nil is UTC
	Warn            func(message string)
}

// Plan is compiled Options. It prints one result at a time.
type Plan struct {
	options Options
	format  *format.Format
	filter  *filter.Filter // nil without --filter
	flatten []keypath.Key
	sortBy  []sortKey
	types   *schema.Document
}

// Compile parses every expression, so that a mistake is reported before any request is sent.
func Compile(options Options) (*Plan, error) {
	p := &Plan{options: options}
	p.As(options.Type)
	var err error
	if options.Flatten == nil {
		options.Flatten = options.DefaultFlatten
	}
	if p.flatten, err = parseFlatten(options.Flatten); err != nil {
		return nil, fmt.Errorf("--flatten: %w", err)
	}
	if p.sortBy, err = parseSortKeys(options.SortBy); err != nil {
		return nil, fmt.Errorf("--sort-by: %w", err)
	}
	scope := keypath.Scope{
		Transforms: []keypath.Transforms{transform.General, filter.Transform},
		Clock:      calendar.Clock{Now: options.Now, Local: options.TimeZone},
		Patterns:   &regex.Compiler{},
	}
	if options.Transforms != nil {
		scope.Transforms = append([]keypath.Transforms{options.Transforms}, scope.Transforms...)
	}
	if p.format, err = format.Compile(scope, p.formatLayers()...); err != nil {
		return nil, fmt.Errorf("--format: %w", err)
	}
	if options.Filter != "" {
		if p.filter, err = filter.Compile(options.Filter, p.format.Scope()); err != nil {
			return nil, fmt.Errorf("--filter: %w", err)
		}
	}
	return p, nil
}

// formatLayers is the command's format, then the user's, then the order for a table.
func (p *Plan) formatLayers() []string {
	layers := []string{cmp.Or(p.options.DefaultFormat, "default"), p.options.Format}
	switch {
	case p.options.Format == "" && p.options.URI:
		return []string{"value(.)"}
	case len(p.sortBy) > 0:
		return append(layers, tableOrder(p.sortBy))
	case p.options.Format == "default":
		return layers[1:] // nothing is lent to it
	}
	return layers
}

// Silent reports whether nothing is printed whatever the rows are, so that a read can be skipped.
func (p *Plan) Silent() bool { return p.format.Silent() }

// Fields lists the top-level fields that the plan can read, or is nil if it needs them all. A key
// may be misspelt or match several spellings, so the list can hold names that the API lacks.
func (p *Plan) Fields() []string {
	var fields keypath.Fields
	if p.options.URI {
		fields.AddNames("selfLink", "instance")
	} else {
		fields = p.format.Fields()
	}
	if p.filter != nil {
		fields.Merge(p.filter.Fields())
	}
	for _, key := range p.flatten {
		fields.Add(key, nil)
	}
	for _, by := range p.sortBy {
		fields.Add(by.key, nil)
	}
	fields.AddNames("kind") // for its type, and so that no row becomes empty
	return fields.Names()
}

// List prints a list and counts its rows. It stops pulling at the limit. After an error it
// writes no more, so a short result prints nothing and a long JSON array stays unclosed.
func (p *Plan) List(w io.Writer, rows resource.Stream) (count int, err error) {
	out := p.output(w)
	printer := p.format.NewPrinter(out)
	selected := 0
	for row, err := range p.sorted(p.filtered(rows)) {
		if err != nil {
			return count, err
		}
		if size := p.options.PageSize; size > 0 && selected > 0 && selected%size == 0 {
			if err := printer.Page(); err != nil {
				return count, err
			}
		}
		if p.options.URI {
			row = p.uri(row)
		}
		if !p.options.URI || !row.IsNull() {
			if err := cmp.Or(printer.Add(row, true), out.Spill()); err != nil {
				return count, err
			}
			count++
		}
		if selected++; selected == p.options.Limit {
			break
		}
	}
	p.warnOfFilter()
	return count, finish(printer, out)
}

// One prints a single object. Flattening or filtering makes a list of it, as in gcloud.
func (p *Plan) One(w io.Writer, row resource.Resource) error {
	rows := resource.Each(row)
	if value.Parse(string(row)).Kind() == value.List {
		rows = func(yield func(resource.Resource, error) bool) {
			row.Items("@this")(func(item resource.Resource) bool { return yield(item, nil) })
		}
	} else if len(p.flatten) == 0 && p.filter == nil && !p.options.URI {
		out := p.output(w)
		printer := p.format.NewPrinter(out)
		// An API's answer is a result even when it has no fields.
		if v := p.typed(value.Parse(string(row))); v.Truthy() || v.Kind() == value.Map && p.options.Type.Name != "" {
			if err := printer.Add(v, false); err != nil {
				return err
			}
		}
		return finish(printer, out)
	}
	_, err := p.List(w, rows)
	return err
}

func (p *Plan) uri(row value.Value) value.Value {
	if nameOf := p.options.NameOf; nameOf != nil {
		return value.Text(p.options.Link(nameOf(resource.Resource(row.AppendJSON(nil)))))
	}
	link, name := transform.URI(row), row.Field("name").Text()
	if link.IsNull() && name != "" && p.options.Link != nil {
		return value.Text(p.options.Link(resource.Name(name)))
	}
	return link
}

func finish(printer format.Printer, out *format.Output) error {
	if err := printer.Finish(); err != nil {
		return err
	}
	return out.Flush()
}

func (p *Plan) output(w io.Writer) *format.Output {
	return &format.Output{Writer: w, Terminal: p.options.Terminal, Width: p.options.TerminalWidth}
}

// rowStream yields rows that are good only until the next. An error is the last thing it yields.
type rowStream = func(yield func(value.Value, error) bool)

func (p *Plan) filtered(resources resource.Stream) rowStream {
	return func(yield func(value.Value, error) bool) {
		if p.filter != nil {
			p.filter.Reset()
		}
		var index value.Index
		offer := func(row value.Value, err error) bool {
			selected := true
			if row = index.Over(row); p.filter != nil && err == nil {
				if selected, err = p.filter.Match(row); err != nil {
					err = fmt.Errorf("--filter: %w", err)
				}
			}
			return !selected && err == nil || yield(row, err) && err == nil
		}
		for r, err := range resources {
			if err != nil {
				offer(value.Value{}, err)
				return
			}
			if !flattenRow(p.typed(value.Parse(string(r))), p.flatten, offer) {
				return
			}
		}
	}
}

func (p *Plan) warnOfFilter() {
	if p.filter == nil || p.options.Warn == nil {
		return
	}
	p.filter.WarnOfLeftOut(p.options.Warn)
	if keys := p.filter.AbsentKeys(); len(keys) > 0 {
		p.options.Warn("no resource has these --filter keys: " + strings.Join(keys, ", "))
	}
}
