package configuration

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Span is a part of a file, in bytes.
type Span struct{ Start, End int }

func spanOf(at hcl.Range) Span { return Span{at.Start.Byte, at.End.Byte} }

// Provisioner is what an edit of a local-exec block needs to know.
type Provisioner struct {
	Source      string // the whole file
	Braces      Span   // from the block's first brace to its last
	Command     Span
	Interpreter *Span    // its value, if it has one
	Words       []string // of that value
	OnDestroy   bool
	Downloaded  bool

	scope *scope
}

func (s *scope) provisioner(block *hclsyntax.Block) *Provisioner {
	p := &Provisioner{
		Braces: Span{block.OpenBraceRange.Start.Byte, block.CloseBraceRange.End.Byte}, Command: spanOf(block.Body.Attributes["command"].SrcRange),
		OnDestroy: constant(block, "when") == "destroy", Downloaded: s.foreign, scope: s,
	}
	for _, f := range s.files {
		if f.path == block.TypeRange.Filename {
			p.Source = f.text
		}
	}
	if interpreter := attribute(block, "interpreter"); interpreter != nil {
		p.Interpreter = new(spanOf(interpreter.Range()))
		for _, word := range itemsOf(evaluator{way: newWay(nil), scope: s}.evaluate(interpreter)) {
			p.Words = append(p.Words, textOf(word).String())
		}
	}
	return p
}

// Modules gives the local directory of each module that the provisioner's module calls, by name. It is "" for a download.
func (p *Provisioner) Modules() map[string]string {
	modules := map[string]string{}
	for call := range p.scope.calls() {
		for _, label := range call.Labels {
			modules[label] = localSource(p.scope.directory, call)
		}
	}
	return modules
}
