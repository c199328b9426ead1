//go:build linux

package script

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gcops/gcops/cmd/internal/script/shell"
	"github.com/gcops/gcops/cmd/internal/script/source"
)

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

func TestScriptsRunAsUnderBashWithOrWithoutIt(t *testing.T) {
	bare, full := pathWith(t), pathWith(t, "bash")
	for _, text := range corpus(t) {
		want := underBash(t, bare, text)
		for _, path := range []string{bare, full} {
			isMissing := path == bare && (strings.Contains(text, "nosuchprogram") || strings.Contains(text, "nosuchfile"))
			if got := underGcops(t, path, text); got.isRefusal() != isMissing || !isMissing && got.String() != want.String() {
				t.Errorf("%s with bash: %v\nbash:  %v\ngcops: %v\n%s", text, path == full, want, got, got.stderr)
			}
		}
	}
}

func TestAScriptOffTheListNeedsBash(t *testing.T) {
	bare, full := pathWith(t), pathWith(t, "bash")
	for text, want := range map[string]string{
		"declare -i n=1+1; echo $n":              "`declare -i`",
		"f() { echo ${FUNCNAME[0]}; }; f":        "$FUNCNAME",
		"coproc true":                            "coproc",
		"set -C; echo a":                         "`set -C`",
		"printf %q 'a b'":                        "this printf format",
		"read -t 1 x || echo $?":                 "`read -t`",
		"ulimit -n 99; ulimit -n":                "`ulimit`",
		"trap '' INT":                            "ignores a signal",
		"wait -n":                                "`wait -n`",
		"eval 'exec 13>f'":                       "descriptors beyond 9",
		"trap 'time :' EXIT":                     "time",
		`p=a/b; echo "${p////-}"`:                "a bare /",
		`n=web; echo "${n@Q}"`:                   "this operator",
		"f() { break; }; for i in 1; do f; done": "break or continue",
		`[[ a =~ (?i)A ]]`:                       "this regular expression",
		"echo $\\\n?":                            "continued after $",
		"set -E; trap 'echo a' ERR; ( (false) )": "an ERR trap together with",
		"IFS=; export v=${*:1:2}; echo $v":       "an unquoted $*",
		"echo ~root":                             "~ before a name",
	} {
		text = "echo first\n" + text
		if got := underGcops(t, bare, text); got.String() != `"", exit 2` || !strings.Contains(got.stderr, "line 2: ") || !strings.Contains(got.stderr, want) {
			t.Errorf("%s, with no shell: %v\n%s", text, got, got.stderr)
		}
		if got, want := underGcops(t, full, text), underBash(t, full, text); got.String() != want.String() {
			t.Errorf("%s\nbash:  %v\ngcops: %v\n%s", text, want, got, got.stderr)
		}
	}
}

func TestWithNoShellWhatIsFoundLateEndsTheScript(t *testing.T) {
	bare := pathWith(t)
	for text, want := range map[string]string{
		`c='ulimit -n'; $c || true`:            "`ulimit`",
		`t='coproc true'; (eval "$t") || true`: "coproc",
		`echo 'set -C' >lib; . ./lib || true`:  "`set -C`",
		`f=%q; x=$(printf $f a) || true`:       "this printf format",
		`r='\d'; [[ 1 =~ $r ]] || true`:        "this regular expression",
		`sleep 9 & touch $!`:                   "$! means nothing to touch",
		`if echo a | jq .; then :; fi`:         "jq was not found",
		`env jq . || true`:                     "a program that env runs was not found",
		"f() { f; }; f || true":                "nests too deeply",
		"f() { f; }; x=$(f)":                   "nests too deeply",
		"x=$(yes) || true":                     "limit of 64 MiB",
		strings.Repeat("( ", 400_000):          "nests too deeply",
		strings.Repeat(":\n", 600_000):         "larger than the limit of 1 MiB",
	} {
		if got := underGcops(t, bare, text+"\necho went on"); got.stdout != "" || got.status == 0 || !strings.Contains(got.stderr, want) {
			t.Errorf("%.40s: %v\n%s", text, got, got.stderr)
		}
	}
}

func TestASyntaxErrorRunsNothing(t *testing.T) {
	for _, path := range []string{pathWith(t), pathWith(t, "bash")} {
		for _, text := range []string{"echo a\nif", "echo a\n[[ -z ]]"} {
			if got := underGcops(t, path, text); got.String() != `"", exit 2` || !strings.Contains(got.stderr, "none of the script was run: syntax error at 2:") {
				t.Errorf("%s: %v\n%s", text, got, got.stderr)
			}
		}
	}
}

func TestWhichShellRuns(t *testing.T) {
	const name = "\ncat /proc/$$/comm; :"
	own, _ := os.ReadFile("/proc/self/comm")
	for _, each := range []struct{ shells, text, want string }{
		{"bash sh", "a=(1); [[ $a ]]", string(own)},
		{"bash sh", "eval :", "bash\n"},
		{"bash sh", "echo $((echo a) ) >/dev/null", "bash\n"},
		{"sh", "ulimit -n 99", "sh\n"},
		{"sh", "eval :", "sh\n"},
		{"sh", "eval :; [[ a ]]", string(own)},
		{"sh", "ulimit -n 99; : {a,b}", ""},
		{"sh", "ulimit -n 99; echo -e a", ""},
		{"sh", "ulimit -n 99; : $RANDOM", ""},
		{"sh", "ulimit -n 99; : &>f", ""},
		{"", "eval :", string(own)},
	} {
		if got := underGcops(t, pathWith(t, strings.Fields(each.shells)...), each.text+name); got.stdout != each.want {
			t.Errorf("%s, with %q: %v\n%s", each.text, each.shells, got, got.stderr)
		}
	}
}

func TestAWindowsBashThatStartsWSLDoesNotCount(t *testing.T) {
	for path, want := range map[string]bool{
		`C:\Windows\System32\bash.exe`:                            true,
		`C:\Users\a\AppData\Local\Microsoft\WindowsApps\bash.exe`: true,
		`C:\Program Files\Git\bin\bash.exe`:                       false,
	} {
		if startsWSL(path) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
}

func TestBashGetsTheScriptOnNoCommandLine(t *testing.T) {
	text := "eval :\r\nkey=s3cret\r\n#" + strings.Repeat("é", 200_000) + "\r\ncat /proc/$$/cmdline; env; echo \"<$key>\"\r\n"
	got := underGcops(t, pathWith(t, "bash"), text)
	if strings.Count(got.stdout, "s3cret") != 1 || !strings.HasPrefix(got.stdout, "bash") || !strings.HasSuffix(got.stdout, "<s3cret>\n") {
		t.Errorf("%.2000s\n%s", got.stdout, got.stderr)
	}
}

func TestTheScriptsInTheDocsNeedNoShell(t *testing.T) {
	found, inText := 0, regexp.MustCompile(`(?s)gcops -c '(.*?)'|<<-?SCRIPT\n(.*?)\n *SCRIPT`)
	interpolation := regexp.MustCompile(`\$\{(?:var|local|module|self|each|path|google_\w+)\.[^}]*\}`)
	_ = filepath.WalkDir("../../../docs", func(page string, _ os.DirEntry, _ error) error {
		text, _ := os.ReadFile(page)
		for _, match := range inText.FindAllStringSubmatch(string(text), -1) {
			found++
			script := strings.ReplaceAll(interpolation.ReplaceAllString(match[1]+match[2], "value"), "$${", "${")
			if survey, err := Inspect(script); err != nil || survey.NeedsShell != nil {
				t.Errorf("%s: %v %v\n%s", page, err, survey.NeedsShell, match[0])
			}
		}
		return nil
	})
	if found == 0 {
		t.Error("found no script")
	}
}

// Allocation stands in for time, which a test cannot hold steady.
func TestWorkGrowsWithTheScript(t *testing.T) {
	bare := pathWith(t)
	for name, scriptOf := range map[string]func(int) string{
		"assignments": func(n int) string {
			var lines strings.Builder
			for i := range n {
				fmt.Fprintf(&lines, "v%d=a\n", i)
			}
			return lines.String()
		},
		"array appends": func(n int) string { return fmt.Sprintf("for ((i = 0; i < %d; i++)); do a+=($i); : ${#a[@]}; done", n) },
		"text appends":  func(n int) string { return fmt.Sprintf("for ((i = 0; i < %d; i++)); do s+=0123456789; done", n) },
		"keys": func(n int) string {
			return fmt.Sprintf("declare -A m; while ((${#m[@]} < %d)); do m[k$((i++))]=; done", n)
		},
	} {
		allocated := func(n int) uint64 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			if got := underGcops(t, bare, scriptOf(n)); got.status != 0 {
				t.Fatalf("%s: %s", name, got.stderr)
			}
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if small, large := allocated(1000), allocated(8000); large > 16*small {
			t.Errorf("%s: eight times as many take %d bytes, up from %d", name, large, small)
		}
	}
}

func FuzzJudge(f *testing.F) {
	for _, text := range corpus(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		script, err := source.Parse(text)
		if err != nil {
			return
		}
		isPOSIX(script)
		surveyOf(script.File)
		if lack := shell.Judge(script).Lack; lack != nil && (lack.Name == "" || lack.Line < 1) {
			t.Errorf("a lack with no name or line: %v", lack)
		}
	})
}
