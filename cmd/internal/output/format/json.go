package format

import "github.com/gcops/gcops/cmd/internal/output/value"

// jsonPrinter leaves its array open until finish, so a list that failed half way does not parse.
type jsonPrinter struct {
	out     *Output
	pruner  *pruner
	open    bool
	printed bool
	members []value.Member // a stack, shared by the maps being printed
}

func (p *jsonPrinter) add(record value.Value, listed bool) error {
	record, err := p.pruner.apply(record)
	if err != nil {
		return err
	}
	p.printed = true
	if !listed {
		p.close()
		p.print(record, 0)
		p.out.write("\n")
		return nil
	}
	if p.open {
		p.out.write(",\n  ")
	} else {
		p.out.write("[\n  ")
	}
	p.open = true
	p.print(record, 2)
	return nil
}

func (p *jsonPrinter) close() {
	if p.open {
		p.out.write("\n]\n")
	}
	p.open = false
}

func (p *jsonPrinter) finish() error {
	if !p.printed {
		p.out.write("[]\n")
	}
	p.close()
	return nil
}

func (p *jsonPrinter) print(v value.Value, indent int) {
	out := p.out
	if v.IsScalar() {
		out.text = v.AppendJSON(out.text)
		return
	}
	brackets, before := "[]", "\n"
	if v.Kind() == value.Map {
		brackets = "{}"
	}
	out.write(brackets[:1])
	for item := range v.Items {
		out.write(before)
		out.spaces(indent + 2)
		p.print(item, indent+2)
		before = ",\n"
	}
	start := len(p.members)
	p.members = v.AppendSorted(p.members)
	for _, member := range p.members[start:] {
		out.write(before)
		out.spaces(indent + 2)
		out.text = append(value.AppendQuoted(out.text, member.Name), ':', ' ')
		p.print(member.Value, indent+2)
		before = ",\n"
	}
	p.members = p.members[:start]
	if before != "\n" {
		out.write("\n")
		out.spaces(indent)
	}
	out.write(brackets[1:])
}
