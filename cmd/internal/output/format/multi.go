package format

import "github.com/gcops/gcops/cmd/internal/output/value"

// multi prints each key of a record in a format of its own.
type multi struct {
	streaming
	format   *Format
	out      *Output
	pruner   *pruner
	printers []Printer
}

func newMulti(f *Format, out *Output) *multi {
	p := &multi{format: f, out: out, pruner: f.pruner(false)}
	for _, c := range f.projection.columns {
		p.printers = append(p.printers, c.subformat.NewPrinter(out))
	}
	return p
}

func (p *multi) add(record value.Value, listed bool) error {
	record, err := p.pruner.apply(record)
	if err != nil {
		return err
	}
	for i, c := range p.format.projection.columns {
		if i > 0 || listed {
			p.out.write(p.format.options.text("separator", ""))
		}
		if err := p.printers[i].printResult(c.key.Get(record)); err != nil {
			return err
		}
	}
	p.out.write(p.format.options.text("terminator", ""))
	return nil
}
