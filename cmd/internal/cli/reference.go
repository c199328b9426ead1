package cli

import (
	"fmt"
	"strings"
)

const indexHead = `# Commands

` + "`make docs` writes these pages from the commands themselves. A leading `alpha` or `beta` is accepted." + `

A command is either written by hand or learned from gcloud. A learned command sent the same requests and printed the same
output as gcloud on test inputs, against a stand-in for the API; [the catalog's page](catalog.md) says how that is
verified. Either kind refuses a flag that is not listed for it.

| Group | Written by hand | Learned |
|---|--:|--:|
`

// Reference is the help of every command as Markdown: an index, and a page for each top-level group, by path.
func Reference(root *Command) map[string]string {
	pages := map[string]string{}
	var index strings.Builder
	for _, group := range (&line{path: []*Command{root}}).children() {
		var page referencePage
		(&line{path: []*Command{root, group}}).walk(page.add)
		path := "commands/" + group.Name + ".md"
		pages[path] = page.String(root.Name+" "+group.Name, group.Summary)
		fmt.Fprintf(&index, "| [%s](%s) | %d | %d |\n", group.Name, path, len(page.written), len(page.learned))
	}
	pages["commands.md"] = indexHead + index.String() + "\n## Global flags\n" + flagTable(globalFlags.specs()) + "\n## List flags\n" + flagTable(listFlags.specs())
	return pages
}

// referencePage has a section for each command that is written by hand, and a table's row for each that is learned.
type referencePage struct{ written, learned []string }

func (p *referencePage) add(name string, command *Command) bool {
	name = strings.TrimSpace(name + " " + command.Action.Args.Usage)
	var own []*spec
	listing := ""
	for _, flag := range command.ownFlags().specs() {
		if listFlags.find(flag.name) != flag {
			own = append(own, flag)
		} else {
			listing = "the [list flags](../commands.md#list-flags)"
		}
	}
	if command.Learned {
		var flags []string
		for _, flag := range own {
			flags = append(flags, "`--"+flag.name+"`")
		}
		p.learned = append(p.learned, fmt.Sprintf("| `%s` | %s |\n", name, strings.TrimSpace(strings.Join(append(flags, listing), " "))))
		return true
	}
	section := fmt.Sprintf("\n## %s\n\n%s.\n", name, command.Summary)
	if command.Details != "" {
		section += "\n" + command.Details + "\n"
	}
	if listing != "" {
		section += "\nIt takes " + listing + ".\n"
	}
	p.written = append(p.written, fmt.Sprintf("%s%s\n```sh\n%s\n```\n", section, flagTable(own), strings.Join(command.Examples, "\n")))
	return true
}

func (p *referencePage) String(title, summary string) string {
	text := "# " + title + "\n\n" + summary + ".\n" + strings.Join(p.written, "")
	if len(p.learned) == 0 {
		return text
	}
	return text + "\n## Learned commands\n\nThese were [learned from gcloud](../catalog.md). `--help` shows the requests that each sends, and what each flag sets.\n" +
		"\n| Command | Flags |\n|---|---|\n" + strings.Join(p.learned, "")
}

func flagTable(flags []*spec) string {
	if len(flags) == 0 {
		return ""
	}
	table := "\n| Flag | Meaning |\n|---|---|\n"
	for _, row := range flagRows(flags) {
		table += "| `" + strings.NewReplacer("\t", "` | ", "|", `\|`).Replace(row) + " |\n"
	}
	return table
}
