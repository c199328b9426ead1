package shell

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/script/source"
)

// Verdict says whether this shell can run a script. With neither a lack nor a doubt, it does what bash would.
type Verdict struct {
	// Lack is the first construct that is not on the list.
	Lack *Construct
	// Doubt is the first whose effect depends on what is known only at run time, such as the text for eval, or on
	// the machine, such as the order of a glob. This shell is then a last resort: it does as bash does, or ends the script.
	Doubt *Construct
}

// Construct is a part of a script.
type Construct struct {
	Line int
	Name string
}

// What both the judge and a running script may find lacking.
const (
	dirRotation     = "pushd and popd with anything but one directory"
	extendedGlobs   = "extended patterns such as @(a|b)"
	networkFiles    = "/dev/tcp and /dev/udp"
	oddBrackets     = "this class in a pattern's brackets"
	oddFormat       = "a conversion in this printf format"
	oddGetopts      = "getopts without its letters and a name"
	oddKeys         = "quotes or $ in a subscript that a variable brings into arithmetic"
	oddRegex        = "a part of this regular expression"
	quotesInOperand = `these quotes within "${…}"`
	severalNumbers  = "more than one word after exit, return or shift"
	strayJump       = "break or continue other than from the loops around it"
	strayReturn     = "return outside a function or a sourced file"
	symbolicUmask   = "a umask that is not octal"
	wideSeparators  = "characters beyond ASCII in $IFS"
)

// Judge holds a script against the list of what this shell has. Whatever no case here admits is lacking.
func Judge(script *source.Script) Verdict { return judgeAt(script, place{knowsLine: true}) }

// place is where in a script's control flow a part stands.
type place struct {
	loops      int
	returnable bool
	isSubshell bool
	inQuotes   bool
	inDocument bool
	knowsLine  bool // $LINENO is plain in the script itself and in an ERR trap, but not in a function, a subshell or an eval
}

func judgeAt(script *source.Script, at place) (verdict Verdict) {
	j := judge{Verdict: &verdict, script: script, place: at, functions: map[string]bool{}}
	for node := range syntax.Preorder(script.File) {
		if function, ok := node.(*syntax.FuncDecl); ok && function.Name != nil {
			j.functions[function.Name.Value] = true
		} else if text, ok := node.(*syntax.Lit); ok {
			j.setsIFS, j.trapsErrors = j.setsIFS || text.Value == "IFS", j.trapsErrors || text.Value == errorTrap
		}
	}
	j.list(script.Stmts)
	return verdict
}

// judge is passed by value, so that a change of place holds only for what lies within.
type judge struct {
	*Verdict
	place
	script      *source.Script
	functions   map[string]bool
	setsIFS     bool
	trapsErrors bool
	line        int
	depth       int // of text within text
}

func (j judge) lacks(name string) {
	if j.Lack == nil && name != "" {
		j.Lack = &Construct{j.line, name}
	}
}

func (j judge) lacksIf(holds bool, name string) {
	if holds {
		j.lacks(name)
	}
}

func (j judge) doubtsIf(holds bool, name string) {
	if holds && j.Doubt == nil {
		j.Doubt = &Construct{j.line, name}
	}
}

func (j judge) within(at place) judge {
	j.place = at
	return j
}

func (j judge) subshell() judge { return j.within(place{returnable: j.returnable, isSubshell: true}) }

func (j judge) list(stmts []*syntax.Stmt) {
	for _, stmt := range stmts {
		j.stmt(stmt)
		if _, isNested := stmt.Cmd.(*syntax.Subshell); isNested && stmt == stmts[len(stmts)-1] && j.isSubshell && j.trapsErrors {
			j.line = int(stmt.Pos().Line())
			j.lacks("an ERR trap together with ( ) at the end of a subshell")
		}
	}
}

func (j judge) stmt(stmt *syntax.Stmt) {
	if j.depth == 0 {
		j.line = int(stmt.Pos().Line())
	}
	if stmt.Background {
		j = j.subshell()
		j.doubtsIf(contains(stmt, func(*syntax.WhileClause) bool { return true }), "a job that may never end")
	}
	if isSimple(stmt) {
		j.lacksIf(strings.Contains(j.script.Between(stmt.Pos(), stmt.Cmd.End()), "$\\\n"), "a line that is continued after $")
	}
	for _, redir := range stmt.Redirs {
		j.redirect(redir)
	}
	j.lacksIf(stmt.Negated && stmt.Cmd == nil, "! with no command")
	j.command(stmt.Cmd)
}

func (j judge) command(cmd syntax.Command) {
	inLoop := j
	inLoop.loops++
	switch cmd := cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		j.knowsLine = j.knowsLine && cmd.Pos().Line() == cmd.End().Line()
		j.call(cmd)
	case *syntax.DeclClause:
		j.declaration(cmd)
	case *syntax.Block:
		j.body(cmd.Stmts)
	case *syntax.Subshell:
		j.lacksIf(len(cmd.Stmts) == 1 && cmd.Stmts[0].Negated && len(cmd.Stmts[0].Redirs) > 0 && !isSimple(cmd.Stmts[0]), "( ! { … } ) with a redirect")
		j.subshell().body(cmd.Stmts)
	case *syntax.BinaryCmd:
		if isPipe(cmd) {
			j = j.subshell()
		}
		j.stmt(cmd.X)
		j.stmt(cmd.Y)
	case *syntax.IfClause:
		for ; cmd != nil; cmd = cmd.Else {
			j.list(cmd.Cond)
			j.body(cmd.Then)
		}
	case *syntax.WhileClause:
		inLoop.body(cmd.Cond)
		inLoop.body(cmd.Do)
	case *syntax.ForClause:
		j.lacksIf(cmd.Select, "select")
		j.loop(cmd.Loop)
		inLoop.body(cmd.Do)
	case *syntax.CaseClause:
		j.caseSubject(cmd.Word)
		for _, item := range cmd.Items {
			for _, word := range item.Patterns {
				j.pattern(word)
			}
			j.list(item.Stmts)
		}
	case *syntax.FuncDecl:
		j.function(cmd)
	case *syntax.TestClause:
		j.condition(cmd.X)
	case *syntax.ArithmCmd:
		j.arithmetic(cmd.X)
	case *syntax.LetClause:
		j.doubtsIf(true, "let")
		for _, expr := range cmd.Exprs {
			j.subscript(expr)
		}
	case *syntax.TimeClause:
		j.lacks("time")
	case *syntax.CoprocClause:
		j.lacks("coproc")
	default:
		j.lacks("this kind of command")
	}
}

func isSimple(stmt *syntax.Stmt) bool {
	_, ok := stmt.Cmd.(*syntax.CallExpr)
	return ok
}

// caseSubject leaves out what bash expands differently there than elsewhere.
func (j judge) caseSubject(word *syntax.Word) {
	j.word(word)
	j.lacksIf(contains(word, func(exp *syntax.ParamExp) bool {
		hasOperator := exp.Exp != nil || exp.Repl != nil || exp.Slice != nil
		return exp.Excl && exp.Index != nil && j.setsIFS || hasOperator && len(word.Parts) > 1
	}), "this ${…} in the word after case; assign it to a variable first")
}

func (j judge) body(stmts []*syntax.Stmt) {
	j.lacksIf(len(stmts) == 0, "an empty list of commands")
	j.list(stmts)
}

func (j judge) loop(loop syntax.Loop) {
	switch loop := loop.(type) {
	case *syntax.WordIter:
		j.assignable(loop.Name.Value)
		j.arguments(loop.Items...)
	case *syntax.CStyleLoop:
		j.arithmetic(loop.Init)
		j.arithmetic(loop.Cond)
		j.arithmetic(loop.Post)
	}
}

func (j judge) function(decl *syntax.FuncDecl) {
	if decl.Name == nil || decl.Body == nil {
		j.lacks("a function with no name")
		return
	}
	name := decl.Name.Value
	_, isDeclaration := declarationOptions(name)
	j.lacksIf(isDeclaration || name == "let" || name == "command_not_found_handle" || strings.ContainsAny(name, "=$/\\'\""), "a function called "+name)
	j.doubtsIf(IsBuiltin(name), "a function in place of a builtin")
	switch decl.Body.Cmd.(type) {
	case *syntax.CallExpr, *syntax.BinaryCmd, *syntax.FuncDecl, *syntax.DeclClause, nil:
		j.lacks("a function whose body is not in braces")
	}
	j.within(place{returnable: true}).stmt(decl.Body)
}

func (j judge) redirect(redir *syntax.Redirect) {
	isDescriptor := func(text string) bool { return len(text) == 1 && text[0] >= '0' && text[0] <= '9' }
	j.lacksIf(redir.N != nil && !isDescriptor(redir.N.Value), "file descriptors beyond 9")
	switch redir.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		j.lacksIf(!redir.ClosePos.IsValid() || !source.WordOf(redir.Word).Known(), "a here-document that ends so")
		if redir.Hdoc != nil {
			j.within(place{returnable: j.returnable, inQuotes: true, inDocument: true}).parts(redir.Hdoc.Parts)
		}
	case syntax.WordHdoc:
		j.word(redir.Word)
	case syntax.DplIn, syntax.DplOut:
		j.lacksIf(!isDescriptor(redir.Word.Lit()) && redir.Word.Lit() != "-", redir.Op.String()+" before anything but a digit or -")
		j.doubtsIf(redir.Word.Lit() == "-" && targetsOf(redir)[0] <= 2, "a closed standard stream")
	case syntax.RdrIn, syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll:
		name := source.WordOf(redir.Word).Text
		j.lacksIf(strings.HasPrefix(name, "/dev/tcp/") || strings.HasPrefix(name, "/dev/udp/"), networkFiles)
		j.arguments(redir.Word)
	default:
		j.lacks("the redirect " + redir.Op.String())
	}
}

func (j judge) assignable(name string) {
	j.lacksIf(!isName(name), fmt.Sprintf("%q as a variable's name", name))
	j.lacksIf(!isAssignable(name), "a way to change $"+name)
	j.doubtsIf(name == "SECONDS" || name == "LANG" || strings.HasPrefix(name, "LC_"), "a change to $"+name)
}

func (j judge) assign(assign *syntax.Assign) {
	j.assignable(assign.Name.Value)
	j.lacksIf(assign.Index != nil && (assign.Array != nil || assign.Naked || allOf(assign.Index) != ""), "this assignment to an element")
	j.subscript(assign.Index)
	if assign.Value != nil {
		j.word(assign.Value)
		j.lacksIf(assign.Name.Value == "IFS" && !isASCII(source.WordOf(assign.Value).Text), wideSeparators)
	}
	if assign.Array == nil {
		return
	}
	for _, elem := range assign.Array.Elems {
		j.lacksIf((elem.Index == nil) != (assign.Array.Elems[0].Index == nil), "a list in which only some items have keys")
		if j.subscript(elem.Index); elem.Index == nil {
			j.arguments(elem.Value)
		} else if elem.Value != nil {
			j.word(elem.Value)
			j.lacksIf(withBraces(elem.Value) != nil || strings.Contains(elem.Value.Lit(), "~"), "braces or ~ in an item with a key")
		}
	}
}

// joinsUnquoted finds $* and ${a[*]}, which bash joins with spaces in a declaration even when $IFS is empty.
func joinsUnquoted(part syntax.WordPart) bool {
	_, isUnquoted := part.(*syntax.ParamExp)
	return isUnquoted && contains(part, func(exp *syntax.ParamExp) bool {
		return !exp.Length && (exp.Param != nil && exp.Param.Value == "*" || allOf(exp.Index) == "*")
	})
}

func (j judge) declaration(clause *syntax.DeclClause) {
	command, options, hasName := clause.Variant.Value, "", false
	_, isDeclaration := declarationOptions(command)
	j.lacksIf(!isDeclaration || len(clause.Assigns) > 0, "this form of `"+command+"`")
	for _, arg := range clause.Args {
		if arg.Name != nil {
			hasName = true
			j.assign(arg)
			j.lacksIf(arg.Index != nil || arg.Value != nil && withBraces(arg.Value) != nil, "an element or braces after "+command)
			j.lacksIf(j.setsIFS && arg.Value != nil && slices.ContainsFunc(arg.Value.Parts, joinsUnquoted), "an unquoted $* after "+command+", with $IFS changed")
			j.doubtsIf(arg.Value != nil && strings.ContainsAny(options, "aA"), "text as an array's value")
			continue
		}
		j.arguments(arg.Value)
		if word := source.WordOf(arg.Value); word.Known() && !hasName && strings.IndexAny(word.Text, "-+") == 0 {
			j.lacks(declarationLack(command, word.Text))
			options += word.Text
		} else {
			hasName = true
			j.doubtsIf(true, "a quoted or computed name after "+command)
		}
	}
	j.lacksIf(!hasName, "the listing of variables")
}

// nested judges the text of an eval or a trap.
func (j judge) nested(text string, at place) {
	script, err := source.ParseExact(text)
	if j.depth++; err != nil || j.depth > maxDepth {
		j.lacks("text for eval or trap that it cannot parse")
		return
	}
	j.script, j.place = script, at
	j.list(script.Stmts)
}

func contains[N syntax.Node](root syntax.Node, matches func(N) bool) bool {
	for node := range syntax.Preorder(root) {
		if node, ok := node.(N); ok && matches(node) {
			return true
		}
	}
	return false
}
