package transform

import (
	"fmt"
	"math"

	"github.com/gcops/gcops/cmd/internal/output/keypath"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// GKE is the transforms of the Kubernetes Engine commands.
func GKE(c *keypath.Call) keypath.Func {
	if c.Name != "master_version" {
		return nil
	}
	const warningDays = 14
	c.ReadsNames("currentMasterVersion", "enableKubernetesAlpha", "expireTime")
	undefined, clock := c.Undefined(), c.Scope.Clock
	return total(func(cluster value.Value) value.Value {
		current, expiry := cluster.Field("currentMasterVersion"), cluster.Field("expireTime")
		if current.IsNull() {
			return undefined
		}
		version := current.Text()
		if cluster.Field("enableKubernetesAlpha").Truthy() {
			version += " ALPHA"
		}
		if !expiry.Truthy() {
			return value.Text(version)
		}
		end, ok := clock.ParseLocal(expiry.Text())
		switch days := int(math.Floor(end.Sub(clock.Now).Hours() / 24)); {
		case !ok:
			return undefined
		case days > warningDays:
			return value.Text(fmt.Sprintf("%s (%d days left)", version, days))
		default:
			return value.Text(fmt.Sprintf("%s (! %d days left !)", version, days))
		}
	})
}
