package value

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzStringsReadAsInEncodingJSON(f *testing.F) {
	for _, content := range []string{`a\nb`, `\\u0041\\`, `\ud83d\ude00\u00e9\/x`, `\u003c\"\b`, `\u12`, `\`} {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		var want string
		quoted := `"` + content + `"`
		v := Parse(quoted)
		got := v.Text()
		// The libraries differ on how to mend broken Unicode, which no server sends.
		if json.Unmarshal([]byte(quoted), &want) != nil || strings.ContainsRune(want, utf8.RuneError) {
			return
		}
		if printed := v.AppendJSON(nil); got != want || string(printed) != string(AppendQuoted(nil, want)) {
			t.Errorf("%s was read as %q and printed as %s", quoted, got, printed)
		}
	})
}
