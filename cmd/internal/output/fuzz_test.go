package output_test

import (
	"testing"

	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/output/outputtest"
	"github.com/gcops/gcops/cmd/internal/output/transform"
)

// The fuzz tests also print whatever parses, with and without a field mask.

func FuzzFormat(f *testing.F) {
	for seed := range uint64(200) {
		f.Add(outputtest.Generate(seed).Format)
	}
	rows := awkwardInstances(f)
	f.Fuzz(func(t *testing.T, format string) {
		checkMask(t, output.Options{DefaultFormat: outputtest.InstanceTable, Verbatim: true, Transforms: transform.Compute, Format: format}, rows)
	})
}

func FuzzFilter(f *testing.F) {
	for seed := range uint64(200) {
		f.Add(outputtest.Generate(seed).Filter)
	}
	rows := awkwardInstances(f)
	f.Fuzz(func(t *testing.T, filter string) {
		checkMask(t, output.Options{DefaultFormat: outputtest.InstanceTable, Verbatim: true, Transforms: transform.Compute, Format: "value(name)", Filter: filter}, rows)
	})
}
