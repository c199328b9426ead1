package format

import (
	"strings"
	"unicode/utf8"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// yamlPrinter has an emitter of its own, as no Go library quotes and folds where gcloud's does.
type yamlPrinter struct {
	streaming
	pruner  *pruner
	emitter yamlEmitter
}

func (p *yamlPrinter) add(record value.Value, listed bool) error {
	record, err := p.pruner.apply(record)
	if err == nil {
		p.emitter.document(record, listed)
	}
	return err
}

type yamlEmitter struct {
	out       *Output
	null      string
	lineStart int            // where the current line starts in out
	openEnded bool           // the document needs "..." to show where it ends
	members   []value.Member // a stack, shared by the maps being printed
}

// yamlPlace is what comes before a node on its line.
type yamlPlace uint8

const (
	atRoot    yamlPlace = iota
	afterKey            // "key:"
	afterDash           // "-", or the "?" or ":" of a long key
)

func (e *yamlEmitter) document(v value.Value, marked bool) {
	e.lineStart, e.openEnded = len(e.out.text), false
	if marked {
		e.out.write("---")
	}
	e.node(v, 0, atRoot)
	e.startLine(0)
	if e.openEnded {
		e.out.write("...\n")
	}
}

func (e *yamlEmitter) column() int { return utf8.RuneCount(e.out.text[e.lineStart:]) }

func (e *yamlEmitter) lineBreak(text string) {
	e.out.write(text)
	e.lineStart = len(e.out.text)
}

// startLine ends the current line, unless it is empty, and indents the next.
func (e *yamlEmitter) startLine(indent int) {
	if len(e.out.text) > e.lineStart {
		e.lineBreak("\n")
	}
	e.out.spaces(indent)
}

func (e *yamlEmitter) separate() {
	if len(e.out.text) > e.lineStart {
		e.out.write(" ")
	}
}

// node writes a value whose own lines start at indent.
func (e *yamlEmitter) node(v value.Value, indent int, place yamlPlace) {
	if v.IsScalar() || !v.Truthy() {
		e.leaf(v, indent, place == atRoot)
		return
	}
	sameLine := place == afterDash
	nextEntry := func(indent int) {
		if sameLine {
			e.separate()
		} else {
			e.startLine(indent)
		}
		sameLine, e.openEnded = false, false
	}
	dashIndent := indent
	if place == afterKey {
		dashIndent -= 2
	}
	for item := range v.Items {
		nextEntry(dashIndent)
		e.out.write("-")
		e.node(item, dashIndent+2, afterDash)
	}
	start := len(e.members)
	e.members = v.AppendSorted(e.members)
	for _, member := range e.members[start:] {
		nextEntry(indent)
		e.member(member, indent)
	}
	e.members = e.members[:start]
}

func (e *yamlEmitter) member(m value.Member, indent int) {
	const maxSimpleKey = 122
	style, multiline := chooseStyle(m.Name)
	if m.Name != "" && !multiline && (len(m.Name) <= maxSimpleKey || utf8.RuneCountInString(m.Name) <= maxSimpleKey) {
		e.text(m.Name, style, noFolding)
		e.out.write(":")
		e.node(m.Value, indent+2, afterKey)
		return
	}
	e.out.write("? ")
	e.text(m.Name, style, indent+2)
	e.startLine(indent)
	e.out.write(":")
	e.node(m.Value, indent+2, afterDash)
}

func (e *yamlEmitter) leaf(v value.Value, indent int, root bool) {
	text, style := v.Display(), plainStyle
	switch v.Kind() {
	case value.List, value.Map:
		root = false // stays on the line of the "---"
	case value.Bool:
		text = strings.ToLower(text)
	case value.Null:
		if text = e.null; text != "null" {
			style, _ = chooseStyle(text)
		}
	case value.String, value.Bytes:
		if strings.Contains(text, "\n") {
			e.separate()
			e.literal(text, indent, root)
			return
		}
		style, _ = chooseStyle(text)
	}
	if root {
		indent = 2
		e.lineBreak("\n")
		e.out.spaces(indent)
	} else {
		e.separate()
	}
	e.text(text, style, indent)
}
