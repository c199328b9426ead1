package script

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/script/source"
	"github.com/gcops/gcops/cmd/internal/script/system"
	"github.com/gcops/gcops/ops/host"
)

// shells looks on PATH, and only when asked, since most scripts need none.
type shells struct{ env host.Env }

func (m shells) find(name string) string {
	dir := workingDir(m.env.Dir)
	for _, path := range system.Find(name, m.env.Get("PATH"), dir) {
		if runtime.GOOS != "windows" || !startsWSL(path) {
			return system.Resolve(dir, path)
		}
	}
	return ""
}

// startsWSL tells the launchers that Windows calls bash. They run a script in another system, which has no gcops.
func startsWSL(path string) bool {
	folders := strings.Split(strings.ToLower(path), `\`)
	return len(folders) > 1 && slices.Contains([]string{"system32", "sysnative", "syswow64", "windowsapps"}, folders[len(folders)-2])
}

func (m shells) bash() string { return m.find("bash") }

func (m shells) none() bool { return m.bash() == "" && m.find("sh") == "" }

func (m shells) suiting(script *source.Script) (other machineShell, found bool) {
	if bash := m.bash(); bash != "" {
		return machineShell{path: bash, isBash: true}, true
	}
	// bash runs its EXIT trap after a signal, and sh only after an exit.
	other = machineShell{path: m.find("sh"), before: "trap 'exit 129' HUP; trap 'exit 130' INT; trap 'exit 143' TERM VTALRM; "}
	return other, other.path != "" && isPOSIX(script)
}

// customisesBash tells whether the environment would change how bash runs any script.
func customisesBash(env host.Env) bool {
	name, _ := env.First("BASH_ENV", "BASHOPTS", "SHELLOPTS", "POSIXLY_CORRECT", "BASH_COMPAT", "CDPATH", "FUNCNEST", "TMOUT")
	return name != "" || slices.ContainsFunc(env.Vars, func(entry string) bool { return strings.HasPrefix(entry, "BASH_FUNC_") })
}

// machineShell is the machine's bash or sh, with gcops's own commands around the script.
type machineShell struct {
	path, before string
	isBash       bool
}

// prepared keeps gcloud being gcops, by functions, in a script that may put another first on PATH.
func (m machineShell) prepared(script *source.Script) machineShell {
	if !mayChangePath(script) {
		return m
	}
	names := slices.DeleteFunc(slices.Clone(Names), func(name string) bool { return !syntax.ValidName(name) })
	for _, name := range names {
		m.before += fmt.Sprintf(`%[1]s() { "$%[2]s/%[1]s" "$@"; }; `, name, dirVariable)
	}
	if m.isBash && callsOf(script, "command") != nil { // which must still find programs, and these ones
		m.before += fmt.Sprintf(`command() { case ${1-} in %[1]s) "$%[2]s/$@";; -v) case $#/${2-} in 2/%[3]s) echo "$%[2]s/$2";; *) builtin command "$@";; esac;; *) builtin command "$@";; esac; }; `,
			strings.Join(names, "|"), dirVariable, strings.Join(names, "|2/"))
	}
	return m
}

func mayChangePath(script *source.Script) bool {
	for node := range syntax.Preorder(script.File) {
		assign, ok := node.(*syntax.Assign)
		if ok && (assign.Name == nil && !source.WordOf(assign.Value).Known() || assign.Name != nil && assign.Name.Value == "PATH") {
			return true
		}
	}
	return callsOf(script, "source", ".", "eval") != nil
}

// callsOf lists a script's simple commands by any of these names.
func callsOf(script *source.Script, names ...string) (calls []*syntax.CallExpr) {
	for node := range syntax.Preorder(script.File) {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 && slices.Contains(names, call.Args[0].Lit()) {
			calls = append(calls, call)
		}
	}
	return calls
}

// sourcedFromWindows names a file that the script sources and that has CRLF or a byte order mark.
func sourcedFromWindows(script *source.Script, env host.Env) string {
	for _, call := range callsOf(script, "source", ".") {
		if len(call.Args) < 2 {
			continue
		}
		name := source.WordOf(call.Args[1]).Text
		if info, err := os.Stat(env.Path(name)); err != nil || !info.Mode().IsRegular() || info.Size() > int64(source.Limit) {
			continue
		}
		saved, _ := os.ReadFile(env.Path(name))
		if clean, _ := source.Clean(string(saved)); clean != string(saved) {
			return name
		}
	}
	return ""
}

// runIn passes the script in variables, which other users cannot read as they can a command line.
// The shell moves it to where bash keeps the text of -c, which its programs do not inherit.
func (s *supervisor) runIn(ctx context.Context, other machineShell, process cli.Process, text string, args []string) (int, error) {
	streams, err := streamsOf(process, true)
	if err != nil {
		return 0, err
	}
	defer streams.release()
	env := host.Env{Vars: slices.Clone(process.Env.Vars), Dir: process.Env.Dir, Files: streams.files}
	after := ""
	if other.isBash && !strings.HasSuffix(text, `\`) {
		after = `$'\n\n\\exit'` // or the failure of eval itself would spring the ERR trap once more
	}
	var names []string
	for i, part := range partsOf(text) {
		names = append(names, fmt.Sprint("GCOPS_SCRIPT_", i))
		env.Vars = append(env.Vars, names[i]+"="+part)
	}
	start := fmt.Sprintf(`%sBASH_EXECUTION_STRING=$%s; unset %s; eval "$BASH_EXECUTION_STRING"%s`,
		other.before, strings.Join(names, "$"), strings.Join(names, " "), after)
	status, err := s.runProgram(ctx, system.Program{
		Path: other.path, Args: slices.Concat([]string{filepath.Base(other.path), "-c", start}, args),
		Env: env, Umask: umaskOf(ctx), Grace: 2 * system.Grace, Linger: streams.close,
	})
	return status, cmp.Or(err, context.Cause(ctx))
}

// partsOf cuts text to fit the smallest limit on a variable, which is that of Windows.
func partsOf(text string) (parts []string) {
	const most = 30_000
	for len(text) > most {
		end := most
		for end > most-utf8.UTFMax && !utf8.RuneStart(text[end]) {
			end--
		}
		parts, text = append(parts, text[:end]), text[end:]
	}
	return append(parts, text)
}

// parses asks bash whether a script is free of syntax errors, and runs none of it.
func parses(ctx context.Context, bash, text string) bool {
	var complaint strings.Builder
	streams, err := streamsOf(cli.Process{Stdin: strings.NewReader(text), Stdout: io.Discard, Stderr: &complaint}, false)
	if err != nil {
		return false
	}
	check := system.Program{Path: bash, Args: []string{"bash", "-n", "-O", "extglob"}, Env: host.Env{Vars: []string{}, Files: streams.files}}
	status, err := check.Run(ctx)
	streams.close()
	// At a mistake within [[ ]], bash complains, stops, and exits 0.
	return status == 0 && err == nil && strings.Count(complaint.String(), "\n") == strings.Count(complaint.String(), ": warning: ")
}
