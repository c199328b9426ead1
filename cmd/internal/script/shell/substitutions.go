package shell

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/host"
)

// maxCapture is the most that a script holds of one output or one line.
const maxCapture = 64 * host.MiB

// capture is $(…). It ends when the subshell has, and whatever else holds its output.
func (s *shell) capture(subst *syntax.CmdSubst) string {
	child := s.fork()
	child.children = slices.Clone(s.children) // for $(jobs -p)
	child.options.errexit = s.options.errexit && s.options.inheritErrexit
	reader, writer := s.pipe()
	defer reader.release()
	child.files.put(1, writer)
	status := make(chan int, 1)
	go func() { status <- child.live(func() { child.substitution(subst.Stmts) }) }()
	text, err := cli.UntilDone(s.ctx, func() (string, error) { return maxCapture.ReadAll(reader.file) })
	if err != nil {
		s.abort(fmt.Errorf("the script ends at line %d: the output of a $(…) is %w; write it to a file", s.line, err))
		_ = reader.file.Close()
	}
	before := s.status
	s.status, s.substituted = <-status, true
	if s.stopIfEnded(); s.status != 0 && onlyReads(subst.Stmts) && s.exitsOnError() { // bash reads the file itself
		panic(exited{cmp.Or(before, 1)})
	}
	return strings.TrimRight(strings.ReplaceAll(text, "\x00", ""), "\n")
}

// onlyReads tells $(<file).
func onlyReads(stmts []*syntax.Stmt) bool {
	return len(stmts) == 1 && stmts[0].Cmd == nil && len(stmts[0].Redirs) == 1 && stmts[0].Redirs[0].Op == syntax.RdrIn
}

func (s *shell) substitution(stmts []*syntax.Stmt) {
	switch {
	case len(stmts) == 0:
		s.status = 0
	case !onlyReads(stmts):
		s.list(stmts)
	case s.redirectForGood(stmts[0].Redirs):
		_, _ = io.Copy(s.files.file(1), s.files.file(0))
		s.status = 0
	}
}

// substitute is <(…) or >(…). The command that it is part of holds the other end of the pipe.
func (s *shell) substitute(subst *syntax.ProcSubst) (path string) {
	ours, theirs := s.pipe()
	number := 1
	if subst.Op == syntax.CmdOut {
		ours, theirs, number = theirs, ours, 0
	}
	child := s.fork()
	child.files.put(number, theirs)
	s.lastJob = s.launch(child, func(*job) { child.substitution(subst.Stmts) })
	for number = 63; s.files[number] != nil; number-- {
		if number == 10 {
			s.refuse("room for so many <(…) at once")
		}
	}
	s.files[number], s.substitutes = ours, append(s.substitutes, number)
	return "/dev/fd/" + strconv.Itoa(number)
}

func (s *shell) closeSubstitutes(kept int) {
	for _, number := range s.substitutes[kept:] {
		s.files.put(number, nil)
	}
	s.substitutes = s.substitutes[:kept]
}
