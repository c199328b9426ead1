package clusters

import (
	"errors"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/gke"
	"github.com/gcops/gcops/ops/resource"
)

// setting is a flag of `clusters update` that changes one value.
type setting struct {
	gke.Setting
	flag  cli.Flag
	value func(*cli.Call) (resource.Resource, bool)
}

func sets[T any](flag *cli.Typed[T], desired, shown string, encode func(T) resource.Resource) setting {
	return setting{gke.Setting{Desired: desired, Shown: shown}, flag, func(c *cli.Call) (resource.Resource, bool) {
		value, given := flag.Lookup(c)
		return encode(value), given
	}}
}

func switches(name, usage, desired, shown string) setting {
	return sets(cli.Bool(name, usage), desired, shown, resource.Scalar[bool])
}

// named writes a choice as the API's word for it: the choice in capitals, with basic for standard.
func named(prefix string) func(string) resource.Resource {
	return func(choice string) resource.Resource {
		return resource.String(prefix + strings.Replace(strings.ToUpper(choice), "STANDARD", "BASIC", 1))
	}
}

var settings = []setting{
	switches("enable-vertical-pod-autoscaling", "Let GKE size Pods' requests",
		"desiredVerticalPodAutoscaling.enabled", "verticalPodAutoscaling.enabled"),
	switches("enable-intra-node-visibility", "Send traffic between Pods on one node through the VPC",
		"desiredIntraNodeVisibilityConfig.enabled", "networkConfig.enableIntraNodeVisibility"),
	switches("enable-shielded-nodes", "Use Shielded VMs as nodes", "desiredShieldedNodes.enabled", "shieldedNodes.enabled"),
	switches("disable-default-snat", "Keep Pods' addresses on traffic that leaves the cluster",
		"desiredDefaultSnatStatus.disabled", "networkConfig.defaultSnatStatus.disabled"),
	switches("enable-l4-ilb-subsetting", "Give internal load balancers a subset of the nodes",
		"desiredL4ilbSubsettingConfig.enabled", "networkConfig.enableL4ilbSubsetting"),
	switches("enable-image-streaming", "Start containers before their images are whole",
		"desiredGcfsConfig.enabled", "nodePoolDefaults.nodeConfigDefaults.gcfsConfig.enabled"),
	switches("enable-identity-service", "Accept outside identity providers", "desiredIdentityServiceConfig.enabled", "identityServiceConfig.enabled"),
	switches("enable-cost-allocation", "Break the bill down by namespace and label", "desiredCostManagementConfig.enabled", "costManagementConfig.enabled"),
	switches("enable-service-externalips", "Let Services have externalIPs",
		"desiredServiceExternalIpsConfig.enabled", "networkConfig.serviceExternalIpsConfig.enabled"),
	switches("enable-multi-networking", "Let Pods join several networks", "desiredEnableMultiNetworking", "networkConfig.enableMultiNetworking"),
	switches("enable-fqdn-network-policy", "Let network policies name domains", "desiredEnableFqdnNetworkPolicy", "networkConfig.enableFqdnNetworkPolicy"),
	switches("enable-cilium-clusterwide-network-policy", "Enforce Cilium's policies for the whole cluster",
		"desiredEnableCiliumClusterwideNetworkPolicy", "networkConfig.enableCiliumClusterwideNetworkPolicy"),
	switches("enable-private-nodes", "Give new pools' nodes no public address", "desiredDefaultEnablePrivateNodes", "networkConfig.defaultEnablePrivateNodes"),
	sets(cli.Choice("security-posture", "Tier of configuration auditing", "disabled", "standard", "enterprise"),
		"desiredSecurityPostureConfig.mode", "securityPostureConfig.mode", named("")),
	sets(cli.Choice("workload-vulnerability-scanning", "Tier of vulnerability scanning", "disabled", "standard", "enterprise"),
		"desiredSecurityPostureConfig.vulnerabilityMode", "securityPostureConfig.vulnerabilityMode", named("VULNERABILITY_")),
	sets(cli.Choice("hpa-profile", "Profile of horizontal Pod autoscaling", "none", "performance"),
		"desiredPodAutoscaling.hpaProfile", "podAutoscaling.hpaProfile", named("")),
	sets(cli.Choice("logging-variant", "Logging agent of new pools", "DEFAULT", "MAX_THROUGHPUT"),
		"desiredNodePoolLoggingConfig.variantConfig.variant", "nodePoolDefaults.nodeConfigDefaults.loggingConfig.variantConfig.variant", resource.String),
	sets(cli.Name("fleet-project", "PROJECT", "Join this project's fleet"), "desiredFleet.project", "fleet.project", resource.String),
	sets(cli.Name("security-group", "EMAIL", "Group whose groups can be named in RBAC"),
		"desiredAuthenticatorGroupsConfig", "authenticatorGroupsConfig",
		func(group string) resource.Resource {
			return resource.Empty.With("enabled", "true").WithText("securityGroup", group)
		}),
	sets(cli.Value("node-locations", "ZONE,...", "Zones for the nodes, in place of the present ones", parseZones), "desiredLocations", "locations",
		func(zones []string) resource.Resource {
			return resource.Strings(slices.Sorted(slices.Values(zones))...)
		}),
}

func parseZones(text string) ([]string, error) {
	zones, err := cli.ListOf(cli.NotEmpty)(text)
	if err == nil && len(zones) == 0 {
		err = errors.New("it names no zone; check for an unset variable")
	}
	return zones, err
}

func settingFlags() (flags cli.Flags) {
	for _, each := range settings {
		flags = append(flags, each.flag)
	}
	return flags
}
