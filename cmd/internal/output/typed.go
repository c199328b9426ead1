package output

import (
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// isComputeListing reports whether a row comes from one of Compute's list commands, the only ones
// to show whole Compute resources as a table. gcloud prints their JSON as the server wrote it, and
// passes every other response through the API's types.
func (p *Plan) isComputeListing(row value.Value) bool {
	return strings.HasPrefix(strings.TrimSpace(p.options.DefaultFormat), "table") && strings.HasPrefix(row.Field("kind").Text(), "compute#")
}

func (p *Plan) readsAutoscaler(row value.Value) bool {
	fields := p.Fields()
	return row.Field("kind").Text() == "compute#instanceGroupManager" && (fields == nil || slices.Contains(fields, "autoscaler"))
}

// withTypedAutoscaler is for a listed managed group, whose autoscaler gcloud reads through the API's types.
func (p *Plan) withTypedAutoscaler(manager value.Value) value.Value {
	autoscaler, found := manager.Lookup("autoscaler")
	if !found {
		return manager
	}
	return value.MapOf(value.Set(manager.AppendMembers(nil), "autoscaler", p.typed(autoscaler)))
}

// typed rewrites a row as it comes out of gcloud's API types: names in order, floats marked as
// floats, and no empty lists unless it is gcops's own.
func (p *Plan) typed(v value.Value) value.Value {
	switch v.Kind() {
	case value.List:
		items := slices.Collect(v.Items)
		for i, item := range items {
			items[i] = p.typed(item)
		}
		return value.ListOf(items)
	case value.Map:
		members := slices.DeleteFunc(v.AppendSorted(nil), func(m value.Member) bool {
			return p.options.Transforms != nil && m.Value.Kind() == value.List && !m.Value.Truthy()
		})
		for i, member := range members {
			if members[i].Value = p.typed(member.Value); isFloatField(member.Name) {
				members[i].Value = members[i].Value.AsFloat()
			}
		}
		return value.MapOf(members)
	}
	return v
}

// isFloatField knows the floating-point fields of the resources that gcops prints. The server may
// write 2400 for one, where gcloud shows 2400.0.
func isFloatField(name string) bool {
	switch name {
	case "batchPercentage", "capacityScaler", "defaultPodIpv4RangeUtilization", "doubleValue",
		"externalManagedBackendBucketMigrationTestingPercentage", "externalManagedMigrationTestingPercentage",
		"failoverRatio", "futureLimit", "limit", "maxRatePerEndpoint", "maxRatePerInstance", "maxUtilization",
		"podIpv4RangeUtilization", "sampleRate", "singleInstanceAssignment", "spilloverRatio", "usage",
		"utilization", "utilizationTarget":
		return true
	}
	return false
}
