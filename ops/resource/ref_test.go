package resource

import (
	"strings"
	"testing"
)

func TestParseURL(t *testing.T) {
	for text, want := range map[string]Ref{
		"https://www.googleapis.com/compute/v1/projects/p/zones/z/instances/i":         {"p", Zone("z"), "instances", "i"},
		"https://compute.googleapis.com/compute/beta/projects/p/regions/r/addresses/a": {"p", Region("r"), "addresses", "a"},
		"projects/example.com%3Ap/global/firewalls/f":                                  {"example.com:p", Location{Scope: Global}, "firewalls", "f"},
		"projects/p/zones/z":                       {"p", Location{}, "zones", "z"},
		"projects/p/zones/z/instances/i/../j":      {},
		"projects/p/zones/z/instances/i?alt=media": {},
		"projects//zones/z/instances/i":            {},
		"zones/z/instances/i":                      {},
	} {
		if got, err := ParseURL(text); got != want || (err == nil) == (want == Ref{}) {
			t.Errorf("%s: %+v, %v", text, got, err)
		}
	}
}

func FuzzParseURL(f *testing.F) {
	f.Add("https://www.googleapis.com/compute/v1/projects/p/zones/z/instances/i")
	f.Add("projects/p/global/routes/r")
	f.Fuzz(func(t *testing.T, text string) {
		if ref, err := ParseURL(text); err == nil && !strings.Contains(text, "%") && !strings.HasSuffix(text, ref.String()) {
			t.Errorf("%q was read as %s", text, ref)
		}
	})
}

func TestWith(t *testing.T) {
	for before, want := range map[Resource]Resource{"{ }": `{"k":"v"}`, `{"a":{}} `: `{"a":{},"k":"v"}`} {
		if got := before.With("k", String("v")).Part("@ugly"); got != want {
			t.Errorf("%s became %s", before, got)
		}
	}
}
