// Package configuration reads Terraform files, and finds what they would run, as far as that is known before a plan.
package configuration

import (
	"cmp"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/gcops/gcops/ops/host"
)

const (
	maxFile    = 4 * host.MiB
	maxNesting = 500 // the parser recurses for each bracket
)

// Place is a line of a file.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Compare orders places as a reader meets them.
func (p Place) Compare(other Place) int {
	return cmp.Or(cmp.Compare(p.File, other.File), cmp.Compare(p.Line, other.Line))
}

func placeOf(at hcl.Range) Place { return Place{at.Filename, at.Start.Line} }

// Gap is a part of a configuration that could not be read.
type Gap struct {
	Place
	Reason string `json:"reason"`
}

// file is parsed only when something is looked for that its text mentions, which spares most of a large repository.
type file struct {
	path, text string
	parsing    sync.Once
	body       *hclsyntax.Body
	gap        *Gap
}

func readFile(path string) *file {
	text, err := readRegular(path)
	f := &file{path: path, text: text}
	switch {
	case err != nil:
		f.gap = &Gap{Place{path, 1}, err.Error()}
	case strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff"):
		f.gap = &Gap{Place{path, 1}, "it is in UTF-16; Terraform needs UTF-8"}
	case strings.HasSuffix(path, ".json") && (f.mentions(`"module"`) || f.mentions(runners...)):
		f.gap = &Gap{Place{path, 1}, "gcops does not read Terraform's JSON syntax"}
	}
	if f.gap != nil || strings.HasSuffix(path, ".json") {
		f.text = ""
	}
	return f
}

// readRegular keeps every byte, and does not wait on a pipe or a device.
func readRegular(path string) (string, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", cmp.Or(err, fmt.Errorf("%s is not a file", path))
	}
	opened, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer opened.Close()
	return maxFile.ReadAll(opened)
}

// ReadText reads a script or a template, as a Text that knows its lines.
func ReadText(path string) (Text, error) {
	text, err := readRegular(path)
	if err == nil {
		text, err = host.ReadText(strings.NewReader(text), 2*maxFile)
	}
	return Text{{text, Place{path, 1}, true}}, err
}

func (f *file) mentions(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(f.text, word) })
}

func (f *file) callsModules() bool {
	for line := range strings.Lines(f.text) {
		if line = strings.TrimLeft(line, " \t\uFEFF"); strings.HasPrefix(line, "module") && strings.Contains(line, "{") {
			return true
		}
	}
	return false
}

func (f *file) parsed() *hclsyntax.Body {
	f.parsing.Do(func() {
		f.body = &hclsyntax.Body{}
		if nesting(f.text) > maxNesting {
			f.gap = &Gap{Place{f.path, 1}, fmt.Sprintf("it nests more than %d deep", maxNesting)}
			return
		}
		parsed, problems := hclsyntax.ParseConfig([]byte(f.text), f.path, hcl.InitialPos)
		if problems.HasErrors() {
			f.gap = &Gap{placeOf(*cmp.Or(problems[0].Subject, &hcl.Range{Filename: f.path})), "it is not valid HCL: " + problems[0].Summary}
			return
		}
		f.body = parsed.Body.(*hclsyntax.Body)
	})
	return f.body
}

func nesting(text string) (deepest int) {
	depth := 0
	for _, char := range []byte(text) {
		switch char {
		case '(', '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ')', ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return deepest
}

// directory is one module's files.
type directory struct {
	path  string
	files []*file
}

func isTerraform(name string) bool {
	return !strings.HasPrefix(name, ".") && slices.Contains([]string{".tf", ".tofu"}, filepath.Ext(strings.TrimSuffix(name, ".json")))
}

func readDirectory(path string) (*directory, []fs.DirEntry, error) {
	entries, err := os.ReadDir(path)
	d := &directory{path: path}
	for _, entry := range entries {
		if !entry.IsDir() && isTerraform(entry.Name()) {
			d.files = append(d.files, readFile(filepath.Join(path, entry.Name())))
		}
	}
	return d, entries, err
}

// blocks yields those of one type, from the files that wanted picks.
func (d *directory) blocks(kind string, wanted func(*file) bool) iter.Seq[*hclsyntax.Block] {
	return func(yield func(*hclsyntax.Block) bool) {
		for _, f := range d.files {
			if !wanted(f) {
				continue
			}
			for _, block := range f.parsed().Blocks {
				if block.Type == kind && !yield(block) {
					return
				}
			}
		}
	}
}

func mentioning(words ...string) func(*file) bool {
	return func(f *file) bool { return f.mentions(words...) }
}

// mayDeclare picks the files that have the name other than in a reference or in a longer name.
func mayDeclare(kind, name string) func(*file) bool {
	return func(f *file) bool {
		for rest := f.text; name != ""; {
			before, after, found := strings.Cut(rest, name)
			if !found {
				break
			}
			if rest = after; !strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "_") && !strings.HasPrefix(after, "_") {
				return f.mentions(kind)
			}
		}
		return false
	}
}

// block is the one of this type and these labels, or nil.
func (d *directory) block(kind string, labels ...string) *hclsyntax.Block {
	for block := range d.blocks(kind, mayDeclare(kind, labels[len(labels)-1])) {
		if slices.Equal(block.Labels, labels) {
			return block
		}
	}
	return nil
}

func (d *directory) local(name string) hclsyntax.Expression {
	for block := range d.blocks("locals", mayDeclare("locals", name)) {
		if found := attribute(block, name); found != nil {
			return found
		}
	}
	return nil
}

func (d *directory) calls() iter.Seq[*hclsyntax.Block] {
	return d.blocks("module", (*file).callsModules)
}

// attribute is nil where the block or its attribute is absent.
func attribute(block *hclsyntax.Block, name string) hclsyntax.Expression {
	if block == nil || block.Body.Attributes[name] == nil {
		return nil
	}
	return block.Body.Attributes[name].Expr
}

// constant is the text of an attribute that refers to nothing, or of a keyword such as destroy.
func constant(block *hclsyntax.Block, name string) string {
	expression := attribute(block, name)
	if expression == nil {
		return ""
	}
	if keyword := hcl.ExprAsKeyword(expression); keyword != "" {
		return keyword
	}
	plain, _ := expression.Value(nil)
	return textOf(literal(plain, expression.Range())).String()
}
