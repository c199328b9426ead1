package output_test

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/output/outputtest"
	"github.com/gcops/gcops/cmd/internal/output/transform"
	"github.com/gcops/gcops/ops/opstest"
	"github.com/gcops/gcops/ops/resource"
)

func awkwardInstances(t testing.TB) (rows []resource.Resource) {
	state := opstest.New(t, "awkward").State()
	for _, path := range slices.Sorted(maps.Keys(state)) {
		rows = append(rows, resource.Resource(state[path]))
	}
	return rows
}

func masked(t testing.TB, rows []resource.Resource, fields []string) (kept []resource.Resource) {
	for _, row := range rows {
		var members map[string]json.RawMessage
		if err := json.Unmarshal([]byte(row), &members); err != nil {
			t.Fatal(err)
		}
		maps.DeleteFunc(members, func(name string, _ json.RawMessage) bool { return !slices.Contains(fields, name) })
		row, err := resource.From(members)
		if err != nil {
			t.Fatal(err)
		}
		kept = append(kept, row)
	}
	return kept
}

// checkMask prints the rows whole and cut down to the plan's fields, and reports whether it could.
func checkMask(t testing.TB, options output.Options, rows []resource.Resource) bool {
	plan, err := output.Compile(options)
	if err != nil {
		return false
	}
	want, wantErr := list(options, rows...)
	if plan.Fields() == nil {
		return false
	}
	if got, err := list(options, masked(t, rows, plan.Fields())...); got != want || (err == nil) != (wantErr == nil) {
		t.Errorf("%q with only %q:\n%s%v\nwant:\n%s%v", outputtest.Flags(options), plan.Fields(), got, err, want, wantErr)
	}
	return true
}

func TestAFieldMaskNeverChangesAResult(t *testing.T) {
	const seeds = 3000
	rows, checked := awkwardInstances(t), 0
	for seed := range uint64(seeds) {
		if checkMask(t, outputtest.Generate(seed), rows) {
			checked++
		}
	}
	if checked < seeds/2 {
		t.Errorf("only %d of %d plans had a mask", checked, seeds)
	}
}

func TestFields(t *testing.T) {
	for _, c := range []struct {
		options output.Options
		want    []string
	}{
		{output.Options{}, []string{"kind", "machineType", "name", "networkInterfaces", "scheduling", "status", "zone"}},
		{output.Options{Format: "value(self_link)", Filter: "STATUS=x", SortBy: []string{"~id"}}, []string{"id", "kind", "selfLink", "status"}},
		{output.Options{Format: "value(name)", Filter: "web"}, nil},
		{output.Options{Format: "json"}, nil},
	} {
		c.options.DefaultFormat, c.options.Transforms, c.options.Verbatim = outputtest.InstanceTable, transform.Compute, true
		got := compile(t, c.options).Fields()
		if !slices.Equal(got, c.want) {
			t.Errorf("%q: got %q, want %q", outputtest.Flags(c.options), got, c.want)
		}
	}
}
