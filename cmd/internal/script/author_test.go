//go:build linux

package script

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

var (
	scriptCount = flag.Int("scripts", 250, "how many random scripts to hold against bash")
	firstSeed   = flag.Uint64("seed", 1, "the seed of the first")
)

// With no shell on PATH, each script runs in the built-in one. About one in twenty strays from its list, and is passed over.
func TestRandomScriptsRunAsUnderBash(t *testing.T) {
	path := pathWith(t)
	for seed, compared, strays := *firstSeed, 0, 0; compared < *scriptCount; seed++ {
		lines := (&author{Rand: rand.New(rand.NewPCG(seed, 0))}).script()
		if survey, err := Inspect(strings.Join(lines, "\n")); err != nil || survey.NeedsShell != nil {
			if strays++; strays > 10+compared/10 {
				t.Fatalf("seed %d is one of too many off the list: %v %v", seed, err, survey.NeedsShell)
			}
			continue
		}
		compared++
		differs := func(lines []string) bool {
			text := strings.Join(lines, "\n")
			return underGcops(t, path, text).String() != underBash(t, path, text).String()
		}
		if !differs(lines) {
			continue
		}
		for i := len(lines) - 1; i > 0; i-- {
			if fewer := append(lines[:i:i], lines[i+1:]...); differs(fewer) {
				lines = fewer
			}
		}
		text := strings.Join(lines, "\n")
		got := underGcops(t, path, text)
		t.Errorf("seed %d, after the prelude:%s\nbash:  %v\ngcops: %v\n%.300s", seed, strings.TrimPrefix(text, prelude), underBash(t, path, text), got, got.stderr)
	}
}

const prelude = `p() { printf '<%s>' "$@"; echo; }; x='a b' y=,c,,d: z= n=3 s=web-1/zone.a.b; a=(p 'q r' '' s); e=(); declare -A m=([k]=1 ['j l']=v [us-a]=); set -- one 't w o' ''; pointer=x`

// author writes random scripts from a grammar of all that the built-in shell has. A word in angle brackets is a rule.
type author struct {
	*rand.Rand
	names int
}

var grammar = map[string][]string{
	"start": {
		"set -e", "set -eu", "set -euo pipefail", "set -o pipefail", "set -u", "set -f", "set -a", "set -E; trap 'echo ERR $?' ERR", "trap 'echo ERR $?' ERR",
		"trap 'echo bye $?' EXIT", "trap 'echo bye; exit' EXIT", "trap 'exit 9' ERR", "IFS=<ifs>", "shopt -s nullglob", "shopt -s inherit_errexit",
		": >f1; : >f2; : >.f3", "LC_ALL=C.UTF-8", "readonly r=1", "set --", "trap 'echo signal' INT TERM",
	},
	"ifs":    {",", "', '", "''", "$'\\n\\t'", ":,", "' '", "/"},
	"name":   {"x", "y", "z", "s", "u", "v"},
	"scalar": {"<name>", "<name>", "n", "1", "2", "3", "5", "a", "a[<index>]", "m[<key>]", "e[0]"},
	"many":   {"@", "*", "a[@]", "a[*]", "e[@]", "e[*]", "m[@]"},
	"param":  {"<scalar>", "<scalar>", "<many>"},
	"index":  {"0", "1", "2", "7", "n", "$n", "n-2", "1+1"},
	"key":    {"k", "us-a", `"j l"`, "'k'", "new", `"k$z"`, "$n"},
	"text":   {"a", "b", "web", "1", "07", "-n", "a,b", "c:", "/", `\=`, `\ `, `\*`, `\"`, `\\`, "é", "f*", "?1", "f[12]", "x.y", "%"},
	"quoted": {"a b", " ", "", ",", "*", `\$`, `\n`, `\"`, "é", "'", "<expansion>", "<expansion>", "<expansion>", "a<expansion>b"},
	"part":   {"<text>", "<text>", `"<quoted>"`, `"<quoted>"`, `"<quoted><quoted>"`, "'a  b'", "''", `'$x\'`, `$'a\tb\x41\101\n'`, "<expansion>", "<expansion>"},
	"word":   {"<part>", "<part>", "<part>", "<part><part>", "<part><part><part>"},
	"arg":    {"<word>", "<word>", "<word>", "<word>", "<word>", "{a,b}<text>", "{1..3}", "{03..1}{,x}", "{a..e..2}${x}", "~", "~/a"},
	"args":   {"<arg>", "<arg> <arg>", "<arg> <arg> <arg>"},
	"simple": {"", "d", "d e", "${x}", `"$x"`, "${y}", `""`, `"a b" c`, "${u:-f}", "$(echo g)", `"$@"`, "$((n++))"},
	"glob":   {"a", "b", "*", "?", "*/", ".*", "-*", "[a-c]", "[!a]", "[[:digit:]]", "[[:space:],]", `"*"`, `\.`, `"$z"`, "$n", "' '", ",", "w*b"},
	"inner":  {"a", "b", "*", "?", ".*", "-", "[a-c]", "[!a]", `\/`, "' '", ",", `"$x"`, "w*b"},
	"expansion": {
		"$x", "${y}", "${z}", "$1", "$@", "$*", "$#", "${<param>}", "${<param>}", "${<param>}", "${#<param>}", "${!a[@]}", "${!m[@]}",
		"${<param><test><simple>}", "${<param><test><simple>}", "${<name>:=d e}", "${<name>=$x}", "${<name>:?}", "${<name>:-'q'}",
		"${<param><strip><glob>}", "${<param><strip><glob><glob>}", "${<param><swap><inner>/<with>}", "${<param>//<inner>}", "${<param><case>}",
		"${<scalar>:<offset>}", "${<scalar>:<offset>:<length>}", "${@:<index>}", "${a[@]:<offset>}", "${a[*]:1:<index>}", "${*:1:2}",
		"$(echo <word>)", "$(p <word>)", "`echo a  b`", "$(printf 'a\\n\\n')", "$((<sum>))", "${!pointer}",
	},
	"test":   {":-", "-", ":+", "+"},
	"strip":  {"#", "##", "%", "%%"},
	"swap":   {"/", "//", "/#", "/%"},
	"with":   {"", "X", "[&]", `\&`, `"&"`, "$x", `"$y"`},
	"case":   {"^", "^^", ",", ",,"},
	"offset": {"0", "1", "2", "n", " -1", " -3", "(-2)", "20"},
	"length": {"0", "1", "2", "n", "-1", "30"},
	"number": {"0", "1", "2", "7", "-3", "010", "0x1f", "2#101", "n", "$n", "i", "z", "${#x}", "m[k]", "${#a[@]}", "9223372036854775807", "$z", "x"},
	"sum": {
		"<number>", "<number> <op> <number>", "<number> <op> <number> <op> <number>", "(<sum>) <op> <number>", "!<number>", "~<number>", "- <number>",
		"<number> ? <sum> : <number>", "n++", "--n", "i <assigns> <number>", "m[k]++", "a[5] = <number>", "n && (i = 4)", "i = 2, i * n", "n ** 2",
	},
	"op":      {"+", "-", "*", "/", "%", "<<", ">>", "<", "<=", ">", ">=", "==", "!=", "&", "|", "^", "&&", "||"},
	"assigns": {"=", "+=", "-=", "*=", "/=", "%=", "|="},
	"compare": {"-eq", "-ne", "-lt", "-le", "-gt", "-ge"},
	"file":    {"f1", "f2", "out", ".", "/dev/null", "none", `""`},
	"unary":   {`-n "<quoted>"`, `-z "<quoted>"`, "-e <file>", "-f <file>", "-d <file>", "-s <file>", "-x <file>", "-v <name>", "-v 'm[k]'", "-t 1"},
	"operand": {`"$x"`, `"$z"`, "$z", "$x", "a", "-f", "'!'", `"$n"`, "3", "'('", "=", `"<quoted>"`},
	"bracket": {
		"<unary>", "<unary>", "<operand>", "<operand> = <operand>", "<operand> != <operand>", "<operand> <compare> 3", `"$n" <compare> <operand>`,
		"! <bracket>", "<bracket> -a <bracket>", "<bracket> -o <bracket>", `\( <bracket> \)`,
	},
	"regex": {"^a", "b$", "([a-z]+)-([0-9])", "(a|a b)", `"."`, `\.(a)?`, "^[[:alpha:],]*$", "x*", "^.{3}$", "$n"},
	"double": {
		"<unary>", "$<name>", `$<name> == <glob><glob>`, `"<quoted>" != <glob>`, "$<name> =~ <regex>", "<number> <compare> <number>", "$x < $s",
		"! <double>", "<double> && <double>", "<double> || <double>", "( <double> )",
	},
	"condition": {"true", "false", "! true", "! false", "(exit 3)", "[ <bracket> ]", "test <bracket>", "[[ <double> ]]", "[[ <double> ]]", "(( <sum> ))"},
	"format":    {"%s", "%5s|", "%-4.2s|", "%d", "%03d", "%+d", "%x", "%o", "%c", "%b", "%%", `\t`, `\101`, "a", "%*d", "%.2d"},
	"value":     {"a", "12", "-7", "010", "0x1F", "''", "1x", `"'a"`, `'a\tb'`, `'\0101\c'`, "é"},
	"input":     {"'a b  c '", "' a,b,,c,'", `'a\ b\,c d'`, "''", "$'a\\nb'", `"$y"`, "a:b:", "'é a'"},
	"action": {
		"p <args>", "p <args>", "p <args>", "p <args>", "p <args>", "echo <args>", "echo $?", "echo $?", "false", "<condition>", "<condition>; echo $?",
		`echo -e 'a\tb\0101\x41\"' -n`, "echo -n <word>", "printf '<format><format>\\n' <value> <value> <value>", "printf -v v '%s-' <args>; p \"$v\"",
		"printf '%.2f %(%F %T)T\\n' 2.675 86400",
		"<name>=<word>", "<name>+=<word>", "<name>=<word> v=$x; p \"$v\"", "a[<index>]=<word>", "a+=(<args>)", "a=(<args>)", "a=([2]=x [0]=<word>)", "a[-1]+=z",
		"m[<key>]=<word>", "m+=([<key>]=x)", "unset <name>", "unset 'a[1]'", "unset 'm[k]'", "unset a", "r=2", "v=$(false)", "v=$(exit 4) z=", "let i=n+1 n++",
		"export <name>=<word>; env | grep '^[xyzsuv]=' | sort", "x=<word> env | grep '^x='", "declare v=<word> u=$v", "export -n x", "declare -a b=(<args>); p \"${b[@]}\"",
		"set -- <args>", "shift", "shift 2", "set +e", "set -e", "IFS=<ifs>", "unset IFS", `p "${BASH_REMATCH[@]}"`, `(exit 2) | false | true; p "${PIPESTATUS[@]}"`,
		`read x y <<< <input>; p $? "$x" "$y"`, `IFS=<ifs> read -r x y z <<< <input>; p "$x" "$y" "$z"`, `IFS=<ifs> read -ra a <<< <input>; p "${a[@]}"`,
		`read -r -d , x <<< <input>; p $? "$x"`, `read -n 2 <<< <input>; p "$REPLY"`, `mapfile -t a < <(p <args>; echo b); p "${a[@]}"`,
		"echo <word> >out; cat out", "echo <word> >>out; p \"$(<out)\"", "echo a >none/out", "cat <none", "echo a >&2", "p a 2>&1 >/dev/null", "echo a >$<name>.txt",
		"exec 3>out; echo a >&3; exec 3>&-; cat <out", "cat <<END\n<quoted> $x\n\\$ \\\\ \\a\nEND\n:", "cat <<-'END'\n\t$x \\$\n\tEND\n:", "cat <(echo <word>)",
		"printf x >/dev/full", "cd /; pwd; cd - >/dev/null", "cd none", "pushd / >/dev/null; pwd; popd >/dev/null", "umask 027; umask",
		"command -v p echo none", "command echo a", "type -t p cd if", "hash none", "eval 'v=$x; false'", `echo 'p "$@"; return 3' >lib; . ./lib <args>`,
		"OPTIND=1; while getopts :ab: o -ab c -x -b; do p $o \"${OPTARG-}\"; done; p $OPTIND", "exit", "exit 5",
	},
}

func (a *author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

// write fills in the rules of a template. Past a depth it takes only a rule's first choices, which lead nowhere deep.
func (a *author) write(template string, depth int) string {
	before, rest, found := strings.Cut(template, "<")
	if !found {
		return template
	}
	name, after, _ := strings.Cut(rest, ">")
	choices := grammar[name]
	if choices == nil {
		return before + "<" + a.write(rest, depth)
	}
	if depth > 6 {
		choices = choices[:2]
	}
	return before + a.write(a.pick(choices...), depth+1) + a.write(after, depth)
}

func (a *author) script() []string {
	lines := []string{prelude}
	for range a.IntN(3) {
		lines = append(lines, a.write("<start>", 0))
	}
	for range 2 + a.IntN(5) {
		lines = append(lines, a.statement(surroundings{depth: a.IntN(3)}))
	}
	return append(lines, a.pick("", `p "${x-}" "${n-}" "${i-}" "${a[@]}" "${m[@]}"`))
}

type surroundings struct {
	depth, loops int
	inFunction   bool
	inCapture    bool
}

func (a *author) list(at surroundings) string {
	var statements []string
	for range 1 + a.IntN(2) {
		statements = append(statements, a.statement(at))
	}
	return strings.Join(statements, a.pick("; ", "\n"))
}

func (a *author) statement(at surroundings) string {
	test := a.write("<condition>", 0)
	if at.depth == 0 {
		action := a.write("<action>", 0)
		switch {
		case at.loops > 0 && a.IntN(4) == 0:
			action = fmt.Sprint(a.pick("break ", "continue "), 1+a.IntN(at.loops))
		case at.inFunction && a.IntN(3) == 0:
			action = a.write(a.pick("return", "return 2", "local x", "local x=<word> v=$x", "local -a a=(<args>)", "local v=$(false)", "declare -g v=g"), 0)
		}
		// Within $(…), bash 5.2 loses the ; after a here-document, and fails at a backslash in an array's list.
		if at.inCapture && (strings.Contains(action, "END") || strings.Contains(action, "=(") && strings.Contains(action, `\`)) {
			action = ":"
		}
		return a.pick("", "", "", test+" && ", test+" || ") + action
	}
	at.depth--
	a.names++
	name, inLoop, apart := a.names, at, at
	inLoop.loops, apart.loops = at.loops+1, 0
	ending := a.pick("", "", "; echo $?", " || echo failed", " && echo passed")
	forms := []func() string{
		func() string { return fmt.Sprintf("if %s; then %s; fi", test, a.list(at)) },
		func() string {
			return fmt.Sprintf("if %s; then %s; elif %s; then :; else %s; fi", a.list(apart), a.list(at), test, a.list(at))
		},
		func() string { return fmt.Sprintf("for v in %s; do %s; done", a.write("<args>", 0), a.list(inLoop)) },
		func() string {
			return fmt.Sprintf("for ((c%[1]d = 0; c%[1]d < 2; c%[1]d++)); do %s; done", name, a.list(inLoop))
		},
		func() string {
			return fmt.Sprintf("c%[1]d=0; %s $((c%[1]d += 1)) -le 2 ]; do %[3]s; done", name, a.pick("while [", "until [ !"), a.list(inLoop))
		},
		func() string { return fmt.Sprintf("while read -r v; do %s; done < <(echo a; echo b)", a.list(inLoop)) },
		func() string {
			return a.write("case <word> in <glob>|<glob><glob>) ", 0) + a.list(at) + a.pick(";;", ";&", ";;&") + " a*) ;; *) " + a.list(at) + ";; esac"
		},
		func() string {
			return fmt.Sprintf("%s{ %s; }%s", a.pick("", "! ", test+" && "), a.list(at), a.pick("", "", " 2>/dev/null", " <none"))
		},
		func() string {
			return fmt.Sprintf("( %s%s )", a.pick("", "", "trap 'echo left $?' EXIT; "), a.list(apart))
		},
		func() string {
			apart.inCapture = true
			return fmt.Sprintf("v=$( %s ); p $? \"$v\"", a.list(apart))
		},
		func() string {
			return fmt.Sprintf("{ %s; } | %s", a.list(apart), a.pick("cat", "tr a b", "(cat; exit 2)", "while read -r v; do p $v; done"))
		},
		func() string { return fmt.Sprintf("echo a | { read -r v; %s; }", a.list(apart)) },
		func() string { return fmt.Sprintf("{ %s; } & wait%s", a.list(apart), a.pick("", " $!")) },
		func() string { return "eval '" + strings.ReplaceAll(a.list(at), "'", `'\''`) + "'" },
		func() string {
			body := a.list(surroundings{depth: at.depth, inFunction: true, inCapture: at.inCapture})
			return fmt.Sprintf("f%[1]d() { %s; }; %sf%[1]d %[4]s", name, body, a.pick("", "", "! "), a.write("<args>", 0))
		},
	}
	return forms[a.IntN(len(forms))]() + ending
}
