package format

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// flattened prints one "path: value" line for each leaf.
type flattened struct {
	streaming
	out       *Output
	pruner    *pruner
	labels    map[string]string
	separator string
	padded    bool

	// These are reused from record to record.
	path, paths []byte
	leaves      []leaf
	members     []value.Member
}

type leaf struct {
	pathEnd, pathWidth int
	value              value.Value
}

func newFlattened(f *Format, out *Output) *flattened {
	p := &flattened{
		out: out, pruner: f.pruner(false), labels: map[string]string{},
		separator: f.options.text("separator", ": "), padded: !f.options.has("no-pad"),
	}
	for _, c := range f.projection.columns {
		p.labels[c.key.String()] = strings.ToLower(*c.label)
	}
	return p
}

func (p *flattened) add(record value.Value, listed bool) error {
	record, err := p.pruner.apply(record)
	if err != nil {
		return err
	}
	if listed {
		p.out.write("---\n")
	}
	p.path, p.paths, p.leaves = p.path[:0], p.paths[:0], p.leaves[:0]
	p.collect(record)
	width, start := 0, 0
	for _, leaf := range p.leaves {
		width = max(width, leaf.pathWidth)
	}
	for _, leaf := range p.leaves {
		p.out.text, start = append(p.out.text, p.paths[start:leaf.pathEnd]...), leaf.pathEnd
		if p.out.write(p.separator); p.padded {
			p.out.spaces(width - leaf.pathWidth)
		}
		p.text(leaf.value.Display())
		p.out.write("\n")
	}
	return nil
}

func (p *flattened) collect(v value.Value) {
	if v.IsScalar() || !v.Truthy() {
		name := p.path
		if label, found := p.labels[string(name)]; found {
			name = []byte(label)
		}
		p.paths = append(p.paths, name...)
		p.leaves = append(p.leaves, leaf{len(p.paths), utf8.RuneCount(name), v})
		return
	}
	parent, index := len(p.path), int64(0)
	for item := range v.Items {
		p.path = append(strconv.AppendInt(append(p.path[:parent], '['), index, 10), ']')
		p.collect(item)
		index++
	}
	start := len(p.members)
	p.members = v.AppendSorted(p.members)
	for _, member := range p.members[start:] {
		if p.path = p.path[:parent]; parent > 0 {
			p.path = append(p.path, '.')
		}
		p.path = append(p.path, member.Name...)
		p.collect(member.Value)
	}
	p.members = p.members[:start]
}

func (p *flattened) text(text string) {
	if !strings.Contains(text, "\n") && !hasOuterSpace(text) {
		p.out.write(text)
		return
	}
	p.out.write(`"`)
	for _, c := range []byte(text) {
		if i := strings.IndexByte("\n\"\\\t\r\f", c); i >= 0 {
			p.out.text = append(p.out.text, '\\', `n"\trf`[i])
		} else {
			p.out.text = append(p.out.text, c)
		}
	}
	p.out.write(`"`)
}
