package cli

import (
	"io"
	"strings"

	urfave "github.com/urfave/cli/v2"
)

const helpTemplate = `{{.Name}}: {{.Usage}}

Usage:
  {{.UsageText}}
{{with .Description}}
{{.}}
{{end}}{{with .VisibleCommands}}
Commands:
{{range .}}  {{.Name}}	{{.Usage}}
{{end}}{{end}}{{with .VisibleFlags}}
Flags:
{{range .}}  {{.}}
{{end}}{{end}}{{with .Metadata.examples}}
Examples:
{{range .}}  {{.}}
{{end}}{{end}}
Global flags:
{{range .Metadata.globals}}  {{.}}
{{end}}`

// shownFlag is a flag in gcloud's spelling, for help.
type shownFlag struct {
	*urfave.GenericFlag
	row string
}

func (f shownFlag) String() string { return f.row }

func (l *line) writeHelp(w io.Writer) error {
	var text strings.Builder
	command, globals := l.command(), []string{"--project, --format, --quiet, --dry-run and more: see gcops --help"}
	if len(l.path) == 1 {
		globals = flagRows(globalFlags.specs())
	}
	app := &urfave.App{
		Name: l.name(), Usage: command.Summary, UsageText: l.usage(), Description: command.Details,
		Metadata: map[string]any{"examples": command.Examples, "globals": globals},
		HideHelp: true, CustomAppHelpTemplate: helpTemplate, Writer: &text,
	}
	for _, child := range l.children() {
		app.Commands = append(app.Commands, &urfave.Command{Name: child.Name, Usage: child.Summary})
	}
	for _, flag := range command.ownFlags().specs() {
		app.Flags = append(app.Flags, shownFlag{&urfave.GenericFlag{Name: flag.name}, flag.row()})
	}
	if err := urfave.ShowAppHelp(urfave.NewContext(app, nil, nil)); err != nil {
		return err
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (l *line) usage() string {
	if l.command().isGroup() {
		return l.name() + " COMMAND"
	}
	args := l.command().Action.Args
	usage := strings.TrimSpace(l.name()+" "+args.Usage) + " [FLAGS]"
	if args.Rest != "" {
		usage += " [-- " + args.Rest + "]"
	}
	return usage
}

func flagRows(flags []*spec) (rows []string) {
	for _, flag := range flags {
		rows = append(rows, flag.row())
	}
	return rows
}

// row has a tab between the flag and its meaning.
func (s *spec) row() string {
	row := strings.TrimSuffix("--"+s.name+"="+s.placeholder, "=")
	if len(s.alias) == 1 {
		row += ", -" + s.alias
	} else if s.alias != "" {
		row += ", --" + s.alias
	}
	if row += "\t" + s.usage; s.words != nil {
		row += ": " + strings.Join(s.words, ", ")
	}
	if s.required {
		row += " (required)"
	}
	return row
}
