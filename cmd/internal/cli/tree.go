package cli

import (
	"iter"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/config"
)

// Table supplies commands that are data. A path is a command's words after "gcops".
type Table interface {
	// Find builds the command or group at a path, or returns nil.
	Find(path []string) *Command
	// Names are those of the commands and groups directly below a path.
	Names(path []string) []string
	// Lacks tells whether gcloud has a command or group at the path that the table does not.
	Lacks(path []string) bool
	// Properties are those that its commands read.
	Properties() []config.Property
}

func (l *line) words() (words []string) {
	for _, command := range l.path[1:] {
		words = append(words, command.Name)
	}
	return words
}

// child is a command that is written by hand or, failing that, one from the root's table.
func (l *line) child(name string) *Command {
	written := l.command().Commands
	if i := slices.IndexFunc(written, func(child *Command) bool { return child.Name == name }); i >= 0 {
		return written[i]
	}
	if table := l.path[0].Table; table != nil && l.command().isGroup() {
		return table.Find(append(l.words(), name))
	}
	return nil
}

// children are sorted by name.
func (l *line) children() (children []*Command) {
	var names []string
	if table := l.path[0].Table; table != nil && l.command().isGroup() {
		names = table.Names(l.words())
	}
	for _, child := range l.command().Commands {
		names = append(names, child.Name)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		children = append(children, l.child(name))
	}
	return children
}

// Walk yields every command that can run, with its whole name.
func Walk(root *Command) iter.Seq2[string, *Command] {
	return func(yield func(string, *Command) bool) { (&line{path: []*Command{root}}).walk(yield) }
}

func (l *line) walk(yield func(string, *Command) bool) bool {
	for _, child := range l.children() {
		if !(&line{path: append(slices.Clip(l.path), child)}).walk(yield) {
			return false
		}
	}
	return l.command().isGroup() || yield(l.name(), l.command())
}

// Properties are all that can be stored and shown: gcops's own, and those that any API's commands read.
func (c *Call) Properties() []config.Property {
	root := c.line.path[0]
	all := slices.Clone(config.Properties)
	for _, group := range root.Commands {
		all = append(all, group.Properties...)
	}
	if root.Table != nil {
		all = append(all, root.Table.Properties()...)
	}
	if c.Session != nil {
		all = append(all, c.Config.Endpoints()...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// name is the command as the user would type it.
func (l *line) name() string {
	return strings.Join(append([]string{l.path[0].Name}, l.words()...), " ")
}
