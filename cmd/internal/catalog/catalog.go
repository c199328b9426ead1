// Package catalog runs the commands that are data. Each is a row of facts that were learned from gcloud by
// `make catalog`, and one engine turns any row into a command.
package catalog

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/config"
)

//go:embed table
var embedded embed.FS

// Shipped is the table in the binary.
var Shipped = &Table{Files: embedded}

// Table is a cli.Table on a folder named table. That has GROUP.txt for each top-level group, and LackingFile.
type Table struct {
	Files fs.FS
	texts sync.Map // by file
}

// LackingFile names gcloud's commands that have no row. A line is a group's words, a colon, and its commands.
const LackingFile = "table/lacking"

// read copies a file out of the binary once, though a run asks for it at each word.
func (t *Table) read(file string) string {
	if text, known := t.texts.Load(file); known {
		return text.(string)
	}
	content, _ := fs.ReadFile(t.Files, file) // a word that is no group has no file
	text := string(content)
	t.texts.Store(file, text)
	return text
}

func (t *Table) group(name string) string { return t.read("table/" + name + ".txt") }

// Find builds the command or group at a path, or returns nil.
func (t *Table) Find(path []string) *cli.Command {
	if slices.ContainsFunc(path, func(word string) bool { return word == "" || strings.ContainsAny(word, " \t\n/") }) {
		return nil
	}
	rows, name, last := t.group(path[0]), strings.Join(path, " "), path[len(path)-1]
	if strings.Contains(rows, "\n"+name+" ") {
		return &cli.Command{Name: last, Summary: "Work with " + plain(last), Learned: true}
	}
	found, err := row.Find(rows, name)
	if err != nil {
		panic(err) // the table is part of the program, and a test reads every row
	}
	if found == nil {
		return nil
	}
	return Build(found)
}

// Names are those of the commands and groups directly below a path.
func (t *Table) Names(path []string) (names []string) {
	if len(path) == 0 {
		files, _ := fs.Glob(t.Files, "table/*.txt")
		for _, file := range files {
			names = append(names, strings.TrimSuffix(strings.TrimPrefix(file, "table/"), ".txt"))
		}
		return names
	}
	for _, command := range row.Commands(t.group(path[0])) {
		if below, ok := strings.CutPrefix(command, strings.Join(path, " ")+" "); ok {
			name, _, _ := strings.Cut(below, " ")
			names = append(names, name)
		}
	}
	return slices.Compact(names)
}

// Lacks tells whether gcloud has a command or group at the path that the table does not.
func (t *Table) Lacks(path []string) bool {
	name, parent := strings.Join(path, " "), strings.Join(path[:len(path)-1], " ")
	for line := range strings.Lines(t.read(LackingFile)) {
		group, commands, _ := strings.Cut(line, ":")
		if strings.HasPrefix(group+" ", name+" ") || group == parent && slices.Contains(strings.Fields(commands), path[len(path)-1]) {
			return true
		}
	}
	return false
}

// Properties are those that the rows read.
func (t *Table) Properties() (properties []config.Property) {
	for _, group := range t.Names(nil) {
		for _, rest := range strings.Split(t.group(group), "\tproperty=")[1:] {
			properties = append(properties, config.Property(rest[:strings.IndexAny(rest, "\t\n")]))
		}
	}
	return properties
}

func plain(word string) string { return strings.ReplaceAll(word, "-", " ") }

// Rows reads the whole table.
func (t *Table) Rows() (rows []*row.Row, err error) {
	for _, group := range t.Names(nil) {
		text := t.group(group)
		for _, command := range row.Commands(text) {
			found, err := row.Find(text, command)
			if err != nil {
				return nil, err
			}
			rows = append(rows, found)
		}
	}
	return rows, nil
}
