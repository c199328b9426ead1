package spanner

import (
	"slices"
	"testing"
)

func TestSplit(t *testing.T) {
	for script, want := range map[string][]string{
		"a; b;\r\n":                   {"a", "b"},
		" ;; -- only; this":           nil,
		"a -- it's; gone\r\nb":        {"a \r\nb"},
		`a ';\';--' "x;" b; c`:        {`a ';\';--' "x;" b`, "c"},
		"a '''one';'two''' `;`":       {"a '''one';'two''' `;`"},
		"a /* it's; kept */ é; b/**/": {"a /* it's; kept */ é", "b/**/"},
		`a '\\'; b ''; c`:             {`a '\\'`, "b ''", "c"},
	} {
		if got, err := Split(script); err != nil || !slices.Equal(got, want) {
			t.Errorf("Split(%q) = %q, %v; want %q", script, got, err, want)
		}
	}
	for _, script := range []string{"a 'b", `a 'b\'`, "a /* b", "a /*/", `a """b"`} {
		if got, err := Split(script); err == nil {
			t.Errorf("Split(%q) = %q, want an error", script, got)
		}
	}
}

func TestWrites(t *testing.T) {
	for statement, want := range map[string]bool{
		"@{hint=1} Update t SET a = 1":         true,
		"-- note\nDELETE t":                    true,
		"SELECT last_update, `delete` FROM t":  false,
		"SELECT 'insert' /* update */ -- more": false,
	} {
		if Writes(statement) != want {
			t.Errorf("Writes(%q) = %t", statement, !want)
		}
	}
}
