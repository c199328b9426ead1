package format

import (
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// list prints each record as a bullet.
type list struct {
	streaming
	cellReader
	out              *Output
	pruner           *pruner
	title, separator string
}

func newList(f *Format, out *Output) *list {
	p := &list{cellReader: f.cellReader(), out: out, pruner: f.pruner(false), title: f.options.text("title", ""), separator: "\n   "}
	if f.options.has("compact") {
		p.separator = " "
	}
	if f.options.has("always-display-title") {
		p.printTitle()
	}
	return p
}

func (p *list) printTitle() {
	if p.title != "" {
		p.out.write(p.title + "\n")
	}
	p.title = ""
}

func (p *list) add(record value.Value, _ bool) error {
	entries, err := p.entries(record)
	if err != nil {
		return err
	}
	var lines []string
	// As in gcloud, nulls go first, so a hidden column hides whatever is then in its place.
	for i, entry := range slices.DeleteFunc(entries, value.Value.IsNull) {
		if i >= len(p.projection.columns) || !p.projection.columns[i].hidden {
			lines = append(lines, entry.String())
		}
	}
	p.printTitle()
	p.out.write(" - " + strings.Join(lines, p.separator) + "\n")
	return nil
}

func (p *list) entries(record value.Value) ([]value.Value, error) {
	if record.IsScalar() {
		return []value.Value{record.Or(value.Text(""))}, nil
	}
	if len(p.projection.columns) > 0 {
		return p.read(record)
	}
	record, err := p.pruner.apply(record)
	entries := slices.Collect(record.Items)
	for _, member := range record.AppendSorted(nil) {
		if !member.Value.IsNull() {
			entries = append(entries, value.Text(member.Name+": "+member.Value.String()))
		}
	}
	return entries, err
}
