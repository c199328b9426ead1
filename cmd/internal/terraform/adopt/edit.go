package adopt

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/gcops/gcops/cmd/internal/terraform/configuration"
)

// File is one file's edits. They are made to its bytes, so that nothing else is formatted anew.
type File struct {
	Path, Before string
	edits        []edit
}

type edit struct {
	configuration.Span
	text string
}

func (f *File) replace(span configuration.Span, text string) {
	if strings.Contains(f.Before, "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	f.edits = append(f.edits, edit{span, text})
}

func (f *File) insert(at int, text string) { f.replace(configuration.Span{Start: at, End: at}, text) }

// indent is the white space that starts the line of a byte.
func (f *File) indent(at int) string {
	line := f.Before[strings.LastIndexByte(f.Before[:at], '\n')+1 : at]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (f *File) setInterpreter(block *configuration.Provisioner, value string) {
	outer := f.indent(block.Braces.Start)
	next, hasLines := secondLine(f.Before[block.Braces.Start:block.Command.Start])
	switch {
	case block.Interpreter != nil:
		f.replace(*block.Interpreter, value)
	case !hasLines: // a block on one line holds only one attribute
		f.insert(block.Braces.Start+1, "\n"+outer+"  interpreter = "+value+"\n\n"+outer+" ")
		f.insert(block.Command.End, "\n"+outer[min(1, len(outer)):])
	default:
		// The empty line keeps terraform fmt from aligning the neighbours with the new one.
		f.insert(block.Braces.Start+next, f.indent(block.Command.Start)+"interpreter = "+value+"\n\n")
	}
}

// secondLine is the offset after the first line end that is outside a /* comment */.
func secondLine(text string) (offset int, found bool) {
	for {
		line, _, found := strings.Cut(text[offset:], "\n")
		before, _, opens := strings.Cut(line, "/*")
		if !opens || strings.Contains(before, "#") || strings.Contains(before, "//") {
			return offset + len(line) + 1, found
		}
		offset += len(before) + len("/*")
		offset += strings.Index(text[offset:], "*/") + len("*/")
	}
}

func (f *File) addModule(name, source string) {
	gap := "\n"
	if !strings.HasSuffix(f.Before, "\n") {
		gap += "\n"
	}
	f.insert(len(f.Before), fmt.Sprintf("%smodule %q {\n  source = %q\n}\n", gap, name, source))
}

// After is the file with its edits.
func (f *File) After() string {
	slices.SortStableFunc(f.edits, func(a, b edit) int { return a.Start - b.Start })
	var text strings.Builder
	done := 0
	for _, each := range f.edits {
		text.WriteString(f.Before[done:each.Start] + each.text)
		done = each.End
	}
	return text.String() + f.Before[done:]
}

// Diff shows the edits in the unified format.
func (f *File) Diff() []byte { return diff.Diff(f.Path, []byte(f.Before), f.Path, []byte(f.After())) }

// Apply writes every file beside its place before it replaces any, since one file's edit may need another's.
func (p *Plan) Apply() error {
	draftOf := func(f *File) string {
		return filepath.Join(filepath.Dir(f.Path), "."+filepath.Base(f.Path)+".gcops-draft")
	}
	for _, f := range p.Files {
		info, err := os.Stat(f.Path)
		if err != nil {
			return err
		}
		defer os.Remove(draftOf(f))
		if err := errors.Join(os.WriteFile(draftOf(f), []byte(f.After()), 0o600), os.Chmod(draftOf(f), info.Mode())); err != nil {
			return err
		}
	}
	for _, f := range p.Files {
		if err := os.Rename(draftOf(f), f.Path); err != nil {
			return err
		}
	}
	return nil
}
