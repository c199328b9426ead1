// Package schema knows which fields of each API's types are floats or bytes, since JSON does not say.
// `make schemas` writes the facts from the discovery documents.
//
// A document's file is gzipped text. It has a line for each type that holds such a field at any depth: the type's name, then FIELD:WHAT
// for each way to one. WHAT is another type, or one of the two below. A list counts as its items, and * is a map's values.
// Where an API's objects say what they are, the line of the type named * has KIND:TYPE.
package schema

import (
	"compress/gzip"
	"embed"
	"io"
	"strings"
)

// The leaves.
const (
	Float = "1"
	Bytes = "2"
)

// ByKind is the type of an object that names its own, as compute#instance does.
const ByKind = "*"

//go:embed facts
var facts embed.FS

// Type names a type in a discovery document. The zero value is data that no API sent.
type Type struct {
	Document string // such as secretmanager.v1
	Name     string
}

// Document is the facts of one API. Its lines are read as they are needed.
type Document struct {
	name, text string
	types      map[string]Fields
}

// Fields says what each field of a type is. It lacks those that hold no float and no bytes.
type Fields map[string]string

// Load finds a document's facts. An API with no floats or bytes has none.
func Load(document string) *Document {
	return &Document{name: document, types: map[string]Fields{}}
}

// Fields are those of the named type.
func (d *Document) Fields(name string) Fields {
	fields, known := d.types[name]
	if known || name == "" {
		return fields
	}
	if d.text == "" {
		d.text = "\n" + read(d.name)
	}
	_, line, _ := strings.Cut(d.text, "\n"+name+" ")
	line, _, _ = strings.Cut(line, "\n")
	fields = Fields{}
	for fact := range strings.FieldsSeq(line) {
		field, what, _ := strings.Cut(fact, ":")
		fields[field] = what
	}
	d.types[name] = fields
	return fields
}

// Of is what a field is: Float, Bytes, a type's name, or "".
func (f Fields) Of(field string) string {
	if what, named := f[field]; named {
		return what
	}
	return f["*"]
}

// read unpacks a document's facts. Packed, they take a sixth of the room in the binary.
func read(document string) string {
	packed, err := facts.Open("facts/" + document + ".gz")
	if err != nil {
		return ""
	}
	unpacker, err := gzip.NewReader(packed)
	var text []byte
	if err == nil {
		text, err = io.ReadAll(unpacker)
	}
	if err != nil {
		panic(err) // the files are part of the program
	}
	return string(text)
}
