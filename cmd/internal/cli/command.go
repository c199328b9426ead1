// Package cli is how a command is declared, parsed, helped and run, in gcloud's syntax.
// It is the only importer of urfave/cli.
package cli

import (
	"slices"

	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/service/schema"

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
	Table      Table              // on the root: further commands, where none is written by hand
	Properties []config.Property  // on a top-level group: those that its commands read, such as run/region
	Transforms keypath.Transforms // for formats and filters, here and below
	Type       schema.Type        // of what is printed, here and below
	Advice     Advice             // for errors, here and below
	Getopt     bool               // on a group: below it, short options are read as gsutil reads them, and its own flags apply too

	Aliases map[string]string // further names for flags, which may be global ones
	Flags   Flags
	Hides   []string          // global flags whose names gcloud gives another meaning here
	Check   func(*Call) error // as Action.Check, for a command whose shape has one of its own
	Format  string            // the default --format, which lends its labels and transforms to the user's
	Flatten []string          // the default --flatten
	Action  Action
	Learned bool // it comes from the table
}

// Args describes the positional arguments. The zero value takes none.
type Args struct {
	Usage    string
	Min, Max int
	Rest     string // what the words after -- are, for a command that keeps them apart in Call.Rest
}

// Unlimited is the Max of arguments that repeat.
const Unlimited = -1

// One takes exactly one argument.
func One(name string) Args { return Args{Usage: name, Min: 1, Max: 1} }

// OneOrMore takes at least one argument.
func OneOrMore(name string) Args { return Args{Usage: name + "...", Min: 1, Max: Unlimited} }

// ZeroOrMore takes any number of arguments.
func ZeroOrMore(name string) Args { return Args{Usage: "[" + name + "...]", Max: Unlimited} }

// Action is what a command does, with the arguments and flags that come with its shape.
type Action struct {
	Args     Args
	Flags    Flags
	Type     schema.Type                        // of what it prints, in place of the command's
	Check    func(*Call) error                  // finds mistakes and refusals from the line alone: there is no Session yet, and it reads no file
	ReadOnly bool                               // changes nothing, here or in the cloud
	Reads    func(*Call) bool                   // in place of ReadOnly, where that depends on the arguments
	Display  func(*Call, *output.Options) error // adjusts the output; like Check, it may have no Session
	Unasked  func(*Call) string                 // the format when the user gives none, where that depends on the flags
	Run      func(*Call) error
}

// With adds arguments and flags to a shape.
func (a Action) With(args Args, flags ...Flag) Action {
	a.Args, a.Flags = args, slices.Concat(flags, a.Flags)
	return a
}

// Displaying adjusts the output further than the shape does.
func (a Action) Displaying(adjust func(*Call, *output.Options) error) Action {
	shapes := a.Display
	a.Display = func(c *Call, options *output.Options) error {
		if shapes != nil {
			if err := shapes(c, options); err != nil {
				return err
			}
		}
		return adjust(c, options)
	}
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

func (c *Command) isGroup() bool { return c.Action.Run == nil }

// ownFlags are all but the global ones.
func (c *Command) ownFlags() Flags { return slices.Concat(c.Flags, c.Action.Flags) }
