package format

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

// pruner applies a projection for the formats that keep a resource's shape, such as JSON. Unlike
// a column's, its keys match only in their exact spelling.
type pruner struct {
	root       *node
	everything bool // no keys were given
	dropNulls  bool
	decodeJSON bool
	transforms map[*node]*keypath.Chain // those in force; lent ones mostly are not
	names      map[*node]map[string]*node
	made       int // bytes that transforms have made of this row
}

func (f *Format) pruner(keepNulls bool) *pruner {
	p := &pruner{
		root: f.projection.root, everything: len(f.projection.columns) == 0, decodeJSON: f.options.has("json-decode"),
		transforms: map[*node]*keypath.Chain{}, names: map[*node]map[string]*node{},
	}
	p.dropNulls = p.everything && (!keepNulls || f.options.has("no-undefined"))
	p.root.walk(func(n *node) {
		chain := n.transform.chain
		if chain != nil && !f.options.has("no-transforms") &&
			(f.options.has("transforms") || chain.Always || n.transform.generation == f.projection.generation) {
			p.transforms[n] = chain
		}
		for step, child := range n.children {
			if step.Kind == keypath.NameStep {
				if p.names[n] == nil {
					p.names[n] = map[string]*node{}
				}
				p.names[n][step.Name] = child
			}
		}
	})
	return p
}

func (p *pruner) apply(row value.Value) (value.Value, error) {
	p.made = 0
	if p.everything && len(p.transforms) == 0 {
		return p.prune(row, nil, selected)
	}
	if p.everything {
		return p.prune(row, p.root, selected)
	}
	return p.prune(row, p.root, unused)
}

// prune is the part of v that the projection keeps, or null. n is nil below the tree's leaves.
func (p *pruner) prune(v value.Value, n *node, inherited role) (value.Value, error) {
	if p.decodeJSON {
		v = embedded(v)
	}
	switch chain := p.transforms[n]; {
	case v.IsScalar() && inherited != selected:
		return value.Value{}, nil
	case chain != nil:
		v, err := chain.Apply(v, value.Value{})
		p.made += v.Size()
		return v, cmp.Or(err, keypath.CheckSize(p.made))
	case v.IsScalar(), !v.Truthy(), (n == nil || len(n.children) == 0) && !p.decodeJSON && (!p.dropNulls || !v.MayHoldNull()):
		return v, nil
	}
	prune := p.pruneList
	if v.Kind() == value.Map {
		prune = p.pruneMap
	}
	kept, err := prune(v, n, inherited)
	if errors.Is(err, value.ErrWrongType) {
		return value.Value{}, nil // gcloud drops what holds the value, and goes on
	}
	return kept, err
}

func (p *pruner) pruneMap(v value.Value, n *node, inherited role) (value.Value, error) {
	var kept []value.Member
	children := p.names[n]
	for name, member := range v.Members {
		child, role := children[name], inherited
		if child != nil {
			role = max(role, child.role)
		}
		if role == unused || child == nil && role != selected {
			continue
		}
		member, err := p.prune(member, child, role)
		if err != nil {
			return v, err
		}
		if !member.IsNull() || role == selected && !p.dropNulls {
			kept = append(kept, value.Member{Name: name, Value: member})
		}
	}
	if kept == nil {
		return value.Value{}, nil
	}
	return value.MapOf(kept), nil
}

func (p *pruner) pruneList(v value.Value, n *node, inherited role) (value.Value, error) {
	items := slices.Collect(v.Items)
	var children map[keypath.Step]*node
	if n != nil {
		children = n.children
	}
	each := children[keypath.Step{Kind: keypath.SliceStep}]
	if inherited != selected && each != nil && each.role == unused {
		each = nil
	}
	all := each != nil || inherited == selected
	if each != nil {
		inherited = max(inherited, each.role)
	}
	kept, length, found := make([]value.Value, len(items)), 0, false
	for i, item := range items {
		// An item is reached by [] or by its index. Without [], a negative index reaches it too.
		paths := []*node{cmp.Or(children[keypath.Step{Kind: keypath.IndexStep, Index: i}], each)}
		if !all {
			paths = append(paths, children[keypath.Step{Kind: keypath.IndexStep, Index: i - len(items)}])
		}
		for _, child := range paths {
			role := inherited
			if child != nil {
				role = max(role, child.role)
			}
			if child != nil && !all {
				length = i + 1
			}
			if child == nil && !all || role == unused || item.IsNull() {
				continue
			}
			part, err := p.prune(item, child, role)
			if err != nil {
				return v, err
			}
			if !part.IsNull() {
				kept[i], length, found = part, i+1, true
			}
		}
	}
	if !found {
		return value.Value{}, nil
	}
	return value.ListOf(kept[:length]), nil
}

// embedded is the JSON object or list that a string holds, or else v.
func embedded(v value.Value) value.Value {
	text := v.Text()
	if strings.HasPrefix(text, `{"`) && strings.HasSuffix(text, "}") || strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		return v.Decoded()
	}
	return v
}
