// Package cli is how a command is declared, parsed, helped and run, in gcloud's syntax.
// It is the only importer of urfave/cli.
package cli

import (
	"slices"

	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/ops/resource"
)

// Command is a group of commands, or one that can run. It is a plain value, shared by concurrent calls.
type Command struct {
	Name     string
	Summary  string // one line, with no full stop
	Details  string
	Examples []string // whole command lines, from "gcops" on

	Commands   []*Command         // makes it a group
	Transforms keypath.Transforms // for formats and filters, here and below

	Flags   Flags
	Format  string   // the default --format, which lends its labels and transforms to the user's
	Flatten []string // the default --flatten
	Action  Action
}

// Args describes the positional arguments. The zero value takes none.
type Args struct {
	Usage    string
	Min, Max int
}

const unlimited = -1

// One takes exactly one argument.
func One(name string) Args { return Args{name, 1, 1} }

// OneOrMore takes at least one argument.
func OneOrMore(name string) Args { return Args{name + "...", 1, unlimited} }

// ZeroOrMore takes any number of arguments.
func ZeroOrMore(name string) Args { return Args{"[" + name + "...]", 0, unlimited} }

// Action is what a command does, with the arguments and flags that come with its shape.
type Action struct {
	Args     Args
	Flags    Flags
	ReadOnly bool                               // changes nothing, here or in the cloud
	Reads    func(*Call) bool                   // in place of ReadOnly, where that depends on the arguments
	Display  func(*Call, *output.Options) error // adjusts the output, before any request
	Unasked  func(*Call) string                 // the format when the user gives none, where that depends on the flags
	Run      func(*Call) error
}

// With adds arguments and flags to a shape.
func (a Action) With(args Args, flags ...Flag) Action {
	a.Args, a.Flags = args, slices.Concat(flags, a.Flags)
	return a
}

// List is the shape of a command that prints rows, and takes --filter and its kin.
func List(rows func(*Call) resource.Stream) Action {
	return Action{ReadOnly: true, Flags: listFlags, Run: func(c *Call) error {
		count, err := c.PrintList(rows(c))
		if count == 0 && err == nil {
			c.Status("Listed 0 items.")
		}
		return err
	}}
}

// Describe is the shape of a command that prints one resource.
func Describe(read func(*Call) (resource.Resource, error)) Action {
	return Action{ReadOnly: true, Run: func(c *Call) error {
		found, err := read(c)
		if err != nil {
			return err
		}
		return c.PrintOne(found)
	}}
}

func (c *Command) child(name string) *Command {
	if i := slices.IndexFunc(c.Commands, func(child *Command) bool { return child.Name == name }); i >= 0 {
		return c.Commands[i]
	}
	return nil
}

func (c *Command) isGroup() bool { return c.Action.Run == nil }

// ownFlags are all but the global ones.
func (c *Command) ownFlags() Flags { return slices.Concat(c.Flags, c.Action.Flags) }
