package script

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gcops/gcops/cmd/internal/cli"
)

// outline writes a survey on one line, with ? for what is unknown.
func outline(survey Survey) string {
	var items []string
	for _, call := range survey.Calls {
		item := fmt.Sprint(call.Line, call.Words)
		for i, has := range []bool{call.Open, call.Sure, call.Fatal} {
			if has {
				item += []string{" open", " sure", " fatal"}[i]
			}
		}
		items = append(items, item)
	}
	for i, mentions := range [][]Mention{survey.Programs, survey.Files, survey.Computed} {
		for _, mention := range mentions {
			items = append(items, fmt.Sprint([]string{"program ", "file ", "computed "}[i], mention.Name))
		}
	}
	return strings.ReplaceAll(strings.Join(items, "; "), cli.Unknown, "?")
}

func TestInspect(t *testing.T) {
	for text, want := range map[string]string{
		"echo\ngcloud a 'b c' \"--d=$e\" f\\ g":            "2 [gcloud a b c --d=? f g] sure",
		`gsutil cp $x; bq "$@"; gcloud {a,b}`:              "1 [gsutil cp ?] open sure; 1 [bq ?] open sure; 1 [gcloud ?] open sure",
		"gcloud a \"\x00\"; gcloud b --c=\x00":             "1 [gcloud a ?] sure; 1 [gcloud b --c=?] open sure",
		"set -eu; gcloud a; gcloud b || gcloud c":          "1 [gcloud a] sure fatal; 1 [gcloud b] sure; 1 [gcloud c]",
		"gcloud a && gcloud b; [ $x ] && gcloud c":         "1 [gcloud a] sure; 1 [gcloud b] sure; 1 [gcloud c]",
		"if gcloud a; then gcloud b; fi; x=$(gcloud c)":    "1 [gcloud a] sure; 1 [gcloud b]; 1 [gcloud c] sure",
		"[ $x ] || exit 1; gcloud a; [ $y ] && exit; bq":   "1 [gcloud a] sure; 1 [bq]",
		"f() { gcloud a; }; g() { gcloud b; }; f":          "1 [gcloud a] sure; 1 [gcloud b]",
		"f() { exit 0; }; [ $x ] && f; gcloud a":           "1 [gcloud a]",
		"for z in a; do bq; done; for z in $x; do bq;done": "1 [bq] sure; 1 [bq]",
		": ${x:-$(gcloud a)}; trap 'gcloud b' EXIT":        "1 [gcloud a]; 1 [gcloud b]",
		"gcloud() { :; }; gcloud a; command -v gcloud":     "",
		"ls | xargs -n 1 gcloud a; xargs -I% gcloud b %":   "1 [gcloud a] open; 1 [gcloud b ?]; program ls; program xargs",
		"env A=1 timeout -s INT 5 /sdk/gcloud a":           "1 [/sdk/gcloud a] sure; program env; program timeout",
		"\nbash -ec '\ngcloud a | jq'; sh x.sh":            "3 [gcloud a] sure; program bash; program jq; program sh; file x.sh",
		"bash <<E\ngcloud a $x\nE":                         "2 [gcloud a ?] open; program bash",
		`find . -exec gcloud a {} \; ; . $d/e; ./f; $g h`:  "1 [gcloud a ?]; program find; file ?/e; file ./f; computed ?",
	} {
		survey, err := Inspect(text)
		if got := outline(survey); err != nil || got != want {
			t.Errorf("%q\n got %s\nwant %s\n%v", text, got, want, err)
		}
	}
}

func TestInspectNamesWhatNeedsAShell(t *testing.T) {
	if survey, _ := Inspect("echo\ncoproc cat"); survey.NeedsShell == nil || *survey.NeedsShell != (Mention{2, "coproc"}) {
		t.Errorf("got %v", survey.NeedsShell)
	}
	if _, err := Inspect("if"); err == nil {
		t.Error("took a syntax error")
	}
}
