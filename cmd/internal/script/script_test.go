package script

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/host"
)

func noGcops(context.Context, cli.Process, []string) error { return errors.New("not in this test") }

// outcomeOf is stdout, once the last writer has closed it, and the exit code.
func outcomeOf(t *testing.T, run func(stdout *os.File) int) string {
	t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	code := run(writer)
	writer.Close()
	output, _ := io.ReadAll(reader)
	return fmt.Sprintf("%sexit %d", output, code)
}

func matchBash(t *testing.T, text string) {
	t.Helper()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("needs bash")
	}
	vars := []string{"PATH=" + os.Getenv("PATH"), "HOME=/"}
	want := outcomeOf(t, func(stdout *os.File) int {
		bash := exec.Command("bash", "-c", text)
		bash.Env, bash.Dir, bash.Stdout = vars, t.TempDir(), stdout
		_ = bash.Run()
		return bash.ProcessState.ExitCode()
	})
	var stderr strings.Builder
	got := outcomeOf(t, func(stdout *os.File) int {
		process := cli.Process{Env: host.Env{Vars: vars, Dir: t.TempDir()}, Stdout: stdout, Stderr: guarded{&stderr, new(sync.Mutex)}}
		return cli.ExitCode(Run(t.Context(), noGcops, process, text, nil))
	})
	if got != want {
		t.Errorf("%s\nbash:  %q\ngcops: %q\n%s", text, want, got, &stderr)
	}
}

const hereDocuments = `x=1
cat <<EOF | tr a-z A-Z
a $x
EOF
while read -r line; do cat <<-'END' &
	$line
	END
wait; done <<EOF | (cat; echo end)
one
EOF
if true; then # a comment
  echo "two
lines" \
    on | cat
fi
`

func corpus(t testing.TB) []string {
	t.Helper()
	lines, err := os.ReadFile("testdata/scripts.txt")
	if err != nil {
		t.Fatal(err)
	}
	return append(slices.Collect(strings.Lines(string(lines))), hereDocuments)
}

func TestScriptsRunAsUnderBash(t *testing.T) {
	for _, text := range corpus(t) {
		matchBash(t, text)
	}
}

// author writes random control flow.
type author struct {
	*rand.Rand
	names int
}

func (a *author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

func (a *author) list(depth, loops int) string {
	var statements []string
	for range 1 + a.IntN(3) {
		statements = append(statements, a.statement(depth, loops))
	}
	return strings.Join(statements, "; ")
}

func (a *author) statement(depth, loops int) string {
	a.names++
	name, test := a.names, a.pick("true", "false", "! true", "! false", "(exit 3)")
	if depth == 0 {
		leaf := a.pick(fmt.Sprint("echo ", name), fmt.Sprint("echo ", name), "echo $?", "false")
		if loops > 0 && a.IntN(3) == 0 {
			leaf = fmt.Sprint(a.pick("break ", "continue "), 1+a.IntN(loops))
		}
		return a.pick("", test+" && ", test+" || ") + leaf
	}
	switch depth--; a.IntN(9) {
	case 0:
		return fmt.Sprintf("if %s; then %s; fi", test, a.list(depth, loops))
	case 1:
		return fmt.Sprintf("if %s; then %s; else %s; fi", a.list(depth, 0), a.list(depth, loops), a.list(depth, loops))
	case 2:
		return fmt.Sprintf("for i in 1 2; do %s; done", a.list(depth, loops+1))
	case 3:
		return fmt.Sprintf("n%[1]d=0; while [ $((n%[1]d += 1)) -le 2 ]; do %s; done", name, a.list(depth, loops+1))
	case 4:
		return fmt.Sprintf("case a in a) %s;; esac", a.list(depth, loops))
	case 5:
		return fmt.Sprintf("%s{ %s; }", a.pick("", test+" && ", test+" || "), a.list(depth, loops))
	case 6:
		return fmt.Sprintf("( %s )%s", a.list(depth, 0), a.pick("", " || echo failed"))
	case 7:
		return fmt.Sprintf("f%[1]d() { %s; }; f%[1]d", name, a.list(0, 0))
	default:
		return a.statement(0, loops)
	}
}

func TestRandomControlFlowRunsAsUnderBash(t *testing.T) {
	a := author{Rand: rand.New(rand.NewPCG(1, 2))}
	for range 200 {
		matchBash(t, a.pick("", "set -eu; ")+a.list(1+a.IntN(3), 0))
	}
}

func TestWhatTheShellLacksEndsTheScript(t *testing.T) {
	for text, want := range map[string]string{
		"echo a; if":                          "syntax error, so none of the script was run: 1:9",
		"echo a; exec 3>f":                    "file descriptors beyond",
		"echo a; echo b >&3":                  ">& to anything",
		"echo a; declare -i n":                "declare -i",
		"echo a; echo $SECONDS":               "$SECONDS",
		"echo a; ((SECONDS > 1))":             "$SECONDS",
		"echo a; echo ${PIPESTATUS[0]}":       "$PIPESTATUS",
		"echo a; (trap 'echo' EXIT)":          "traps in a subshell",
		"echo a; coproc true":                 "coproc",
		"for i in 1; do break $i; done":       "a computed number",
		"while :; do break && :; done":        "&& after break",
		"set -C || true; echo a":              "`set -C`",
		"printf %q a || true; echo a":         "this printf format",
		"printf -v x a || true; echo a":       "`printf -v`",
		"read -t 1 x || true; echo a":         "`read -t`",
		"ulimit -n 9 || true; echo a":         "`ulimit`",
		"trap 'echo' INT; echo a":             "a trap on signals alone",
		"wait -n; echo a":                     "`wait -n`",
		"eval 'exec 3>f' || true; echo a":     "file descriptors beyond",
		"f() { f; }; f; echo a":               "nests too deeply",
		"f() { f; }; f || true; echo a":       "nests too deeply",
		"f() { f; }; (f) || true; echo a":     "nests too deeply",
		"f() { f; }; x=$(f); echo a":          "nests too deeply",
		"for ((; SECONDS < 1; )); do :; done": "$SECONDS",
		"echo a; echo ${FUNCNAME[0]}":         "$FUNCNAME",
		"echo a; [[ -v m[$k] ]]":              "an array's element",
		"[ -v 'm[k]' ] || echo a":             "an array's element",
		strings.Repeat("( ", 400_000):         "nests too deeply",
		strings.Repeat(":\n", 600_000):        "larger than the limit of 1 MiB",
	} {
		var stdout, stderr strings.Builder
		err := Run(t.Context(), noGcops, cli.Process{Env: host.Env{Dir: t.TempDir()}, Stdout: &stdout, Stderr: &stderr}, text, nil)
		if err == nil || stdout.Len() > 0 || !strings.Contains(stderr.String(), want) {
			t.Errorf("%.40s: printed %q and %q, want only %q", text, &stdout, &stderr, want)
		}
	}
}

func TestEvalAndSourceRunAsUnderBash(t *testing.T) {
	for _, text := range corpus(t) {
		if !strings.Contains(text, "sleep") {
			matchBash(t, "eval "+quote(text))
		}
	}
	matchBash(t, "echo "+quote(hereDocuments)+" > file; . ./file")
}

func FuzzParse(f *testing.F) {
	for _, text := range corpus(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, plainErr := syntax.NewParser().Parse(strings.NewReader(strings.TrimPrefix(text, "\uFEFF")), "")
		if _, err := new(shell).reprint(text); err == nil && plainErr != nil && utf8.ValidString(text) {
			t.Errorf("took a script with a syntax error: %v", plainErr)
		}
	})
}
