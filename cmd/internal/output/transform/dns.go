package transform

import (
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

// DNS is the transforms of the Cloud DNS commands.
func DNS(c *keypath.Call) keypath.Func {
	if c.Name != "formatrrset" {
		return nil
	}
	return total(func(data value.Value) value.Value {
		if data.Kind() != value.Map {
			return value.Text(strings.Join(textsOf(data), ","))
		}
		text := routingPolicy(data)
		if check := data.Field("healthCheck"); !check.IsNull() {
			text += " Health Check: " + check.Text()
		}
		return value.Text(text)
	})
}

func routingPolicy(policy value.Value) string {
	if failover := policy.Field("primaryBackup"); !failover.IsNull() {
		return "Primary: " + strings.Join(checkedTargets(failover.Field("primaryTargets")), ",") +
			" Backup: " + strings.Join(routes(failover.Field("backupGeoTargets"), "location"), ";")
	}
	return strings.Join(append(routes(policy.Field("wrr"), "weight"), routes(policy.Field("geo"), "location")...), "; ")
}

func routes(policy value.Value, key string) (lines []string) {
	for item := range policy.Field("items").Elements {
		data := append(textsOf(item.Field("rrdatas")), checkedTargets(item.Field("healthCheckedTargets"))...)
		lines = append(lines, item.Field(key).String()+": "+strings.Join(data, ","))
	}
	return lines
}

func checkedTargets(targets value.Value) (texts []string) {
	for balancer := range targets.Field("internalLoadBalancers").Elements {
		var facts []string
		for _, name := range []string{"ipAddress", "port", "ipProtocol", "networkUrl", "project", "region", "loadBalancerType"} {
			if fact := balancer.Field(name); !fact.IsNull() {
				facts = append(facts, fact.Text())
			}
		}
		texts = append(texts, `"`+strings.Join(facts, ", ")+`"`)
	}
	return append(texts, textsOf(targets.Field("externalEndpoints"))...)
}

func textsOf(list value.Value) (texts []string) {
	for item := range list.Elements {
		texts = append(texts, item.Text())
	}
	return texts
}
