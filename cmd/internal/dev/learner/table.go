package main

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/catalog"
	"github.com/gcops/gcops/cmd/internal/catalog/row"
)

// catalogDir holds the table, below the module's root.
const catalogDir = "cmd/internal/catalog"

func tableOf(group string) string { return filepath.Join(catalogDir, "table", group+".txt") }

func writeGroup(group string, rows []*row.Row) error {
	file := tableOf(group)
	if len(rows) == 0 {
		return os.RemoveAll(file)
	}
	return os.WriteFile(file, []byte(row.Format(rows)), 0o644)
}

// writeLacking names those of gcloud's commands that the table on disk has no row for.
func writeLacking(all []string) error {
	rows, err := (&catalog.Table{Files: os.DirFS(catalogDir)}).Rows()
	if err != nil {
		return err
	}
	learned := map[string]bool{}
	for _, r := range rows {
		learned[r.Command] = true
	}
	lacking := map[string]string{}
	for _, command := range all {
		if last := strings.LastIndex(command, " "); !learned[command] {
			lacking[command[:max(last, 0)]] += " " + command[last+1:]
		}
	}
	var text strings.Builder
	for _, group := range slices.Sorted(maps.Keys(lacking)) {
		text.WriteString(group + ":" + lacking[group] + "\n")
	}
	return os.WriteFile(filepath.Join(catalogDir, catalog.LackingFile), []byte(text.String()), 0o644)
}
