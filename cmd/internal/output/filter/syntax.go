package filter

import "github.com/gcops/gcops/cmd/internal/output/keypath"

// Form says what kind of expression a Node is.
type Form uint8

// The forms of a Node.
const (
	Opaque     Form = iota // a search for a word, or anything with a transform
	All                    // of its parts hold
	Any                    // of its parts holds
	Not                    // its one part
	Comparison             // of a plain key
)

// Node is one part of an expression, for commands that hand some of a filter to the server.
type Node struct {
	Form  Form
	Parts []Node

	Key      keypath.Key
	Operator string
	Operands []string
	Listed   bool // the operands stand in parentheses

	holds predicate
}

// Syntax is the whole expression.
func (f *Filter) Syntax() Node { return f.syntax }
