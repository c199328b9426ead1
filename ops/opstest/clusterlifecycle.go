package opstest

import (
	"cmp"
	"path"
	"strings"
)

func init() {
	handlers["container.clusters.delete"] = deleteOnCluster("DELETE_CLUSTER")
	handlers["container.clusters.nodePools.delete"] = deleteOnCluster("DELETE_NODE_POOL")
	handlers["container.getServerConfig"] = func(*call) (Object, error) { return Object{"defaultClusterVersion": defaultVersion}, nil }
}

const defaultVersion = "1.34.1-gke.2000"

func deleteOnCluster(kind string) handler {
	return func(c *call) (Object, error) {
		if _, err := c.named(c.path); err != nil {
			return nil, err
		}
		return c.startOnCluster(kind, func() { c.removeTree(c.path) })
	}
}

// resolveVersion picks the newest version that an alias stands for. The first that is offered is the default.
func resolveVersion(alias string, offered ...string) (string, error) {
	for _, version := range offered {
		if alias == "-" || alias == "latest" || alias == version || strings.HasPrefix(version, alias+".") {
			return version, nil
		}
	}
	return "", invalid("Version %q is not supported.", alias)
}

func upgradeMaster(c *call, cluster Object, alias string) (Object, error) {
	version, err := resolveVersion(alias, defaultVersion, text(cluster, "currentMasterVersion"))
	if err != nil {
		return nil, err
	}
	return c.startOnCluster("UPGRADE_MASTER", func() { c.edit(c.path, func(cluster Object) { cluster["currentMasterVersion"] = version }) })
}

func upgradeNodes(c *call, cluster, update Object) (Object, error) {
	name := text(update, "desiredNodePoolId")
	if pools := c.paths(c.path + "/nodePools"); name == "" && len(pools) == 1 {
		name = path.Base(pools[0])
	} else if name == "" {
		return nil, invalid("Node_pool_id must be specified.")
	}
	at := c.path + "/nodePools/" + name
	pool, missing := c.named(at)
	version, err := resolveVersion(text(update, "desiredNodeVersion"), text(cluster, "currentMasterVersion"), text(pool, "version"))
	if err = cmp.Or(missing, err); err != nil {
		return nil, err
	}
	return c.startOnCluster("UPGRADE_NODES", func() {
		c.edit(at, func(pool Object) {
			if pool["version"] = version; update["desiredImageType"] != nil {
				makePath(pool, "config")["imageType"] = update["desiredImageType"]
			}
		})
	})
}

// clusterValues says where the single values of a ClusterUpdate land.
var clusterValues = map[string]string{
	"desiredIntraNodeVisibilityConfig.enabled":    "networkConfig.enableIntraNodeVisibility",
	"desiredL4ilbSubsettingConfig.enabled":        "networkConfig.enableL4ilbSubsetting",
	"desiredEnableMultiNetworking":                "networkConfig.enableMultiNetworking",
	"desiredEnableFqdnNetworkPolicy":              "networkConfig.enableFqdnNetworkPolicy",
	"desiredEnableCiliumClusterwideNetworkPolicy": "networkConfig.enableCiliumClusterwideNetworkPolicy",
	"desiredDefaultEnablePrivateNodes":            "networkConfig.defaultEnablePrivateNodes",
	"desiredLocations":                            "locations",
}

// lastKey splits a dotted path into that of an object, which starts from a holder of the root, and a key in it.
func lastKey(dotted string) (object, key string) {
	dotted = "root." + dotted
	return strings.TrimSuffix(dotted, path.Ext(dotted)), path.Ext(dotted)[1:]
}

func setClusterValue(c *call, update Object) (Object, error) {
	for from, to := range clusterValues {
		source, key := lastKey(from)
		if value, given := descend(Object{"root": update}, source)[key]; given {
			target, key := lastKey(to)
			return c.changeCluster(func(cluster Object) { makePath(Object{"root": cluster}, target)[key] = value })
		}
	}
	return nil, notFaked("the update " + encode(update))
}
