package opstest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"strings"
)

func init() {
	handlers["container.clusters.update"] = updateCluster
	handlers["container.clusters.setResourceLabels"] = setClusterLabels
	handlers["container.clusters.setNetworkPolicy"] = setNetworkPolicy
	handlers["container.clusters.nodePools.setSize"] = setPoolSize
}

// clusterFields says where the parts of a ClusterUpdate land. Each replaces what is at that path in both.
// One that ends in "*" replaces only the members that it has.
var clusterFields = map[string]string{
	"desiredAddonsConfig.*":            "addonsConfig",
	"desiredMonitoringConfig.*":        "monitoringConfig",
	"desiredReleaseChannel":            "releaseChannel",
	"desiredGatewayApiConfig":          "networkConfig.gatewayApiConfig",
	"desiredWorkloadIdentityConfig":    "workloadIdentityConfig",
	"desiredVerticalPodAutoscaling":    "verticalPodAutoscaling",
	"desiredShieldedNodes":             "shieldedNodes",
	"desiredDefaultSnatStatus":         "networkConfig.defaultSnatStatus",
	"desiredGcfsConfig":                "nodePoolDefaults.nodeConfigDefaults.gcfsConfig",
	"desiredIdentityServiceConfig":     "identityServiceConfig",
	"desiredCostManagementConfig":      "costManagementConfig",
	"desiredServiceExternalIpsConfig":  "networkConfig.serviceExternalIpsConfig",
	"desiredSecurityPostureConfig.*":   "securityPostureConfig",
	"desiredPodAutoscaling":            "podAutoscaling",
	"desiredNodePoolLoggingConfig":     "nodePoolDefaults.nodeConfigDefaults.loggingConfig",
	"desiredFleet":                     "fleet",
	"desiredAuthenticatorGroupsConfig": "authenticatorGroupsConfig",
	authorizedNetworks:                 "controlPlaneEndpointsConfig.ipEndpointsConfig.authorizedNetworksConfig masterAuthorizedNetworksConfig",
}

const authorizedNetworks = "desiredControlPlaneEndpointsConfig.ipEndpointsConfig.authorizedNetworksConfig"

func updateCluster(c *call) (Object, error) {
	cluster, err := c.cluster(c.path)
	if err != nil {
		return nil, err
	}
	update := child(c.body, "update")
	if etag := text(update, "etag"); etag != "" && etag != cluster["etag"] {
		return nil, apiError{http.StatusConflict, "aborted", "The etag does not match the cluster's."}
	}
	if update["desiredNodeVersion"] != nil {
		return upgradeNodes(c, cluster, update)
	}
	poolName := text(update, "desiredNodePoolId")
	delete(update, "etag")
	delete(update, "desiredNodePoolId")
	if len(update) != 1 {
		return nil, invalid("Exactly one field of the update must be set.")
	}
	if version := text(update, "desiredMasterVersion"); version != "" {
		return upgradeMaster(c, cluster, version)
	}
	if autoscaling := child(update, "desiredNodePoolAutoscaling"); autoscaling != nil {
		return setPoolAutoscaling(c, cluster, poolName, withoutZeros(autoscaling))
	}
	for _, block := range children(descend(update, authorizedNetworks), "cidrBlocks") {
		if _, err := netip.ParsePrefix(text(block, "cidrBlock")); err != nil {
			return nil, invalid("Invalid master authorized networks: %q is not a valid CIDR.", text(block, "cidrBlock"))
		}
	}
	for from, places := range clusterFields {
		from, merges := strings.CutSuffix(from, ".*")
		if desired := descend(update, from); desired != nil {
			return c.changeCluster(func(cluster Object) {
				for to := range strings.FieldsSeq(places) {
					place := makePath(cluster, to)
					if !merges {
						clear(place)
					}
					maps.Copy(place, withoutZeros(desired))
				}
			})
		}
	}
	return setClusterValue(c, update)
}

func setPoolAutoscaling(c *call, cluster Object, poolName string, autoscaling Object) (Object, error) {
	if pools := children(cluster, "nodePools"); poolName == "" && len(pools) == 1 {
		poolName = text(pools[0], "name")
	} else if poolName == "" {
		return nil, invalid("Node_pool_id must be specified.")
	}
	at := c.path + "/nodePools/" + poolName
	if _, err := c.named(at); err != nil {
		return nil, err
	}
	count := func(key string) int64 {
		number, _ := autoscaling[key].(json.Number)
		value, _ := number.Int64()
		return value
	}
	perZone, total := count("maxNodeCount"), count("totalMaxNodeCount")
	if autoscaling["enabled"] == true && (perZone > 0) == (total > 0) || count("minNodeCount") > perZone || count("totalMinNodeCount") > total {
		return nil, invalid("Autoscaling needs one maximum, for each zone or in total, that is no less than its minimum.")
	}
	return c.startOnCluster("UPDATE_CLUSTER", func() { c.edit(at, func(pool Object) { pool["autoscaling"] = autoscaling }) })
}

func setClusterLabels(c *call) (Object, error) {
	cluster, err := c.cluster(c.path)
	if err != nil {
		return nil, err
	}
	if c.body["labelFingerprint"] != cluster["labelFingerprint"] {
		return nil, apiError{http.StatusBadRequest, "failedPrecondition", "Labels could not be set due to fingerprint mismatch."}
	}
	return c.changeCluster(func(cluster Object) {
		if cluster["resourceLabels"] = c.body["resourceLabels"]; len(child(cluster, "resourceLabels")) == 0 {
			delete(cluster, "resourceLabels")
		}
	})
}

func setNetworkPolicy(c *call) (Object, error) {
	cluster, err := c.cluster(c.path)
	if err != nil {
		return nil, err
	}
	policy := withoutZeros(child(c.body, "networkPolicy"))
	if policy["enabled"] == true && descend(cluster, "addonsConfig.networkPolicyConfig")["disabled"] == true {
		return nil, apiError{http.StatusBadRequest, "failedPrecondition", "The network policy addon must be enabled before updating the nodes."}
	}
	return c.changeCluster(func(cluster Object) { cluster["networkPolicy"] = policy })
}

func setPoolSize(c *call) (Object, error) {
	pool, err := c.named(c.path)
	if err != nil {
		return nil, err
	}
	count, _ := c.body["nodeCount"].(json.Number)
	size, _ := cmp.Or(count, "0").Int64()
	if size < 0 {
		return nil, invalid("Node count must not be negative.")
	}
	links, _ := pool["instanceGroupUrls"].([]any)
	return c.startOnCluster("SET_NODE_POOL_SIZE", func() {
		for _, link := range links {
			c.edit(relative(fmt.Sprint(link)), func(manager Object) {
				manager["targetSize"] = size
				c.edit(relative(text(manager, "instanceGroup")), func(group Object) { group["size"] = size })
			})
		}
	})
}

func (c *call) changeCluster(change func(cluster Object)) (Object, error) {
	return c.startOnCluster("UPDATE_CLUSTER", func() { c.edit(c.path, change) })
}

// descend is the object at a dotted path, or nil.
func descend(object Object, dotted string) Object {
	for key := range strings.SplitSeq(dotted, ".") {
		object = child(object, key)
	}
	return object
}

// makePath is the object at a dotted path, which it adds if need be.
func makePath(object Object, dotted string) Object {
	for key := range strings.SplitSeq(dotted, ".") {
		if child(object, key) == nil {
			object[key] = Object{}
		}
		object = child(object, key)
	}
	return object
}

// withoutZeros drops false, 0 and unspecified values, which GKE's protocol cannot tell from absent ones.
func withoutZeros(object Object) Object {
	kept := Object{}
	for key, value := range object {
		if inner, ok := value.(Object); ok {
			kept[key] = withoutZeros(inner)
		} else if encoded := encode(value); encoded != "false" && encoded != "0" && encoded != "[]" && !strings.HasSuffix(encoded, `UNSPECIFIED"`) {
			kept[key] = value
		}
	}
	return kept
}
