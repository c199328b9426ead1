package shell

import (
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/script/source"
)

// jump is a break, continue or return on its way out.
type jump struct {
	loops     int  // still to leave
	continues bool // the last of them
	returns   bool
}

func (s *shell) jumping() bool { return s.jump != jump{} }

// lines runs a script, a sourced file or the text of an eval.
func (s *shell) lines(script *source.Script) {
	for stmts := script.Stmts; len(stmts) > 0 && !s.jumping(); {
		count := 1
		for count < len(stmts) && sameLine(script, stmts[count-1], stmts[count]) {
			count++
		}
		s.wholeLine(stmts[:count])
		stmts = stmts[count:]
	}
}

func sameLine(script *source.Script, first, next *syntax.Stmt) bool {
	return first.Semicolon.IsValid() && !strings.Contains(strings.ReplaceAll(script.Between(first.Semicolon, next.Pos()), "\\\n", ""), "\n")
}

func (s *shell) wholeLine(stmts []*syntax.Stmt) {
	defer func() {
		switch end := recover(); {
		case end == abandoned{} && !s.isSubshell:
			s.setStatus(1)
		case end != nil:
			panic(end)
		}
	}()
	s.list(stmts)
}

func (s *shell) list(stmts []*syntax.Stmt) {
	for _, stmt := range stmts {
		if s.stmt(stmt); s.jumping() {
			return
		}
	}
}

// test runs a condition.
func (s *shell) test(stmts ...*syntax.Stmt) (holds bool) {
	defer set(&s.tested, true)()
	s.list(stmts)
	return s.status == 0
}

// set changes a field until the function that it returns is called.
func set[T any](field *T, value T) (restore func()) {
	old := *field
	*field = value
	return func() { *field = old }
}

func (s *shell) stmt(stmt *syntax.Stmt) {
	s.stopIfEnded()
	if stmt.Background {
		s.startJob(stmt)
		s.status = 0
		return
	}
	s.foreground(stmt, false)
}

func (s *shell) foreground(stmt *syntax.Stmt, isLast bool) {
	if stmt.Negated {
		defer set(&s.tested, s.tested || s.exitsOnError())()
	}
	wasTrapped := s.traps[errorTrap] != ""
	result := s.command(stmt, isLast)
	s.stopIfEnded()
	switch {
	case s.jump.returns, stmt.Negated && result == notRun:
	case stmt.Negated:
		s.status = statusIf(s.status != 0)
	case result != ofOthers && s.status != 0 && !s.tested:
		if wasTrapped {
			s.runErrorTrap()
		}
		if s.exitsOnError() {
			panic(exited{s.status})
		}
	}
}

func statusIf(success bool) int {
	if success {
		return 0
	}
	return 1
}

func (s *shell) setStatus(status int) {
	s.status, s.pipeStatus = status, append(s.pipeStatus[:0], status)
}

// outcome says whose status a command leaves.
type outcome int

const (
	itsOwn   outcome = iota
	ofOthers         // as after an if or a loop: set -e has already looked at the commands within it
	notRun           // the redirect of a compound command has failed, which no ! turns into success
)

// The last command of a subshell need not put back the files that it redirects.
func (s *shell) command(stmt *syntax.Stmt, isLast bool) outcome {
	s.line = int(stmt.Pos().Line())
	defer s.closeSubstitutes(len(s.substitutes))
	switch cmd := stmt.Cmd.(type) {
	case nil:
		s.setStatus(s.call(&syntax.CallExpr{}, stmt.Redirs, isLast))
		return itsOwn
	case *syntax.CallExpr:
		s.setStatus(s.call(cmd, stmt.Redirs, isLast))
		return itsOwn
	case *syntax.DeclClause:
		s.setStatus(s.declaration(cmd, stmt.Redirs))
		return itsOwn
	case *syntax.Subshell:
		child := s.successor(isLast)
		s.setStatus(child.live(func() {
			if child.redirectForGood(stmt.Redirs) {
				child.list(cmd.Stmts)
			}
		}))
		return itsOwn
	}
	if slices.ContainsFunc(stmt.Redirs, func(redir *syntax.Redirect) bool { return targetsOf(redir)[0] == 0 }) {
		defer set(&s.hasPipedInput, true)()
	}
	saved, ok := s.redirect(stmt.Redirs)
	if isLast {
		saved.release()
	} else {
		defer s.files.restore(saved)
	}
	if !ok {
		s.status = 1
		return notRun
	}
	return s.compound(stmt.Cmd)
}

// successor is a subshell. If the parent has nothing more to do, it lets go of its files, so that pipes can end.
func (s *shell) successor(isLast bool) *shell {
	child := s.fork()
	if isLast {
		s.files.release()
	}
	return child
}

func (s *shell) compound(cmd syntax.Command) outcome {
	switch cmd := cmd.(type) {
	case *syntax.Block:
		s.list(cmd.Stmts)
	case *syntax.IfClause:
		s.ifClause(cmd)
	case *syntax.CaseClause:
		s.caseClause(cmd)
	case *syntax.WhileClause:
		s.loop(func() bool { return s.test(cmd.Cond...) != cmd.Until }, cmd.Do)
	case *syntax.ForClause:
		s.forClause(cmd)
	case *syntax.FuncDecl:
		s.functions[cmd.Name.Value], s.status = cmd.Body, 0
	case *syntax.TestClause:
		s.setStatus(s.condition(cmd.X))
		return itsOwn
	case *syntax.ArithmCmd:
		value, ok := s.tryArithmetic(s.arithmeticText(cmd.X))
		s.setStatus(statusIf(ok && value != 0))
		return itsOwn
	case *syntax.LetClause:
		s.setStatus(s.let(cmd))
		return itsOwn
	case *syntax.BinaryCmd:
		if isPipe(cmd) {
			s.pipeline(cmd)
			return itsOwn
		}
		if s.test(cmd.X) == (cmd.Op == syntax.AndStmt) && !s.jumping() {
			s.stmt(cmd.Y)
		}
	}
	return ofOthers
}

func (s *shell) ifClause(clause *syntax.IfClause) {
	for ; clause != nil; clause = clause.Else {
		holds := len(clause.Cond) == 0 || s.test(clause.Cond...)
		if s.jumping() {
			return
		}
		if holds {
			s.list(clause.Then)
			return
		}
	}
	s.status = 0
}

func (s *shell) caseClause(clause *syntax.CaseClause) {
	subject, status, falling := s.chars(s.text(clause.Word)), 0, false
	for _, item := range clause.Items {
		if !falling && !slices.ContainsFunc(item.Patterns, func(word *syntax.Word) bool { return s.pattern(word).matches(subject) }) {
			continue
		}
		if status = 0; len(item.Stmts) > 0 {
			s.list(item.Stmts)
			status = s.status
		}
		if falling = item.Op == syntax.Fallthrough; item.Op == syntax.Break || s.jumping() {
			break
		}
	}
	s.status = status
}

func (s *shell) forClause(clause *syntax.ForClause) {
	failed := false
	switch loop := clause.Loop.(type) {
	case *syntax.WordIter:
		items := s.params
		if loop.InPos.IsValid() {
			items = s.fields(loop.Items...)
		}
		s.loop(func() bool {
			if len(items) == 0 {
				return false
			}
			failed, items = !s.trySet(loop.Name.Value, items[0]), items[1:]
			return !failed
		}, clause.Do)
	case *syntax.CStyleLoop:
		holds := func(expr syntax.ArithmExpr) bool {
			if expr == nil || failed {
				return !failed
			}
			value, ok := s.tryArithmetic(s.arithmeticText(expr))
			failed = !ok
			return value != 0
		}
		step, line := loop.Init, s.line
		s.loop(func() bool {
			s.line = line
			holds(step)
			step = loop.Post
			return holds(loop.Cond)
		}, clause.Do)
	}
	if failed {
		s.status = 1
	}
}

func (s *shell) loop(another func() bool, body []*syntax.Stmt) {
	defer set(&s.loops, s.loops+1)()
	status := 0
	for another() || s.jumping() {
		if !s.jumping() {
			s.list(body)
		}
		if status = s.status; s.jump == (jump{loops: 1, continues: true}) {
			s.jump = jump{}
		} else if s.jumping() {
			s.jump.loops = max(s.jump.loops-1, 0)
			break
		}
	}
	s.status = status
}

func isPipe(cmd *syntax.BinaryCmd) bool { return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll }

// stagesOf lists the commands of a pipeline, with each |& spelled as 2>&1.
func stagesOf(stmt *syntax.Stmt) []*syntax.Stmt {
	pipe, ok := stmt.Cmd.(*syntax.BinaryCmd)
	if !ok || !isPipe(pipe) {
		return []*syntax.Stmt{stmt}
	}
	stages := stagesOf(pipe.X)
	if last := *stages[len(stages)-1]; pipe.Op == syntax.PipeAll {
		merge := &syntax.Redirect{Op: syntax.DplOut, N: &syntax.Lit{Value: "2"}, Word: wordOf(&syntax.Lit{Value: "1"})}
		last.Redirs = append(slices.Clip(last.Redirs), merge)
		stages[len(stages)-1] = &last
	}
	return append(stages, stagesOf(pipe.Y)...)
}

func wordOf(parts ...syntax.WordPart) *syntax.Word { return &syntax.Word{Parts: parts} }

func (s *shell) pipeline(pipe *syntax.BinaryCmd) {
	stages := stagesOf(&syntax.Stmt{Cmd: pipe})
	statuses := make([]int, len(stages))
	var running sync.WaitGroup
	var input *stream
	for i, stage := range stages {
		child := s.fork()
		if input != nil {
			child.files.put(0, input)
			child.hasPipedInput = true
		}
		if i+1 < len(stages) {
			var output *stream
			input, output = s.pipe()
			child.files.put(1, output)
		}
		running.Go(func() { statuses[i] = child.live(func() { child.command(stage, true) }) })
	}
	running.Wait()
	s.status, s.pipeStatus = statuses[len(statuses)-1], statuses
	for _, status := range statuses {
		if s.options.pipefail && status != 0 {
			s.status = status
		}
	}
	// bash looks at the status of a pipeline that ends in ( ) twice.
	if _, twice := stages[len(stages)-1].Cmd.(*syntax.Subshell); twice && s.status != 0 && !s.tested && !s.options.errexit {
		s.runErrorTrap()
	}
}
