package cli

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"90": 90 * time.Second, "2m": 2 * time.Minute, "1h30m": 90 * time.Minute, "1.5": 1500 * time.Millisecond,
		"1d": 24 * time.Hour, "1d12h": 36 * time.Hour, "PT2M": 2 * time.Minute, "P1DT1H": 25 * time.Hour, "0": 0,
		"": -1, "soon": -1, "-1s": -1, "1d-1h": -1, "P1M": -1, "nan": -1,
	} {
		if got, err := ParseDuration(text); (err != nil) != (want < 0) || err == nil && got != want {
			t.Errorf("%q: %s, %v", text, got, err)
		}
	}
}

func TestListOf(t *testing.T) {
	for text, want := range map[string][]string{
		"": nil, "a": {"a"}, "a,b,": {"a", "b"}, "a,,b": {"a", "", "b"}, "^;^a,b;c": {"a,b", "c"}, "^--^a--b": {"a", "b"}, "^a": {"^a"},
	} {
		if got, err := ListOf(Text)(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: %q, %v", text, got, err)
		}
	}
}

func FuzzValues(f *testing.F) {
	f.Add("^;^a=1,2;b=3")
	f.Add("P1DT1H")
	f.Fuzz(func(t *testing.T, text string) {
		if duration, _ := ParseDuration(text); duration < 0 {
			t.Errorf("%q is %s", text, duration)
		}
		pairs, _ := ListOf(ParsePair)(text)
		for _, pair := range pairs {
			if !strings.Contains(text, pair.Key+"="+pair.Value) {
				t.Errorf("%q does not hold %v", text, pair)
			}
		}
	})
}

// Whatever the words, --help before any "--" keeps the action from running.
func FuzzHelpNeverRuns(f *testing.F) {
	f.Add("group run x --size 1", "-q")
	f.Add("--project p beta group run -zus --size", "--no-help")
	f.Add("group run --format", "-- x")
	f.Fuzz(func(t *testing.T, before, after string) {
		root := &Command{Name: "gcops", Commands: []*Command{{Name: "group", Commands: []*Command{{
			Name: "run", Flags: Flags{Int("size", 0, ""), Name("zone", "Z", "").Alias("z")},
			Action: Action{Args: ZeroOrMore("X"), Run: func(*Call) error { t.Error("the action ran"); return nil }},
		}}}}}
		words := slices.DeleteFunc(strings.Split(before, " "), func(word string) bool { return word == "--" })
		var output strings.Builder
		_ = Run(t.Context(), root, Process{Stdout: &output, Stderr: &output}, slices.Concat(words, []string{"--help"}, strings.Split(after, " ")))
	})
}
