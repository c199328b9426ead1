package configuration

import (
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func stepsOf(traversal hcl.Traversal) (steps []string) {
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			steps = append(steps, step.Name)
		case hcl.TraverseAttr:
			steps = append(steps, step.Name)
		case hcl.TraverseIndex:
			steps = append(steps, textOf(literal(step.Key, step.SrcRange)).String())
		}
	}
	return steps
}

func traverse(v value, steps []string, at hcl.Range) value {
	for _, step := range steps {
		v = member(v, written(step, at), at)
	}
	return v
}

func (e evaluator) reference(traversal hcl.Traversal) value {
	steps, at := stepsOf(traversal), traversal.SourceRange()
	if found, ok := e.bound[steps[0]]; ok {
		return traverse(found, steps[1:], at)
	}
	if len(steps) < 2 {
		return unknown(at)
	}
	kind, label, rest := steps[0], steps[1], steps[2:]
	switch kind {
	case "var", "local":
		return traverse(e.named(name{e.scope, kind, label}, at), rest, at)
	case "each":
		return traverse(e.each(label, at), rest, at)
	case "path":
		return e.path(label, at)
	case "self":
		return e.argument(e.self, steps[1:], at)
	case "module":
		return e.output(label, rest, at)
	case "data":
		if label == "template_file" && len(rest) > 0 {
			return e.rendered(e.scope.block("data", label, rest[0]), at)
		}
	case "terraform_data", "null_resource", "local_file":
		return e.argument(e.scope.block("resource", kind, label), rest, at)
	}
	return unknown(at)
}

func (e evaluator) in(s *scope, self *hclsyntax.Block) evaluator {
	return evaluator{way: e.way, scope: s, self: self}
}

func (e evaluator) named(n name, at hcl.Range) value {
	if _, ok := e.known[n]; !ok {
		e.known[n] = result{value: unknown(at)} // for as long as it is being worked out
		e.known[n] = e.apart(func() value {
			if n.kind == "var" {
				return e.variable(n.text, at)
			}
			if expression := e.scope.local(n.text); expression != nil {
				return e.in(e.scope, nil).evaluate(expression)
			}
			return unknown(at)
		})
	}
	found := e.known[n]
	if e.assumed = e.assumed || found.assumed; e.blind && isEmpty(found.value) {
		return unknown(at)
	}
	return found.value
}

func (e evaluator) variable(name string, at hcl.Range) value {
	declared := e.scope.block("variable", name)
	if declared == nil || constant(declared, "sensitive") == "true" {
		return unknown(at)
	}
	if e.scope.parent == nil {
		return e.rootVariable(declared, at)
	}
	given := attribute(e.scope.call, name)
	if found := e.in(e.scope.parent, e.scope.call).evaluate(given); found != nil || given != nil && constant(declared, "nullable") != "false" {
		return found
	}
	return e.attribute(declared, "default")
}

// rootVariable trusts a value only where it says something: a switch or an empty default is there to be set.
func (e evaluator) rootVariable(declared *hclsyntax.Block, at hcl.Range) value {
	expression := attribute(declared, "default")
	for _, f := range e.scope.root.values {
		if given := f.parsed().Attributes[declared.Labels[0]]; given != nil {
			expression = given.Expr
		}
	}
	found := e.evaluate(expression)
	if e.assumed = true; !holds(found, func(text string) bool { return !slices.Contains([]string{"", "true", "false"}, text) }) {
		return unknown(at)
	}
	return found
}

func (e evaluator) each(part string, at hcl.Range) value {
	over := attribute(e.self, "for_each")
	collection := e.in(e.scope, nil).evaluate(over)
	entries := entriesOf(collection, at)
	if len(entries) == 0 {
		return unknown(at)
	}
	chosen := entries[e.choose(fork{e.scope, "for_each " + over.Range().String()}, len(entries))]
	if _, isSet := collection.(list); part == "key" && !isSet {
		return chosen.key
	}
	return chosen.value
}

func (e evaluator) path(which string, at hcl.Range) value {
	switch relative, err := filepath.Rel(e.scope.root.path, e.scope.path); {
	case which == "cwd":
		return written(rootMark, at)
	case which == "root":
		return written(".", at)
	case err == nil:
		return written(filepath.ToSlash(relative), at)
	}
	return unknown(at)
}

// argument reads back what a resource was given.
func (e evaluator) argument(resource *hclsyntax.Block, steps []string, at hcl.Range) value {
	if len(steps) == 0 {
		return unknown(at)
	}
	name := steps[0]
	if name == "output" {
		name = "input"
	}
	if attribute(resource, name) == nil {
		return unknown(at)
	}
	return traverse(e.in(e.scope, resource).attribute(resource, name), steps[1:], at)
}

func (e evaluator) rendered(template *hclsyntax.Block, at hcl.Range) value {
	inner := e.in(e.scope, template)
	return inner.render(inner.text(attribute(template, "template")), inner.attribute(template, "vars"), at)
}

func (e evaluator) output(label string, steps []string, at hcl.Range) value {
	call := e.scope.block("module", label)
	if call == nil || len(steps) == 0 {
		return unknown(at)
	}
	if isOwnBinary(call, e.scope.child(call).locate(call)) {
		gcops := written("gcops", at)
		return traverse(object{"path": gcops, "program": list{gcops}, "interpreter": ownInterpreter(at)}, steps, at)
	}
	if child := e.scope.children[label]; child != nil {
		if declared := child.block("output", steps[0]); declared != nil {
			return traverse(e.in(child, nil).attribute(declared, "value"), steps[1:], at)
		}
	}
	return unknown(at)
}

func ownInterpreter(at hcl.Range) list { return list{written("gcops", at), written("-c", at)} }
