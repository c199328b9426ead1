// Package format prints resources as gcloud's --format language says.
package format

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

// Format is a compiled format: a printer's name, its options, and a projection.
type Format struct {
	name       string
	options    options
	projection *projection
}

// Compile reads expressions in order, each on top of those before. An earlier projection lends
// its labels, attributes and transforms to a later one.
func Compile(scope keypath.Scope, expressions ...string) (*Format, error) {
	return compile(context{scope: scope, keyParts: new(0)}, expressions...)
}

// context is what a format shares with those nested in it.
type context struct {
	scope    keypath.Scope
	keyParts *int // counted against maxKeyParts
	depth    int
}

func compile(context context, expressions ...string) (*Format, error) {
	f := &Format{options: options{}, projection: newProjection(context)}
	p := parser{format: f, projection: f.projection}
	for _, expression := range expressions {
		if err := p.parse(expression); err != nil {
			return nil, err
		}
	}
	if p.named {
		f.projection.reset()
	}
	return f, f.check()
}

func (f *Format) check() error {
	switch f.name {
	case "table", "csv", "value", "get":
		if len(f.projection.columns) == 0 && !f.Silent() {
			return fmt.Errorf("%s needs keys, as in %[1]s(name, status)", f.name)
		}
	case "multi":
		for _, column := range f.projection.columns {
			if column.subformat == nil {
				return fmt.Errorf("multi needs a format for each key, as in %s:format=json", column.key)
			}
		}
	case "yaml", "default":
		if f.options.has("version") {
			return fmt.Errorf("yaml[version] is %w", value.ErrUnsupported)
		}
	}
	return nil
}

func printerNames() []string {
	return []string{"config", "csv", "default", "disable", "flattened", "get", "json", "list", "multi", "none", "table", "text", "value", "yaml"}
}

// Scope holds the labels and transforms that a filter can use beside this format.
func (f *Format) Scope() *keypath.Scope { return &f.projection.scope }

// Silent reports whether the format prints nothing, whatever the rows are.
func (f *Format) Silent() bool {
	return f.name == "" || f.name == "none" || f.name == "disable" || f.options.has("disable")
}

// Fields is what the format reads.
func (f *Format) Fields() (fields keypath.Fields) {
	switch {
	case f.Silent():
	case len(f.projection.columns) == 0:
		fields.AddEverything()
	default:
		fields = f.projection.fields(f.byColumns() && f.transformsColumns())
	}
	return fields
}

func (f *Format) byColumns() bool {
	return slices.Contains([]string{"table", "csv", "value", "get", "list"}, f.name)
}

// printer is one output format. Its methods append to an Output.
type printer interface {
	// add takes one record. listed is false for a result that is a single object.
	add(record value.Value, listed bool) error
	// finish ends the result. The printer can then start another.
	finish() error
}

// Printer prints the rows of one result.
type Printer struct{ printer }

// NewPrinter starts a result.
func (f *Format) NewPrinter(out *Output) Printer { return Printer{f.printer(out)} }

func (f *Format) printer(out *Output) printer {
	if f.Silent() {
		return silence{}
	}
	switch f.name {
	case "table":
		return newTable(f, out)
	case "csv", "value", "get":
		return newDelimited(f, out)
	case "json":
		return &jsonPrinter{out: out, pruner: f.pruner(true)}
	case "flattened", "text":
		return newFlattened(f, out)
	case "list":
		return newList(f, out)
	case "config":
		return newConfig(f, out)
	case "multi":
		return newMulti(f, out)
	}
	return &yamlPrinter{pruner: f.pruner(true), emitter: yamlEmitter{out: out, null: cmp.Or(f.options.text("null", ""), "null")}}
}

// Add prints a row. listed is false for a result that is a single object.
func (p Printer) Add(row value.Value, listed bool) error { return p.add(row, listed) }

// Page ends a page of --page-size rows, which only a table shows.
func (p Printer) Page() error {
	if t, ok := p.printer.(*table); ok {
		return t.page()
	}
	return nil
}

// Finish ends the result.
func (p Printer) Finish() error { return p.finish() }

// addResult adds each item of a list, or a single value unless it is empty.
func (p Printer) addResult(result value.Value, listed bool) error {
	for item := range result.Items {
		if err := p.Add(item, true); err != nil {
			return err
		}
	}
	if result.Kind() != value.List && result.Truthy() {
		return p.Add(result, listed)
	}
	return nil
}

func (p Printer) printResult(result value.Value) error {
	if err := p.addResult(result, false); err != nil {
		return err
	}
	return p.finish()
}

// streaming is embedded by the printers that have nothing to do at the end.
type streaming struct{}

func (streaming) finish() error { return nil }

type silence struct{ streaming }

func (silence) add(value.Value, bool) error { return nil }

// options are the attributes in square brackets. As in gcloud, a printer ignores those of others.
type options map[string]keypath.Token

func (o options) has(name string) bool {
	_, found := o[name]
	return found
}

func (o options) isOn(name string) bool {
	if number, ok := o[name].Number(); ok {
		return number.Truthy()
	}
	return o[name].Text != ""
}

func (o options) text(name, fallback string) string {
	if token, found := o[name]; found {
		return token.Text
	}
	return fallback
}

func (o options) number(name string, fallback int) int {
	if n, ok := o[name].Int(); ok {
		return n
	}
	return fallback
}
