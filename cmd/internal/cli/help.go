package cli

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

func (l *line) writeHelp(w io.Writer) error {
	var text strings.Builder
	command, columns := l.command(), tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	section := func(title string, rows ...string) {
		if len(rows) > 0 {
			fmt.Fprintf(columns, "\n%s:\n  %s\n", title, strings.Join(rows, "\n  "))
		}
	}
	fmt.Fprintf(columns, "%s: %s\n", l.name(), command.Summary)
	if command.isGroup() {
		section("Usage", l.name()+" COMMAND")
	} else {
		section("Usage", strings.TrimSpace(l.name()+" "+command.Action.Args.Usage)+" [FLAGS]")
	}
	if command.Details != "" {
		fmt.Fprintf(columns, "\n%s\n", command.Details)
	}
	var commands []string
	for _, child := range command.Commands {
		commands = append(commands, child.Name+"\t"+child.Summary)
	}
	section("Commands", commands...)
	section("Flags", flagRows(command.ownFlags().specs())...)
	section("Examples", command.Examples...)
	if len(l.path) == 1 {
		section("Global flags", flagRows(globalFlags.specs())...)
	} else {
		section("Global flags", "--project, --format, --quiet, --dry-run and more: see gcops --help")
	}
	_ = columns.Flush()
	_, err := io.WriteString(w, text.String())
	return err
}

// flagRows have a tab between the flag and its meaning.
func flagRows(flags []*spec) (rows []string) {
	for _, flag := range flags {
		row := strings.TrimSuffix("--"+flag.name+"="+flag.placeholder, "=")
		if flag.alias != "" {
			row += ", " + "--"[:min(len(flag.alias), 2)] + flag.alias
		}
		if row += "\t" + flag.usage; flag.words != nil {
			row += ": " + strings.Join(flag.words, ", ")
		}
		if flag.required {
			row += " (required)"
		}
		rows = append(rows, row)
	}
	return rows
}
