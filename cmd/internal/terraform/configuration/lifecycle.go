package configuration

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// ownCall is a call of the gcops module.
type ownCall struct {
	scope *scope
	call  *hclsyntax.Block
}

// skippedDestroys finds the calls whose destroy command would not run on replacement. Terraform spreads
// create_before_destroy to all that a resource depends on, and runs no destroy provisioner under it.
func (r *root) skippedDestroys(ours []ownCall) (sites []*Site) {
	ours = slices.DeleteFunc(ours, func(own ownCall) bool { return attribute(own.call, "destroy") == nil })
	if len(ours) == 0 {
		return nil
	}
	for _, s := range r.scopes {
		for resource := range s.blocks("resource", mentioning("create_before_destroy")) {
			if !slices.ContainsFunc(resource.Body.Blocks, createsFirst) {
				continue
			}
			reached := dependencies{}
			reached.add(s, resource)
			for _, own := range ours {
				if reached[dependency{own.scope, own.call}] {
					sites = append(sites, &Site{Place: placeOf(attribute(own.call, "destroy").Range()), Kind: OwnModule, Fault: fmt.Sprintf(
						"%s (%s) has create_before_destroy and depends on this module, so Terraform would skip destroy on replacement; remove the setting or the dependency",
						strings.Join(resource.Labels, "."), placeOf(resource.TypeRange))})
				}
			}
		}
	}
	return sites
}

func createsFirst(block *hclsyntax.Block) bool {
	return block.Type == "lifecycle" && constant(block, "create_before_destroy") == "true"
}

// dependency is a block or an expression.
type dependency struct {
	scope *scope
	node  hclsyntax.Node
}

type dependencies map[dependency]bool

// add takes in a node and all that it refers to.
func (d dependencies) add(s *scope, node hclsyntax.Node) {
	if block, isBlock := node.(*hclsyntax.Block); node == nil || isBlock && block == nil || d[dependency{s, node}] {
		return
	}
	d[dependency{s, node}] = true
	for _, name := range []string{"depends_on", "count", "for_each"} {
		for inner := s; inner.parent != nil; inner = inner.parent {
			d.add(inner.parent, attribute(inner.call, name))
		}
	}
	_ = hclsyntax.VisitAll(node, func(inner hclsyntax.Node) hcl.Diagnostics {
		if reference, ok := inner.(*hclsyntax.ScopeTraversalExpr); ok {
			d.follow(s, stepsOf(reference.Traversal))
		}
		return nil
	})
}

func (d dependencies) follow(s *scope, steps []string) {
	switch {
	case len(steps) < 2:
	case steps[0] == "local":
		d.add(s, s.local(steps[1]))
	case steps[0] == "var":
		d.add(s.parent, attribute(s.call, steps[1]))
	case steps[0] == "data" && len(steps) > 2:
		d.add(s, s.block("data", steps[1], steps[2]))
	case steps[0] != "module":
		d.add(s, s.block("resource", steps[0], steps[1]))
	case s.children[steps[1]] == nil:
		d.add(s, s.block("module", steps[1]))
	default:
		d.enter(s.children[steps[1]], steps[2:])
	}
}

// enter follows the output that the steps name, or the whole module.
func (d dependencies) enter(s *scope, steps []string) {
	for _, step := range steps {
		if output := s.block("output", step); output != nil {
			d.add(s, output)
			return
		}
	}
	for _, kind := range []string{"resource", "data", "output"} {
		for block := range s.blocks(kind, mentioning(kind)) {
			d.add(s, block)
		}
	}
	for call := range s.calls() {
		d.follow(s, append([]string{"module"}, call.Labels...))
	}
}
