package commands

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gcops/gcops/cmd/internal/cli"
)

func FuzzArgvAndQuery(f *testing.F) {
	f.Add(`it's "a  b"; $(x) <&> \ ` + "\n\x00 😀\u2028")
	f.Add(`["a", 1, true]`)
	f.Add(`{"a": "b"}`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parseArgv(text); err == nil && !json.Valid([]byte(strings.TrimPrefix(text, "\uFEFF"))) {
			t.Errorf("took %q for an array", text)
		}
		_, _ = parseQuery(text)
		if !utf8.ValidString(text) {
			return
		}
		array, _ := json.Marshal([]string{"word", text})
		if words, err := parseArgv(string(array)); err != nil || !slices.Equal(words, []string{"word", text}) {
			t.Errorf("%s became %q, %v", array, words, err)
		}
		query, _ := json.Marshal(map[string]string{"key": text})
		if flags, err := parseQuery(string(query)); err != nil || !slices.Equal(flags, []cli.Pair{{Key: "key", Value: text}}) {
			t.Errorf("%s became %q, %v", query, flags, err)
		}
	})
}
