package cli

import (
	"fmt"
	"strings"
)

// Reference is the help of every command, as Markdown.
func Reference(root *Command) string {
	var page strings.Builder
	page.WriteString("# Commands\n\n`make docs` writes this page from the commands' declarations. A leading `alpha` or `beta` is accepted.\n")
	page.WriteString("\n## Global flags\n" + flagTable(globalFlags.specs()) + "\n## List flags\n" + flagTable(listFlags.specs()))
	for name, command := range Walk(root) {
		fmt.Fprintf(&page, "\n## %s\n\n%s.\n", strings.TrimSpace(name+" "+command.Action.Args.Usage), command.Summary)
		if command.Details != "" {
			page.WriteString("\n" + command.Details + "\n")
		}
		var own []*spec
		for _, flag := range command.ownFlags().specs() {
			if flag == &filterFlag.spec {
				page.WriteString("\nTakes the [list flags](#list-flags).\n")
			} else if listFlags.find(flag.name) != flag {
				own = append(own, flag)
			}
		}
		fmt.Fprintf(&page, "%s\n```sh\n%s\n```\n", flagTable(own), strings.Join(command.Examples, "\n"))
	}
	return page.String()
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
