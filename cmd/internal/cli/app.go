package cli

import (
	"flag"
	"slices"
	"time"

	urfave "github.com/urfave/cli/v2"
)

// app is the line's one command as a urfave/cli application, which parses its flags and then runs the action.
// Printing errors and exiting are left to the caller, because a script runs many commands in one process.
func (c *Call) app(action func() error) *urfave.App {
	app := &urfave.App{
		Name:           c.line.name(),
		Compiled:       time.Unix(1, 0), // spares a look at the binary's file
		HideHelp:       true,            // --help may stand anywhere, and a resource may be called help
		OnUsageError:   func(_ *urfave.Context, err error, _ bool) error { return Usagef("%w", err) },
		ExitErrHandler: func(*urfave.Context, error) {},
		Action: func(parsed *urfave.Context) error {
			c.parsed, c.Args, c.Rest = parsed, parsed.Args().Slice(), c.line.rest
			return action()
		},
	}
	for _, flag := range c.line.allFlags().specs() {
		app.Flags = append(app.Flags, appFlag{[]string{flag.name}, flag.holder(c)})
	}
	return app
}

// parse hands the line to its app in the order that urfave/cli needs: flags, then arguments.
func (c *Call) parse(then func() error) error {
	return c.app(then).RunContext(c, slices.Concat([]string{c.line.name()}, c.line.flags, []string{"--"}, c.line.args))
}

// appFlag is a urfave.Flag. The library's own GenericFlag runs a regular expression whenever it is asked for its names,
// and the library asks every flag once for each other, which would take longer than all the rest of a command.
type appFlag struct {
	names []string
	value urfave.Generic
}

func (f appFlag) Names() []string { return f.names }
func (f appFlag) String() string  { return f.names[0] }
func (appFlag) IsSet() bool       { return false } // by a variable or a file, which only the command line does here

func (f appFlag) Apply(set *flag.FlagSet) error {
	set.Var(f.value, f.names[0], "")
	return nil
}
