package format

import (
	"cmp"
	"slices"

	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

// projection is the keys of a format, both as columns and as a tree. The tree also holds the keys
// of earlier projections, which is how `value(zone)` gets the default table's basename().
type projection struct {
	columns    []column
	root       *node
	generation int // counts the projections read so far
	headings   map[string]bool
	aliases    map[string]*attributes
	scope      keypath.Scope
	context    context
}

type column struct {
	key keypath.Key
	*attributes
}

type node struct {
	*attributes
	lent     transform // from earlier projections
	children map[keypath.Step]*node
}

// attributes belong to one key. A nil pointer is an attribute that was not written.
type attributes struct {
	transform          transform
	label              *string
	order, width, wrap *int
	optional, reverse  *bool
	align              alignment
	subformat          *Format
	hidden             bool // there only to sort by
	role               role
}

type transform struct {
	chain      *keypath.Chain
	generation int
}

// role is a key's part in the current projection.
type role uint8

const (
	unused   role = iota
	ancestor      // on the way to a selected key
	selected
)

func valueOf[T any](pointer *T) (v T) {
	if pointer != nil {
		v = *pointer
	}
	return v
}

func newProjection(context context) *projection {
	p := &projection{root: &node{attributes: &attributes{}}, headings: map[string]bool{}, aliases: map[string]*attributes{}, context: context}
	p.scope = context.scope
	p.scope.Aliases, p.scope.Lend = map[string]keypath.Key{}, p.lend
	return p
}

func (n *node) walk(visit func(*node)) {
	visit(n)
	for _, child := range n.children {
		child.walk(visit)
	}
}

func (n *node) clone() *node {
	copied := &node{attributes: new(*n.attributes), lent: n.lent}
	for step, child := range n.children {
		copied.adopt(step, child.clone())
	}
	return copied
}

func (n *node) adopt(step keypath.Step, child *node) *node {
	if n.children == nil {
		n.children = map[keypath.Step]*node{}
	}
	n.children[step] = child
	return child
}

// reset starts a new projection, to which the keys so far only lend their attributes.
func (p *projection) reset() {
	p.root.walk(func(n *node) { n.role, n.lent = unused, n.transform })
	p.columns = nil
	p.generation++
}

func (p *projection) alias(name string, key keypath.Key, a *attributes) {
	p.scope.Aliases[name], p.aliases[name] = key, a
}

// lend gives a key inside format() the transforms of its label, or else those lent to the key.
func (p *projection) lend(key keypath.Key, alias string, written *keypath.Chain) *keypath.Chain {
	if labelled := p.aliases[alias]; alias != "" && labelled.transform.chain != nil {
		return labelled.transform.chain.Then(written)
	}
	n := p.root
	for _, step := range key {
		if n = n.children[step]; n == nil {
			return written
		}
	}
	return cmp.Or(written, n.lent.chain)
}

// add puts a key in the projection, with what was written over what the tree has for it.
func (p *projection) add(key keypath.Key, written *attributes, amending bool) *attributes {
	parent, last := p.root, keypath.Step{}
	for i, step := range key {
		if last = step; i < len(key)-1 {
			if parent.children[step] == nil {
				parent.adopt(step, &node{attributes: &attributes{}})
			}
			parent = parent.children[step]
			parent.role = max(parent.role, ancestor)
		}
	}
	known, each := parent.children[last], parent.children[keypath.Step{Kind: keypath.SliceStep}]
	a := written
	switch {
	case known != nil:
		a = known.attributes
		if !amending && slices.ContainsFunc(p.columns, func(c column) bool { return slices.Equal(c.key, key) }) {
			a = new(*a)
			a.transform = known.lent // gcloud would pass on the other column's
		}
		a.hidden = a.hidden && amending && valueOf(a.order) != 0
	case each != nil && last.Kind == keypath.IndexStep:
		each.walk(func(*node) { *p.context.keyParts++ })
		a = parent.adopt(last, each.clone()).attributes
	default:
		a.hidden = a.hidden || amending && valueOf(a.order) != 0
		if len(key) > 0 || a.transform.chain != nil {
			parent.adopt(last, &node{attributes: a})
		}
	}
	a.override(written)
	if a.label == nil {
		a.label = new(p.heading(names(key)))
	}
	p.alias(*a.label, key, a)
	if !amending || a.hidden {
		a.role = selected
		p.columns = append(p.columns, column{key, a})
	} else if known == nil {
		a.role = unused
	}
	return a
}

func (a *attributes) override(written *attributes) {
	a.label, a.order = cmp.Or(written.label, a.label), cmp.Or(written.order, a.order)
	a.width, a.wrap = cmp.Or(written.width, a.width, new(0)), cmp.Or(written.wrap, a.wrap, new(0))
	a.optional, a.reverse = cmp.Or(written.optional, a.optional, new(false)), cmp.Or(written.reverse, a.reverse, new(false))
	a.subformat, a.transform = cmp.Or(written.subformat, a.subformat), cmp.Or(written.transform, a.transform)
	if written.align != left {
		a.align = cmp.Or(written.align, a.align)
	}
}

// sortFirst ranks these keys before all other sort keys.
func (p *projection) sortFirst(first []*attributes) {
	p.root.walk(func(n *node) {
		if valueOf(n.order) != 0 && !slices.Contains(first, n.attributes) {
			n.order = new(*n.order + len(first))
		}
	})
}

func names(key keypath.Key) (names []string) {
	for _, step := range key {
		if step.Kind == keypath.NameStep {
			names = append(names, step.Name)
		}
	}
	return names
}

// heading is the last name, with as many of its parents as make it unique.
func (p *projection) heading(names []string) (heading string) {
	for _, name := range slices.Backward(names) {
		if heading != "" {
			heading = "_" + heading
		}
		if heading = keypath.Heading(name) + heading; !p.headings[heading] {
			p.headings[heading] = true
			break
		}
	}
	return heading
}

func (p *projection) fields(transformed bool) (fields keypath.Fields) {
	for _, c := range p.columns {
		if transformed {
			fields.Add(c.key, c.transform.chain)
		} else {
			fields.Add(c.key, nil)
		}
	}
	return fields
}

// cells appends a row's value for each column.
func (p *projection) cells(cells []value.Value, row value.Value, transformed bool) ([]value.Value, error) {
	made := 0
	for i := range p.columns {
		c := &p.columns[i]
		cell := c.key.Get(row)
		if transformed && c.transform.chain != nil {
			var err error
			cell, err = c.transform.chain.Apply(cell, row)
			if made += cell.Size(); err != nil || made > keypath.MaxResult {
				return nil, cmp.Or(err, keypath.CheckSize(made))
			}
		}
		cells = append(cells, cell)
	}
	return cells, nil
}
