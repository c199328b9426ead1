package resource

import (
	"slices"
	"strings"
	"testing"
)

const pools Template = "projects/{project}/locations|zones/{location}/pools/{pool}"

func TestTemplateParse(t *testing.T) {
	const want = "projects/p/locations/l/pools/n"
	for text, want := range map[string]Name{
		want: want, "/" + want: want, "//container.googleapis.com/" + want: want,
		"https://container.googleapis.com/v1beta1/projects/p/zones/l/pools/n": want,
		"a/b": "", want + "/nodes/x": "", want + "?x": "", "folders/f/" + want: "", "https://host/v1/folders/f/" + want: "",
		"projects/p/locations/l/pools/": "", "projects/p/locations/l/pools/..": "", "projects/p/locations/l/pools/a%2Fb": "",
	} {
		got, err := pools.Parse(text)
		if got != want || (err != nil) != (want == "") || err != nil && !strings.HasSuffix(err.Error(), "projects/PROJECT/locations/LOCATION/pools/POOL") {
			t.Errorf("%s: %q, %v", text, got, err)
		}
	}
}

func TestAnIDStaysOneSegment(t *testing.T) {
	name := pools.Fill("p", "l", "n/../../x")
	if got := name.Segments(); !slices.Equal(got, []string{"projects", "p", "locations", "l", "pools", "n/../../x"}) || name.Parent() != "projects/p/locations/l" {
		t.Errorf("got %q", got)
	}
}

func FuzzTemplate(f *testing.F) {
	f.Add("https://container.googleapis.com/v1/projects/p/zones/z/pools/n")
	f.Fuzz(func(t *testing.T, text string) {
		name, err := pools.Parse(text)
		if err == nil && (len(name.Segments()) != 6 || !strings.Contains(text, "%") && !strings.HasSuffix(text, "/"+name.ID())) {
			t.Errorf("%q was read as %s", text, name)
		}
	})
}

func TestAUsersKeyStaysAKey(t *testing.T) {
	for _, key := range []string{"0", "-1", "a.b", "a/b|c", "*", "#", "@this", ":x", `q"\`} {
		got := Empty.WithText("labels."+Key(key), "v")
		if labels := got.Get("labels").Map(); len(labels) != 1 || labels[key].Str != "v" || got.Without("labels."+Key(key)) != `{"labels":{}}` {
			t.Errorf("%q gave %s", key, got)
		}
	}
}

func TestInReadsAResourceOrItsCollection(t *testing.T) {
	for name, want := range map[Name]string{
		"projects/p/locations/l/builds/b": "l", "projects/p/locations/l/builds": "l", "projects/locations/secrets/s": "", "projects/p/locations": "",
	} {
		if got := name.In("locations"); got != want {
			t.Errorf("%s is in %q", name, got)
		}
	}
}
