package script

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/script/source"
)

// reach holds the commands that a script is sure to reach if the steps before them succeed,
// and for each whether its failure would end the script.
type reach map[*syntax.CallExpr]bool

func reachOf(file *syntax.File) reach {
	t := tracer{reach: reach{}, bodies: map[string]*syntax.Stmt{}, leaving: map[string]bool{}}
	t.list(file.Stmts, true)
	return t.reach
}

// tracer follows the one path through a script that does not depend on any condition.
type tracer struct {
	reach   reach
	bodies  map[string]*syntax.Stmt // of the functions that are declared and not yet followed
	leaving map[string]bool         // the functions that may end the script in success
	errexit bool
}

// list stops at a statement that may skip the rest with no failure. Untested means that set -e holds there.
func (t *tracer) list(stmts []*syntax.Stmt, untested bool) {
	for _, stmt := range stmts {
		if t.stmt(stmt, untested); t.mayLeave(stmt, "return", "break", "continue") {
			return
		}
	}
}

func (t *tracer) stmt(stmt *syntax.Stmt, untested bool) {
	untested = untested && !stmt.Negated && !stmt.Background
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		t.substitutions(cmd)
		t.call(cmd, untested)
	case *syntax.DeclClause:
		t.substitutions(cmd)
	case *syntax.Block:
		t.list(cmd.Stmts, untested)
	case *syntax.Subshell:
		t.subshell(cmd.Stmts)
	case *syntax.IfClause:
		t.list(cmd.Cond, false)
	case *syntax.WhileClause:
		t.list(cmd.Cond, false)
	case *syntax.ForClause:
		t.substitutions(cmd.Loop)
		if loop, ok := cmd.Loop.(*syntax.WordIter); ok && slices.ContainsFunc(source.Words(loop.Items), func(w source.Word) bool { return !w.Open }) {
			t.list(cmd.Do, untested)
		}
	case *syntax.FuncDecl:
		if cmd.Name != nil {
			t.bodies[cmd.Name.Value], t.leaving[cmd.Name.Value] = cmd.Body, t.mayLeave(cmd.Body)
		}
	case *syntax.BinaryCmd:
		t.stmt(cmd.X, false)
		if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
			t.subshell([]*syntax.Stmt{cmd.Y})
		} else if cmd.Op == syntax.AndStmt && isStep(cmd.X) {
			t.stmt(cmd.Y, untested)
		}
	}
}

func (t *tracer) subshell(stmts []*syntax.Stmt) {
	inner := *t
	inner.list(stmts, false)
}

func (t *tracer) call(call *syntax.CallExpr, untested bool) {
	t.reach[call] = untested && t.errexit
	if len(call.Args) == 0 {
		return
	}
	words := source.Texts(source.Words(call.Args))
	if body := t.bodies[words[0]]; body != nil {
		delete(t.bodies, words[0])
		t.stmt(body, untested)
	}
	if words[0] == "set" && len(words) > 1 && words[1] != "--" {
		for i, option := range words[1:] {
			if option == "errexit" {
				t.errexit = strings.HasPrefix(words[i], "-")
			} else if strings.ContainsAny(option, "-+") && strings.Contains(option, "e") {
				t.errexit = option[0] == '-'
			}
		}
	}
}

// substitutions follows each $(…) but those in an operand such as ${name:-…}, which may go unused.
func (t *tracer) substitutions(root syntax.Node) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CmdSubst:
			t.subshell(node.Stmts)
			return false
		case *syntax.ParamExp, *syntax.ProcSubst:
			return false
		}
		return true
	})
}

// isStep tells the left of `step && next` from that of `condition && next`.
func isStep(stmt *syntax.Stmt) bool {
	if list, ok := stmt.Cmd.(*syntax.BinaryCmd); ok {
		return list.Op == syntax.AndStmt && isStep(list.X) && isStep(list.Y)
	}
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || stmt.Negated || len(call.Args) == 0 {
		return ok && !stmt.Negated
	}
	words := source.Texts(source.Words(call.Args))
	return isOwnName(words[0]) && !slices.Contains(words, "describe") || slices.Contains([]string{"cd", "echo", "sleep"}, words[0])
}

// mayLeave tells whether the statement may end the script with no failure, or holds one of the jumps.
func (t *tracer) mayLeave(stmt *syntax.Stmt, jumps ...string) (found bool) {
	syntax.Walk(stmt, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.FuncDecl, *syntax.Subshell, *syntax.CmdSubst:
			return false
		case *syntax.CallExpr:
			if len(node.Args) == 0 {
				break
			}
			words := source.Texts(source.Words(node.Args))
			status, _ := strconv.Atoi(strings.Join(words[1:], " "))
			switch name := words[0]; name {
			case "exit":
				found = found || status == 0
			case "exec":
				found = found || len(words) > 1
			case "eval", "source", ".", "alias":
				found = true
			default:
				found = found || t.leaving[name] || slices.Contains(jumps, name) || strings.HasPrefix(name, cli.Unknown)
			}
		}
		return !found
	})
	return found
}
