package output_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gcops/gcops/ops/service/schema"

	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/output/outputtest"
	"github.com/gcops/gcops/cmd/internal/output/transform"
	"github.com/gcops/gcops/ops/resource"
)

// What gcloud prints is held by the recorded cases. These tests cover what no recording can.

func list(options output.Options, rows ...resource.Resource) (string, error) {
	plan, err := output.Compile(options)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	_, err = plan.List(&out, resource.Each(rows...))
	return out.String(), err
}

func compile(t *testing.T, options output.Options) *output.Plan {
	t.Helper()
	plan, err := output.Compile(options)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func expect(t *testing.T, options output.Options, want string, rows ...resource.Resource) {
	t.Helper()
	if got, err := list(options, rows...); got != want || err != nil {
		t.Errorf("%q: got %q, %v; want %q", outputtest.Flags(options), got, err, want)
	}
}

func TestDeliberateDifferences(t *testing.T) {
	const row = `{"name":"web","zone":"zones/east","made":"2024-01-02T03:04:05Z","blob":"aGk=","env":{"a;b":1}}`
	for format, want := range map[string]string{
		"value(name.upper(),name)":                      "WEB\tweb\n",
		"value(zone.segment(0),zone)":                   "zones\teast\n",
		"value(NAME.upper(),ZONE.upper(),zone)":         "WEB\tEAST\teast\n",
		`value(name.upper(),format("{}@{}",name,zone))`: "WEB\tweb@east\n",
		"yaml(blob.decode(base64))":                     "---\nblob: hi\n",
		"table[no-heading](name.color(red=web))":        "web\n",
		"config[export](env)":                           "export 'env_a;b'=1\n",
	} {
		expect(t, output.Options{DefaultFormat: "table(name,zone.basename())", Format: format}, want, row)
	}
	for _, filter := range []string{"made:*", "made=(2023-01-01 2024-01-02T03:04:05Z)"} {
		expect(t, output.Options{Format: "value(name)", Filter: filter}, "web\n", row, `{"name":"undated"}`)
	}
	expect(t, output.Options{Format: "table[no-heading](n:sort=1,parts:format=list)"}, "1\n     - a\n2\n     - b\n",
		`{"n":2,"parts":["b"]}`, `{"n":1,"parts":["a"]}`)
}

func TestTheClockIsTheCallers(t *testing.T) {
	now := time.Date(2025, 3, 31, 12, 0, 0, 0, time.UTC)
	tokyo := func() *time.Location { return time.FixedZone("JST", 9*3600) }
	rows := []resource.Resource{`{"n":1,"t":"2025-03-30T11:59:59Z"}`, `{"n":2,"t":"2025-03-30T16:00:00Z"}`, `{"n":3,"t":"2025-03-31T11:00:00Z"}`}
	for filter, want := range map[string]string{
		"t>-P1D": "2\n3\n", "t<-pt2h": "1\n2\n", "t>-1d": "2\n3\n", "t>=2025-03-31": "2\n3\n", "t>19:30": "3\n", "t<+P1W": "1\n2\n3\n",
	} {
		expect(t, output.Options{Format: "value(n)", Filter: filter, Now: now, TimeZone: tokyo}, want, rows...)
	}
	expect(t, output.Options{Format: "value(t.duration(parts=4),t.date(tz=LOCAL))", Now: now, TimeZone: tokyo}, "P1DT1S\t2025-03-30T20:59:59\n", rows[0])
	expect(t, output.Options{Format: "value(master_version())", Transforms: transform.GKE, Now: now}, "1.30\n1.31 ALPHA (15 days left)\n1.32 (! 14 days left !)\n",
		`{"currentMasterVersion":"1.30"}`,
		`{"currentMasterVersion":"1.31","enableKubernetesAlpha":true,"expireTime":"2025-04-15T12:00:00+00:00"}`,
		`{"currentMasterVersion":"1.32","expireTime":"2025-04-15T11:59:59+00:00"}`)
}

func TestRefusals(t *testing.T) {
	const row = `{"name":"café","t":"2024-01-02T03:04:05Z","a":[{"b":[1]}],"l":[0,1,2,3,4,5,6,7,8,9]}`
	manyLists := resource.Resource(strings.ReplaceAll(`{"a":L,"b":L,"c":L}`, "L", "["+strings.Repeat("0,", 49)+"0]"))
	doubling := "a" + strings.Repeat("[]", 40)
	for depth := 39; depth >= 0; depth-- {
		doubling += ",a" + strings.Repeat("[]", depth) + "[0]"
	}
	for _, c := range []struct {
		options output.Options
		want    string
	}{
		{output.Options{Format: "value(name zone)"}, "--format: expected \",\" or \")\"\n  value(name zone)\n             ^"},
		{output.Options{Filter: "a=1 AND b=2 OR c=3"}, "--filter: AND and OR need parentheses to be used together\n  a=1 AND b=2 OR c=3\n              ^"},
		{output.Options{Format: "diff(a,b)"}, `"diff" is not supported`},
		{output.Options{Format: "yaml[version=1.1]"}, "yaml[version] is not supported"},
		{output.Options{Format: "value(name.if(uri))"}, "if(): not supported"},
		{output.Options{Format: "value(name.list(glue=x))"}, `unexpected argument "glue=x"`},
		{output.Options{Format: "value(t.date(tz=Mars/Base))"}, `time zone "Mars/Base"`},
		{output.Options{Format: "value(t.date(%Q))"}, "directive %Q"},
		{output.Options{Format: "value(name.encode(rot13))"}, `encoding "rot13"`},
		{output.Options{Filter: "*web"}, "KEY:TEXT*"},
		{output.Options{Filter: "-(a=1)"}, "write NOT"},
		{output.Options{Filter: "t>-1h"}, "-PT2H"},
		{output.Options{Filter: `name~"(?=a)"`}, "lookahead is not supported"},
		{output.Options{Filter: `name~"(?<!a)b"`}, "lookbehind is not supported"},
		{output.Options{Filter: `name~"(a)\1"`}, "backreference"},
		{output.Options{Filter: `name~"a*+"`}, "possessive"},
		{output.Options{Filter: `name~"(?>a)"`}, "atomic group"},
		{output.Options{Filter: `name~"(?x)a"`}, "the group (?x"},
		{output.Options{Filter: `name~\pL`}, `the escape \p`},
		{output.Options{Filter: `name~caf\b`}, `\b and \B are not supported`},
		{output.Options{Flatten: []string{"a.b"}}, "put [] after"},

		{output.Options{Filter: strings.Repeat("a ", 70_000)}, "longer than the limit"},
		{output.Options{Filter: strings.Repeat("(", 100)}, "nest deeper than the limit"},
		{output.Options{Filter: strings.Repeat("name~a{1000} ", 200)}, "larger than the limit"},
		{output.Options{Format: "value(" + strings.Repeat("a,", 1000) + "a)"}, "limit of 1000 parts"},
		{output.Options{Format: "json(" + doubling + ")"}, "limit of 1000 parts"},
		{output.Options{Format: "value(a" + strings.Repeat(".len()", 65) + ")"}, "limit of 64 transforms"},
		{output.Options{Format: "value(" + strings.Repeat("format({},", 9) + "a" + strings.Repeat(")", 10)}, "nest deeper than the limit"},
		{output.Options{Format: "table(name:width=99999999)"}, "up to 10000"},
		{output.Options{Format: "value(name.format({:99999999}))"}, "over the limit"},
		{output.Options{Format: "value(name" + strings.Repeat(".format({0}{0}{0}{0})", 20) + ")"}, "larger than the limit"},
		{output.Options{Format: "value(name" + strings.Repeat(".join(0123456789)", 20) + ")"}, "larger than the limit"},
		{output.Options{Format: "value(name" + strings.Repeat(`.sub(.,"`+strings.Repeat("x", 1000)+`")`, 3) + ")"}, "the limit"},
		{output.Options{Format: "json(l[].format({:9999}).join(" + strings.Repeat("x", 100) + "))"}, "larger than the limit"},
	} {
		if out, err := list(c.options, row); err == nil || !strings.Contains(err.Error(), c.want) || out != "" {
			t.Errorf("%.80q: got %.80q, %.200v; want an error with %q", outputtest.Flags(c.options), out, err, c.want)
		}
	}
	if _, err := list(output.Options{Format: "none", Flatten: []string{"a", "b", "c"}}, manyLists); err == nil || !strings.Contains(err.Error(), "limit of 100000 rows") {
		t.Errorf("a large product of lists gave %v", err)
	}
}

func TestValuesCannotDriveATerminal(t *testing.T) {
	const row = `{"text":"a\u001b[2Jb\rc\u009bd\u007f","lines":"\u001b]0;x\u0007\n","\u001b":1}`
	const controls = "\x1b\r\u009b\x7f\a"
	for _, format := range []string{"table(text,lines)", "value(text,lines)", "csv(text)", "json", "yaml", "flattened", "list", "config", "table(text,.:format=text)"} {
		shown, err := list(output.Options{Format: format, Terminal: true}, row)
		if err != nil || strings.ContainsAny(shown, controls) || !strings.Contains(shown, "[2Jb") {
			t.Errorf("%s on a terminal: %q, %v", format, shown, err)
		}
		if piped, _ := list(output.Options{Format: format}, row); !strings.ContainsAny(piped, controls) {
			t.Errorf("%s in a pipe was changed: %q", format, piped)
		}
	}
	expect(t, output.Options{Format: "table(a,b)", Terminal: true}, "A       B\n\\u001b  1\n", `{"a":"\u001b","b":1}`)
	expect(t, output.Options{Format: "table(a:wrap)", TerminalWidth: 12}, "A\none two\nthree four\n", `{"a":"one two three four"}`)
}

func TestAFailedListDoesNotLookComplete(t *testing.T) {
	broken := errors.New("page 2 failed")
	for _, count := range []int{3, 500} {
		rows := func(yield func(resource.Resource, error) bool) {
			resource.Each(instances(count)...)(yield)
			yield("", broken)
		}
		for _, format := range []string{"json", "table(name)", "value(name)", "yaml", "none"} {
			var out strings.Builder
			if _, err := compile(t, output.Options{Format: format}).List(&out, rows); !errors.Is(err, broken) {
				t.Errorf("%s returned %v", format, err)
			}
			streamed := count == 500 && (format == "json" || format == "yaml")
			if (out.Len() > 0) != streamed || strings.HasSuffix(out.String(), "]\n") {
				t.Errorf("%s of %d rows printed %d bytes", format, count, out.Len())
			}
		}
	}
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestPullsNoMoreThanItNeeds(t *testing.T) {
	pulled := 0
	rows := func(yield func(resource.Resource, error) bool) {
		for pulled = 1; pulled < 1_000_000 && yield(resource.Resource(fmt.Sprintf(`{"n":%d}`, pulled)), nil); {
			pulled++
		}
	}
	count, err := compile(t, output.Options{Format: "value(n)", Filter: "n>2", Limit: 3}).List(io.Discard, rows)
	if count != 3 || pulled != 5 || err != nil {
		t.Errorf("--limit=3 printed %d of %d rows: %v", count, pulled, err)
	}
	if _, err := compile(t, output.Options{Format: "json"}).List(closedPipe{}, rows); !errors.Is(err, io.ErrClosedPipe) || pulled > 10_000 {
		t.Errorf("a closed pipe gave %v after %d rows", err, pulled)
	}
	if err := compile(t, output.Options{Format: "table(n)"}).One(closedPipe{}, `{"n":1}`); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a closed pipe gave %v", err)
	}
}

func TestOne(t *testing.T) {
	for _, c := range []struct {
		options output.Options
		row     resource.Resource
		want    string
	}{
		{output.Options{}, `{"b":1,"a":[2]}`, "a:\n- 2\nb: 1\n"},
		{output.Options{Format: "json"}, `{"limit":2400}`, "{\n  \"limit\": 2400\n}\n"},
		{output.Options{Format: "value(limit,metric)", Type: schema.Type{Document: "compute.v1", Name: "Quota"}}, `{"limit":2400,"metric":1}`, "2400.0\t1\n"},
		{output.Options{Format: "value(etag,x)", Type: schema.Type{Document: "iam.v1", Name: "Policy"}}, `{"etag":"a+/=","x":"a+/="}`, "a-_=\ta+/=\n"},
		{output.Options{Format: "json", Type: schema.Type{Document: "container.v1"}}, `{"a":1,"b":[]}`, "{\n  \"a\": 1\n}\n"},
		{output.Options{Format: "value(a)"}, `{"a":[{"z":1,"b":2}]}`, "{'b': 2, 'z': 1}\n"},
		{output.Options{Format: "yaml", DefaultFlatten: []string{"a"}}, `{"a":[1,2]}`, "---\na: 1\n---\na: 2\n"},
		{output.Options{Format: "value(a)"}, `[{"a":1},{"a":2}]`, "1\n2\n"},
		{output.Options{DefaultFormat: "config"}, `{"core":{"project":"p","account":null}}`, "[core]\naccount (unset)\nproject = p\n"},
	} {
		var out strings.Builder
		if err := compile(t, c.options).One(&out, c.row); out.String() != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.row, out.String(), err, c.want)
		}
	}
}

func TestSilent(t *testing.T) {
	for format, want := range map[string]bool{"": true, "(name)": true, "disable": true, "json[disable]": true, "json": false, "value(name)": false} {
		if got := compile(t, output.Options{DefaultFormat: "none", Format: format}).Silent(); got != want {
			t.Errorf("%q: Silent() = %t", format, got)
		}
	}
}

func TestWarnsOfKeysThatNoRowHas(t *testing.T) {
	var warnings []string
	options := output.Options{Format: "value(a)", Filter: "a=1 OR b=2 OR label=x", Warn: func(message string) { warnings = append(warnings, message) }}
	expect(t, options, "1\n", `{"a":1}`, `{"b":0}`)
	if want := []string{"no resource has these --filter keys: label"}; !slices.Equal(warnings, want) {
		t.Errorf("got %q", warnings)
	}
}
