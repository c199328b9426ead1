package gke

import (
	"fmt"
	"strings"

	"github.com/gcops/gcops/ops/service"

	"github.com/gcops/gcops/ops/resource"
)

// Addon is a part of a cluster that can be turned on and off.
type Addon struct {
	Name   string // as gcloud spells it
	config string // its field in addonsConfig
	flag   string // the one field in that, "enabled" or "disabled"
}

// NodeLocalDNS is the add-on whose change recreates every node.
const NodeLocalDNS = "NodeLocalDNS"

var addons = [...]Addon{
	{"BackupRestore", "gkeBackupAgentConfig", "enabled"},
	{"CloudRun", "cloudRunConfig", "disabled"},
	{"ConfigConnector", "configConnectorConfig", "enabled"},
	{"GcePersistentDiskCsiDriver", "gcePersistentDiskCsiDriverConfig", "enabled"},
	{"GcpFilestoreCsiDriver", "gcpFilestoreCsiDriverConfig", "enabled"},
	{"GcsFuseCsiDriver", "gcsFuseCsiDriverConfig", "enabled"},
	{"HighScaleCheckpointing", "highScaleCheckpointingConfig", "enabled"},
	{"HorizontalPodAutoscaling", "horizontalPodAutoscaling", "disabled"},
	{"HttpLoadBalancing", "httpLoadBalancing", "disabled"},
	{"KubernetesDashboard", "kubernetesDashboard", "disabled"},
	{"LustreCsiDriver", "lustreCsiDriverConfig", "enabled"},
	{"NetworkPolicy", "networkPolicyConfig", "disabled"},
	{NodeLocalDNS, "dnsCacheConfig", "enabled"},
	{"NodeReadinessController", "nodeReadinessConfig", "enabled"},
	{"ParallelstoreCsiDriver", "parallelstoreCsiDriverConfig", "enabled"},
	{"RayOperator", "rayOperatorConfig", "enabled"},
	{"SlurmOperator", "slurmOperatorConfig", "enabled"},
	{"StatefulHA", "statefulHaConfig", "enabled"},
}

// FindAddon looks an add-on up by name.
func FindAddon(name string) (Addon, error) {
	var names []string
	for _, addon := range addons {
		if strings.EqualFold(addon.Name, name) {
			return addon, nil
		}
		names = append(names, addon.Name)
	}
	return Addon{}, fmt.Errorf("gcops knows no add-on %q; it has %s", name, strings.Join(names, ", "))
}

func (a Addon) flagFor(on bool) bool { return on == (a.flag == "enabled") }

// SetAddons turns the given add-ons on or off, and sends nothing about the others.
func (c *Client) SetAddons(cluster resource.Name, wanted map[Addon]bool) service.Change {
	// The API has a type for each add-on, which the table above stands in for.
	configs := resource.Empty
	for _, addon := range addons {
		if on, given := wanted[addon]; given {
			configs = configs.With(addon.config+"."+addon.flag, resource.Scalar(addon.flagFor(on)))
		}
	}
	request := c.put(cluster, resource.Empty.With("update.desiredAddonsConfig", configs))
	return c.OnCluster(cluster, service.Once(request), c.Shows(cluster, func(current resource.Resource) bool {
		for addon, on := range wanted {
			// An add-on that the cluster does not mention may be on or off.
			if config := current.Get("addonsConfig." + addon.config); !config.Exists() || config.Get(addon.flag).Bool() != addon.flagFor(on) {
				return false
			}
		}
		return true
	}))
}
