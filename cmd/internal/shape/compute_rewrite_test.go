package shape

import (
	"reflect"
	"strings"
	"testing"
	"time"

	api "google.golang.org/api/compute/v1"

	"github.com/gcops/gcops/cmd/internal/output/filter"
	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/transform"
)

func rewritten(expression string, schema Schema) (sent string, whole bool, err error) {
	scope := &keypath.Scope{Transforms: []keypath.Transforms{transform.General}}
	scope.Clock.Now = time.Unix(0, 0)
	parsed, err := filter.Compile(expression, scope)
	if err != nil {
		return "", false, err
	}
	server, whole := rewriter{schema, scope.Clock}.rewrite(parsed.Syntax())
	return server.String(), whole, nil
}

// Each expression with what gcloud 588 sends for it, and whether it then leaves the rows unchecked.
var rewrites = []struct {
	expression string
	schema     Schema
	sent       string
	whole      bool
}{
	{
		`STATUS:RUNNING creationTimestamp=2025-03-04 name:web-* -name~^x$`, nil,
		`(STATUS eq RUNNING)((creationTimestamp eq 2025-03-04T00:00:00.000Z)((name eq ".*\bweb\-.*")(name ne ".*(^x$).*")))`, true,
	},
	{
		`allowed[0].ports:80 AND direction:ingress AND source_ranges=10.0.0.0/8 AND log_config.enable=True`, FirewallSchema,
		`(allowed.ports eq ".*\b80\b.*")((direction eq ingress)((sourceRanges eq ".*\b10\.0\.0\.0/8\b.*")(logConfig.enable eq true)))`, true,
	},
	{`zone~^us[^$]a$`, nil, `zone eq ".*(\bus[^$]a\b).*"`, true},
	{`NOT (name=a labels.b=c)`, nil, `name ne ".*\ba\b.*"`, false},
	{`name=a isManaged=Yes`, groupSchema, `name eq ".*\ba\b.*"`, false},
	{`NOT (name=a size=1)`, nil, "", false},
	{`(name=a OR name=b) name=(c) size>1 disks[0].boot=true name.len()=1 word`, nil, "", false},
}

func TestRewrite(t *testing.T) {
	for _, want := range rewrites {
		if sent, whole, err := rewritten(want.expression, want.schema); sent != want.sent || whole != want.whole || err != nil {
			t.Errorf("%s\ngot  %s, %t, %v\nwant %s, %t", want.expression, sent, whole, err, want.sent, want.whole)
		}
	}
}

// A filter that neither side applies would select everything.
func FuzzRewrite(f *testing.F) {
	for _, seed := range rewrites {
		f.Add(seed.expression)
	}
	f.Fuzz(func(t *testing.T, expression string) {
		for _, schema := range []Schema{nil, FirewallSchema} {
			if sent, whole, _ := rewritten(expression, schema); whole && sent == "" {
				t.Errorf("%q is dropped", expression)
			}
		}
	})
}

func TestSchemasKnowEveryField(t *testing.T) {
	var check func(schema Schema, prefix string, kind reflect.Type)
	check = func(schema Schema, prefix string, kind reflect.Type) {
		for kind.Kind() == reflect.Pointer || kind.Kind() == reflect.Slice {
			kind = kind.Elem()
		}
		if kind.Kind() != reflect.Struct {
			return
		}
		for field := range kind.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "-" {
				if schema(prefix+name) == NoField {
					t.Errorf("%s is missing", prefix+name)
				}
				check(schema, prefix+name+".", field.Type)
			}
		}
	}
	check(FirewallSchema, "", reflect.TypeFor[api.Firewall]())
	check(groupSchema, "", reflect.TypeFor[api.InstanceGroup]())
}
