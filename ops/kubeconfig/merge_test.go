package kubeconfig

import (
	"errors"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/gcops/gcops/ops/host"
)

var entry = Entry{Name: "new", Server: "https://203.0.113.1", Authority: "Q0E=", Exec: Exec{APIVersion: "v", Command: "/bin/gcops"}}

const (
	newCluster = "- name: \"new\"\n  cluster:\n    server: https://203.0.113.1\n    certificate-authority-data: Q0E=\n"
	newContext = "- name: \"new\"\n  context:\n    cluster: \"new\"\n    user: \"new\"\n"
	newExec    = "    exec:\n      apiVersion: v\n      command: /bin/gcops\n      provideClusterInfo: false\n"
	newUser    = "- name: \"new\"\n  user:\n" + newExec
	newCurrent = "current-context: \"new\"\n"
	newAll     = "clusters:\n" + newCluster + "contexts:\n" + newContext + "users:\n" + newUser + newCurrent
)

var merges = map[string]struct{ before, after string }{
	"empty":          {"", skeleton + newAll},
	"cmd.exe's echo": {"\"\" \r\n", skeleton + newAll},
	"CR":             {"# mine\rkind: Config\r", "# mine\nkind: Config\n" + newAll},
	"only comments":  {"# mine\n---\n", "# mine\n" + skeleton + newAll},
	"empty lists":    {"clusters: []\ncontexts: null\nusers:\ncurrent-context: ''\n", newAll},
	"JSON":           {"{\n\t\"kind\": \"Config\",\n\t\"x\": [\"no\"]\n}", "\"kind\": \"Config\"\n\"x\":\n- \"no\"\n" + newAll},
	"CRLF":           {"# mine\r\nkind: Config\r\n", "# mine\nkind: Config\n" + newAll},
	"others stay": {
		"# top\nclusters:\n- name: old # why\n  cluster: {server: s, odd: 0755, flag: yes}\nfuture: {a: 1}\ncurrent-context: old # now\n",
		"# top\nclusters:\n- name: old # why\n  cluster: {server: s, odd: 0755, flag: yes}\n" + newCluster +
			"future: {a: 1}\ncurrent-context: \"new\" # now\ncontexts:\n" + newContext + "users:\n" + newUser,
	},
	"an entry keeps its own fields and loses other credentials": {
		"clusters:\n- name: \"new\"\n  cluster:\n    server: old\n    insecure-skip-tls-verify: true\n    certificate-authority-data: old\n    proxy-url: p\n" +
			"contexts:\n" + newContext + "    namespace: shop\nusers:\n- name: \"new\"\n  user:\n    token: t\n    client-key-data: k\n    exec: {command: old, args: [a]}\n",
		"clusters:\n" + newCluster + "    proxy-url: p\ncontexts:\n" + newContext + "    namespace: shop\nusers:\n" + newUser + newCurrent,
	},
	"an anchor in the entry": {
		"users:\n- name: \"new\"\n  user: &u\n    token: t\n- name: old\n  user: *u\n",
		"users:\n" + newUser + "- name: old\n  user:\n    token: t\nclusters:\n" + newCluster + "contexts:\n" + newContext + newCurrent,
	},
	"a merge key in the entry": {
		"users:\n- name: old\n  user: &u\n    token: t\n- name: \"new\"\n  user:\n    <<: *u\n",
		"users:\n- name: old\n  user:\n    token: t\n" + newUser + "clusters:\n" + newCluster + "contexts:\n" + newContext + newCurrent,
	},
}

func TestMerge(t *testing.T) {
	for name, test := range merges {
		got, err := merge(test.before, entry)
		if err != nil || string(got) != test.after {
			t.Errorf("%s: %v\n%s\nwant\n%s", name, err, got, test.after)
		}
		if again, err := merge(string(got), entry); err != nil || string(again) != string(got) {
			t.Errorf("%s: a second run gave %v\n%s", name, err, again)
		}
	}
}

func TestMergeRefusesWhatIsNoKubeconfigWithoutQuotingIt(t *testing.T) {
	for text, cause := range map[string]string{
		"a: [SECRET":                      "not valid YAML",
		"token: *SECRET":                  "names no anchor",
		"SECRET":                          "not a YAML map",
		"kind: SECRET":                    "kind is not Config",
		"users: SECRET":                   "line 1: users does not have the shape",
		"users: [SECRET]":                 "an item of users is not a map",
		"users: []\nusers: [SECRET]":      "line 2 repeats a key",
		"users: []\n---\nusers: [SECRET]": "second YAML document",
		"a: &a [SECRET, *a]":              "nested more than",
	} {
		if _, err := merge(text, entry); err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestAliasesCannotMultiplyAFile(t *testing.T) {
	text := "a: &a [x]\n"
	for name := 'b'; name <= 'z'; name++ {
		text += strings.NewReplacer("N", string(name), "P", string(name-1)).Replace("N: &N [*P, *P, *P, *P]\n")
	}
	if _, err := merge(text, entry); !errors.Is(err, host.ErrTooLarge) {
		t.Error(err)
	}
}

func TestTooManyValuesAreRefusedBeforeParsing(t *testing.T) {
	if _, err := merge("never closed: ["+strings.Repeat("a,", maxNodes), entry); !errors.Is(err, host.ErrTooLarge) {
		t.Error(err)
	}
}

func TestMemoryGrowsWithTheFile(t *testing.T) {
	for name, each := range map[string]struct {
		text    string
		refused bool
	}{
		"2,000 clusters": {clusters(2000), false},
		"499,000 values": {"x: [" + strings.Repeat("a,", 499_000) + "]", true},
		"199,000 values": {"x: [" + strings.Repeat("a,", 199_000) + "]", true},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := merge(each.text, entry)
		runtime.ReadMemStats(&after)
		if grown := (after.TotalAlloc - before.TotalAlloc) >> 20; grown > 300 || errors.Is(err, host.ErrTooLarge) != each.refused {
			t.Errorf("%s: %d MiB allocated, %v", name, grown, err)
		}
	}
}

func TestTheHomeOnWindows(t *testing.T) {
	var env host.Env
	for _, step := range [][2]string{{`USERPROFILE=C:\Users\a`, `C:\Users\a`}, {`HOMEDRIVE=H:`, `C:\Users\a`}, {`HOMEPATH=\a`, `H:\a`}, {`HOME=D:\a`, `D:\a`}} {
		if env.Vars = append(env.Vars, step[0]); homeOf(env, "windows") != step[1] {
			t.Errorf("with %s it is %s", env.Vars, homeOf(env, "windows"))
		}
	}
}

func clusters(n int) string {
	var text strings.Builder
	text.WriteString("clusters:\n")
	for range n {
		text.WriteString(strings.NewReplacer("new", "old", "Q0E=", strings.Repeat("QUJD", 380)).Replace(newCluster))
	}
	text.WriteString("contexts:\n" + strings.Repeat(strings.ReplaceAll(newContext, "new", "old"), n))
	text.WriteString("users:\n" + strings.Repeat(strings.ReplaceAll(newUser, "new", "old"), n))
	return text.String()
}

func BenchmarkMergeIntoFiveHundredClusters(b *testing.B) {
	text := clusters(500)
	for b.Loop() {
		if _, err := merge(text, entry); err != nil {
			b.Fatal(err)
		}
	}
}

// plain is a kubeconfig as another reader sees it.
type plain struct {
	Clusters, Contexts, Users []map[string]any
	Current                   string         `yaml:"current-context"`
	Rest                      map[string]any `yaml:",inline"`
}

// without takes an entry out, and counts the lists that had it.
func (p plain) without(name string) (others plain, lists int) {
	for _, list := range []*[]map[string]any{&p.Clusters, &p.Contexts, &p.Users} {
		kept := slices.DeleteFunc(slices.Clone(*list), func(item map[string]any) bool { return item["name"] == name })
		if len(kept) < len(*list) {
			lists++
		}
		*list = append([]map[string]any{}, kept...)
	}
	p.Current = ""
	return p, lists
}

func FuzzMergeKeepsEverythingElse(f *testing.F) {
	for _, test := range merges {
		f.Add(test.before)
	}
	f.Add("a: >\n  folded\n   more\n\n  text\nb: |+\n  kept\n\n")
	f.Add("a: {b, c: }\nd: |2\n\n   \tx\ne: |-2\n  \t\n")
	f.Add("users: # who\n# first\n- name: a\n  b: |+\n    kept\n\n# last\nclusters: [{name: a}] # flow\ncontexts: !!seq\n- ~\n")
	f.Fuzz(func(t *testing.T, text string) {
		merged, err := merge(text, entry)
		var before, after plain
		if err != nil || yaml.Unmarshal([]byte(text), &before) != nil || strings.Contains(strings.ToLower(text), ".nan") {
			return
		}
		if err := yaml.Unmarshal(merged, &after); err != nil {
			t.Fatalf("%v\n%s", err, merged)
		}
		want, _ := before.without(entry.Name)
		got, lists := after.without(entry.Name)
		if len(want.Rest) == 0 {
			want.Rest = got.Rest // an empty file gains apiVersion and kind
		}
		if lists != 3 || after.Current != entry.Name || !reflect.DeepEqual(got, want) {
			t.Errorf("%q became\n%s", text, merged)
		}
	})
}
