package format

import (
	"strings"
	"unicode/utf8"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// cellReader turns rows into the cells of a format's columns, reusing one slice.
type cellReader struct {
	projection  *projection
	transformed bool
	decodeJSON  bool
	cells       []value.Value
}

func (f *Format) cellReader() cellReader {
	return cellReader{projection: f.projection, transformed: f.transformsColumns(), decodeJSON: f.options.has("json-decode")}
}

func (f *Format) transformsColumns() bool {
	return f.options.has("transforms") || f.name != "get" && !f.options.has("no-transforms")
}

func (r *cellReader) read(row value.Value) (cells []value.Value, err error) {
	if r.decodeJSON {
		if row, err = (&pruner{everything: true, decodeJSON: true}).apply(row); err != nil {
			return nil, err
		}
	}
	r.cells, err = r.projection.cells(r.cells[:0], row, r.transformed)
	return r.cells, err
}

// delimited prints csv, value and get.
type delimited struct {
	streaming
	cellReader
	out                              *Output
	separator, delimiter, terminator string
	quoted, needsHeading             bool
}

func newDelimited(f *Format, out *Output) *delimited {
	p := &delimited{
		cellReader: f.cellReader(), out: out, quoted: f.options.isOn("quote"),
		separator: f.options.text("separator", "\t"), delimiter: f.options.text("delimiter", ";"), terminator: f.options.text("terminator", "\n"),
	}
	if f.name == "csv" {
		p.separator, p.quoted = f.options.text("separator", ","), !f.options.isOn("no-quote")
		p.needsHeading = !f.options.has("no-heading") && f.projection.hasLabels()
	}
	return p
}

func (p *projection) hasLabels() bool {
	for _, c := range p.columns {
		if *c.label != "" {
			return true
		}
	}
	return false
}

func (p *delimited) add(record value.Value, _ bool) error {
	cells, err := p.read(record)
	if err != nil {
		return err
	}
	if p.needsHeading {
		p.needsHeading = false
		var labels []value.Value
		for _, c := range p.projection.columns {
			labels = append(labels, value.Text(strings.ToLower(*c.label)))
		}
		p.line(labels)
	}
	p.line(cells)
	return nil
}

func (p *delimited) line(cells []value.Value) {
	separator := ""
	for i, cell := range cells {
		if !p.projection.columns[i].hidden {
			p.out.write(separator)
			p.cell(cell)
			separator = p.separator
		}
	}
	p.out.write(p.terminator)
}

func (p *delimited) cell(cell value.Value) {
	delimiter := ""
	switch cell.Kind() {
	case value.Null:
	case value.List:
		for item := range cell.Items {
			if p.out.write(delimiter); item.Truthy() {
				p.field(item.String())
			}
			delimiter = p.delimiter
		}
	case value.Map:
		for _, member := range cell.AppendSorted(nil) {
			p.out.write(delimiter)
			p.field(member.Name + "=" + member.Value.String())
			delimiter = p.delimiter
		}
	case value.Bytes:
		if utf8.ValidString(cell.Text()) {
			p.field(cell.Text())
		} else {
			p.field(value.Latin1(cell.Text()))
		}
	default:
		p.field(cell.Display())
	}
}

func (p *delimited) field(text string) {
	if p.quoted && text != "" && (strings.Contains(text, p.delimiter) || strings.Contains(text, p.separator) ||
		strings.Contains(text, p.terminator) || strings.Contains(text, `"`) || hasOuterSpace(text)) {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	p.out.write(text)
}

func hasOuterSpace(text string) bool { return len(strings.TrimFunc(text, value.IsSpace)) < len(text) }
