package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/gcops/gcops/cmd/internal/catalog"
	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands"
	"github.com/gcops/gcops/cmd/internal/dev/learner/discovery"
	"github.com/gcops/gcops/cmd/internal/dev/learner/gcloud"
	"github.com/gcops/gcops/cmd/internal/dev/learner/infer"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
	"github.com/gcops/gcops/cmd/internal/dev/learner/verify"
)

// lab is the real gcloud, and the documents from which the stub answers it.
type lab struct {
	sdk       gcloud.SDK
	library   *discovery.Library
	notebooks string
	wanted    *regexp.Regexp   // the commands to study; the others keep their rows
	documents *gcloud.Notebook // of the APIs that only gcloud describes
}

func openLab(program, notebooks string) (l *lab, err error) {
	l = &lab{notebooks: notebooks}
	if l.sdk, err = gcloud.Find(program); err != nil {
		return nil, err
	}
	if l.library, err = discovery.Open(); err != nil {
		return nil, err
	}
	l.documents, err = l.sdk.OpenNotebook(l.library, notebooks, "_documents")
	l.library.Supplement = l.documents.Document
	return l, err
}

func (l *lab) close() error { return l.documents.Close() }

func (l *lab) commands() ([]string, error) {
	driver, err := l.sdk.Start(l.library)
	if err != nil {
		return nil, err
	}
	names, err := driver.Commands()
	return names, errors.Join(err, driver.Close())
}

// writtenByHand are the commands that take the place of a row.
func writtenByHand() map[string]bool {
	root := *commands.Root
	root.Table = nil
	written := map[string]bool{}
	for name := range cli.Walk(&root) {
		written[strings.TrimPrefix(name, root.Name+" ")] = true
	}
	return written
}

// result is the admitted rows, and a line of report for each command or part of one that stays out.
type result struct {
	rows   []*row.Row
	report string
	err    error
}

// learn studies some commands of a top-level group.
func (l *lab) learn(group string, names []string) result {
	notebook, err := l.sdk.OpenNotebook(l.library, l.notebooks, group)
	if err != nil {
		return result{err: err}
	}
	dir, err := os.MkdirTemp("", "gcops-learner")
	if err != nil {
		return result{err: errors.Join(err, notebook.Close())}
	}
	var rows []*row.Row
	var lines strings.Builder
	note := func(command, part, reason string) {
		fmt.Fprintf(&lines, "%s\t%s\t%s\n", command, part, strings.Join(strings.Fields(reason), " "))
	}
	written := writtenByHand()
	table, _ := os.ReadFile(tableOf(group)) // a group may have none yet
	for _, name := range names {
		if written[name] {
			continue
		}
		if !l.wanted.MatchString(name) {
			if kept, _ := row.Find(string(table), name); kept != nil { // a row that cannot be read is as good as none
				rows = append(rows, kept)
			}
			continue
		}
		admitted, omitted, err := l.admit(notebook, dir, name)
		if err != nil {
			note(name, "all", err.Error())
			continue
		}
		rows = append(rows, admitted)
		for _, part := range slices.Sorted(maps.Keys(omitted)) {
			note(name, part, omitted[part])
		}
	}
	return result{rows, lines.String(), errors.Join(notebook.Close(), os.RemoveAll(dir))}
}

// admit infers a command's row and verifies it. The error says why there is none.
func (l *lab) admit(notebook *gcloud.Notebook, dir, name string) (*row.Row, infer.Omissions, error) {
	inferred, omitted, err := infer.Row(notebook, l.library, name)
	if err != nil {
		return nil, nil, err
	}
	var best *verify.Examiner
	for _, variant := range infer.Variants(inferred) {
		text := row.Format([]*row.Row{variant})
		candidate, unreadable := row.Find(text, name)
		if unreadable != nil || row.Format([]*row.Row{candidate}) != text {
			return nil, nil, errors.New("the table's format cannot hold its facts")
		}
		examiner := &verify.Examiner{Row: candidate, Gcloud: notebook.Run, Omitted: maps.Clone(omitted), Gcops: func(line trial.Line) trial.Outcome {
			return verify.Gcops{Root: rootWith(candidate), Library: l.library, Dir: dir}.Run(line)
		}}
		if err = examiner.Admit(); err == nil && (best == nil || len(candidate.Refused) < len(best.Row.Refused)) {
			best = examiner
		}
		if best != nil && len(best.Row.Refused) == 0 {
			break
		}
	}
	if best == nil {
		return nil, nil, err
	}
	return best.Row, best.Omitted, nil
}

// rootWith is gcops with a table of one row.
func rootWith(r *row.Row) *cli.Command {
	group, _, _ := strings.Cut(r.Command, " ")
	root := *commands.Root
	root.Table = &catalog.Table{Files: fstest.MapFS{"table/" + group + ".txt": {Data: []byte(row.Format([]*row.Row{r}))}}}
	return &root
}
