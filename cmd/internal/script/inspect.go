package script

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/script/shell"
	"github.com/gcops/gcops/cmd/internal/script/source"
)

// Survey is what can be told of a script without running it. Lines count from 1.
type Survey struct {
	Calls    []Call
	Programs []Mention // the other programs that come from PATH, each once
	Files    []Mention // the files that it sources or runs
	Computed []Mention // commands whose name or text is known only when they run
	// NeedsShell is the first construct that only a real shell runs, or nil if the script runs with none.
	NeedsShell *Mention
}

// Mention is a name and its line. The name may hold cli.Unknown.
type Mention struct {
	Line int
	Name string
}

// Call is a command of gcloud, gsutil or bq, or of gcops under any name.
type Call struct {
	Line int
	// Words start with the program as it is written, which may be a path. They hold cli.Unknown for each part
	// that is known only at run time.
	Words []string
	Open  bool // an unquoted expansion, "$@" or xargs could add words or flags
	Sure  bool // the script reaches it if the steps before it succeed
	Fatal bool // its failure would end the script, under set -e
}

// Inspect surveys a script. The text may itself hold cli.Unknown, as where Terraform will put a value.
// The error is a syntax error or a limit.
func Inspect(text string) (Survey, error) {
	file, err := source.Parse(text)
	if err != nil {
		return Survey{}, err
	}
	survey := surveyOf(file.File)
	if lack := shell.Judge(file).Lack; lack != nil {
		survey.NeedsShell = &Mention{lack.Line, lack.Name}
	}
	return survey, nil
}

func surveyOf(file *syntax.File) Survey {
	var survey Survey
	surveyor{Survey: &survey}.script(file, true)
	return survey
}

// surveyor walks one script, which may stand within another's word.
type surveyor struct {
	*Survey
	offset    int // the lines before this script
	depth     int
	functions map[string]bool
	reach     reach
}

// maxNesting bounds how far a survey follows scripts within scripts.
const maxNesting = 8

func (s surveyor) script(file *syntax.File, sure bool) {
	s.functions = map[string]bool{}
	for node := range syntax.Preorder(file) {
		if function, ok := node.(*syntax.FuncDecl); ok && function.Name != nil {
			s.functions[function.Name.Value] = true
		}
	}
	if sure {
		s.reach = reachOf(file)
	}
	for node := range syntax.Preorder(file) {
		if stmt, ok := node.(*syntax.Stmt); ok {
			if call, ok := stmt.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 {
				line := command{words: source.Words(call.Args), stmt: stmt, line: s.offset + int(call.Pos().Line())}
				if line.fatal, line.sure = s.reach[call]; !s.functions[line.words[0].Text] {
					s.command(line)
				}
			}
		}
	}
}

// command is a simple command, or what is left of one behind a wrapper such as env.
type command struct {
	words             []source.Word
	stmt              *syntax.Stmt
	line              int
	open, sure, fatal bool
}

func (s surveyor) command(c command) {
	if len(c.words) == 0 {
		return
	}
	name, args := c.words[0].Text, c.words[1:]
	base := strings.TrimSuffix(strings.TrimSuffix(path.Base(name), ".exe"), ".cmd")
	switch {
	case base == "gcops" && len(args) > 1 && args[0].Text == "-c":
		s.nested(c, args[1].Text)
	case isOwnName(base) || base == "bq":
		open := c.open || slices.ContainsFunc(args, func(w source.Word) bool { return w.Open })
		s.Calls = append(s.Calls, Call{Line: c.line, Words: source.Texts(c.words), Open: open, Sure: c.sure, Fatal: c.fatal})
	case name == "eval":
		s.nested(c, strings.Join(source.Texts(args), " "))
	case name == "trap" && len(args) > 1 && !strings.HasPrefix(args[0].Text, "-"):
		c.sure = false
		s.nested(c, args[0].Text)
	case (name == "source" || name == ".") && len(args) > 0:
		s.Files = append(s.Files, Mention{c.line, args[0].Text})
	case strings.Contains(base, cli.Unknown):
		s.Computed = append(s.Computed, Mention{c.line, name})
	case slices.Contains([]string{"bash", "sh", "dash", "ash", "ksh", "zsh"}, base):
		s.program(c.line, name)
		s.otherShell(c, args)
	case strings.Contains(name, "/") && !isWrapper(base):
		s.Files = append(s.Files, Mention{c.line, name})
	default:
		s.program(c.line, name)
		s.command(c.unwrapped(base))
	}
}

func (s surveyor) program(line int, name string) {
	if !shell.IsBuiltin(name) && name != "sleep" && !slices.ContainsFunc(s.Programs, func(m Mention) bool { return m.Name == name }) {
		s.Programs = append(s.Programs, Mention{line, name})
	}
}

// otherShell follows `bash -c TEXT`, `bash FILE` and `bash <<END`.
func (s surveyor) otherShell(c command, args []source.Word) {
	inline := false
	for ; len(args) > 0 && strings.HasPrefix(args[0].Text, "-"); args = args[1:] {
		option := args[0].Text
		inline = inline || !strings.HasPrefix(option, "--") && strings.Contains(option, "c")
		if strings.HasSuffix(option, "o") && len(args) > 1 {
			args = args[1:]
		}
	}
	switch i := slices.IndexFunc(c.stmt.Redirs, func(r *syntax.Redirect) bool { return r.Hdoc != nil }); {
	case len(args) > 0 && inline:
		s.nested(c, args[0].Text)
	case len(args) > 0:
		s.Files = append(s.Files, Mention{c.line, args[0].Text})
	case i >= 0:
		c.line, c.sure = s.offset+int(c.stmt.Redirs[i].Hdoc.Pos().Line()), false
		s.nested(c, source.Document(c.stmt.Redirs[i].Hdoc))
	default:
		s.Computed = append(s.Computed, Mention{c.line, c.words[0].Text})
	}
}

func (s surveyor) nested(c command, text string) {
	file, err := source.Parse(text)
	if err != nil || s.depth == maxNesting {
		s.Computed = append(s.Computed, Mention{c.line, c.words[0].Text})
		return
	}
	inner := surveyor{Survey: s.Survey, offset: c.line - 1, depth: s.depth + 1}
	known := len(s.Calls)
	inner.script(file.File, c.sure && !strings.Contains(text, cli.Unknown))
	for i := range s.Calls[known:] {
		s.Calls[known+i].Fatal = false // it ends only the inner script
	}
}

// wrapper is a program that runs its arguments as a command.
type wrapper struct {
	name     string
	valued   string // its options that take the next word
	operands int    // between its options and the command
}

var wrappers = []wrapper{
	{"command", "", 0},
	{"env", "-u -C --unset --chdir", 0},
	{"exec", "-a", 0},
	{"nice", "-n", 0},
	{"nohup", "", 0},
	{"stdbuf", "-i -o -e", 0},
	{"sudo", "-u -g", 0},
	{"time", "-f -o", 0},
	{"timeout", "-s -k --signal --kill-after", 1},
	{"watch", "-n", 0},
	{"xargs", "-I -n -P -L -d -a -s -E --max-args --max-procs --delimiter", 0},
}

func isWrapper(name string) bool {
	return slices.ContainsFunc(wrappers, func(w wrapper) bool { return w.name == name })
}

// unwrapped is the command that a wrapper or `find -exec` runs. It has no words for any other program.
func (c command) unwrapped(name string) command {
	args, placeholder := c.words[1:], ""
	c.words, c.fatal = nil, false
	if start := slices.IndexFunc(args, func(w source.Word) bool { return w.Text == "-exec" }); name == "find" && start >= 0 {
		end := slices.IndexFunc(args[start:], func(w source.Word) bool { return w.Text == ";" || w.Text == "+" })
		c.words, c.sure = replaced(args[start+1:start+max(end, 1)], "{}"), false
	}
	i := slices.IndexFunc(wrappers, func(w wrapper) bool { return w.name == name })
	if i < 0 {
		return c
	}
	for ; len(args) > 0 && (strings.HasPrefix(args[0].Text, "-") || strings.Contains(args[0].Text, "=")); args = args[1:] {
		option, value := args[0].Text, ""
		if slices.Contains(strings.Fields(wrappers[i].valued), option) && len(args) > 1 {
			args = args[1:]
			value = args[0].Text
		}
		if attached, found := strings.CutPrefix(option, "-I"); found && name == "xargs" {
			placeholder = attached + value
		}
		if name == "command" && strings.ContainsAny(option, "vV") {
			return c
		}
	}
	c.words = replaced(args[min(wrappers[i].operands, len(args)):], placeholder)
	c.open = c.open || name == "xargs" && placeholder == ""
	c.sure = c.sure && name != "xargs" && name != "sudo" // the one may get no input, and the other has its own PATH
	return c
}

func replaced(words []source.Word, placeholder string) []source.Word {
	if placeholder == "" {
		return words
	}
	words = slices.Clone(words)
	for i := range words {
		words[i].Text = strings.ReplaceAll(words[i].Text, placeholder, cli.Unknown)
	}
	return words
}
