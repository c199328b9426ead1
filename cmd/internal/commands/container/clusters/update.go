package clusters

import (
	"errors"

	"github.com/gcops/gcops/ops/resource"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/autoscaling"
	"github.com/gcops/gcops/cmd/internal/commands/container/kinds"
	"github.com/gcops/gcops/ops/gke"
	"github.com/gcops/gcops/ops/service"
)

var (
	addonsFlag = cli.Value("update-addons", "ADDON=ENABLED|DISABLED,...",
		"Turn these add-ons on or off; true, false, 1 and 0 work too", parseAddons)
	restrictFlag      = cli.Bool("enable-master-authorized-networks", "Let only the listed networks reach the control plane")
	networksFlag      = cli.Value("master-authorized-networks", "CIDR,...", "Those networks, in place of the present ones", parseNetworks)
	networkPolicyFlag = cli.Bool("enable-network-policy", "Enforce network policies; recreates every node")
	gatewayFlag       = cli.Choice("gateway-api", "Gateway API definitions to install", "standard", "disabled")
	channelFlag       = cli.Value("release-channel", "CHANNEL", "One of rapid, regular, stable, extended and None", parseChannel)
	workloadPoolFlag  = cli.Name("workload-pool", "POOL", "Turn Workload Identity on, as in PROJECT.svc.id.goog")
	prometheusOnFlag  = cli.Bool("enable-managed-prometheus", "Turn managed Prometheus collection on")
	prometheusOffFlag = cli.Bool("disable-managed-prometheus", "Turn managed Prometheus collection off")
	labelsFlag        = cli.Map("update-labels", "Replace all of the cluster's labels with these")
	removeLabelsFlag  = cli.Value("remove-labels", "KEY,...", "Remove these labels, and keep the others", cli.ListOf(cli.NotEmpty))
)

var update = &cli.Command{
	Name:    "update",
	Summary: "Change one setting of a cluster",
	Details: "GKE takes one change at a time. While the cluster is busy with another, this waits.",
	Examples: []string{
		"gcops container clusters update prod --location=us-central1 --update-addons=HttpLoadBalancing=DISABLED",
		"gcops container clusters update prod --location=us-central1 --enable-master-authorized-networks --master-authorized-networks=198.51.100.0/24",
		"gcops container clusters update prod --location=us-central1 --node-pool=jobs --enable-autoscaling --min-nodes=0 --max-nodes=5",
	},
	Flags: cli.Flags{
		cli.ExactlyOne(append(cli.Flags{addonsFlag, cli.Flags{restrictFlag, networksFlag}, autoscaling.EnableFlag, networkPolicyFlag, gatewayFlag,
			channelFlag, workloadPoolFlag, prometheusOnFlag, prometheusOffFlag, labelsFlag, removeLabelsFlag}, settingFlags()...)...),
		poolFlag, autoscaling.Limits,
	},
	Format: "none",
	Check:  checkUpdate,
	Action: change(planUpdate),
}

func checkUpdate(c *cli.Call) error {
	switch {
	case autoscaling.EnableFlag.Given(c):
		return autoscaling.Check(c)
	case poolFlag.Given(c) || autoscaling.Limits.Given(c):
		return cli.Usagef("--node-pool and the node limits go with --enable-autoscaling only; this change is for the whole cluster")
	case networksFlag.Given(c) && !restrictFlag.Get(c):
		return errors.New("--master-authorized-networks needs --enable-master-authorized-networks")
	default:
		return nil
	}
}

func planUpdate(c *cli.Call, cluster resource.Name) (service.Change, error) {
	for _, each := range settings {
		if value, given := each.value(c); given {
			return c.GKE.Set(cluster, each.Setting, value), nil
		}
	}
	switch {
	case autoscaling.EnableFlag.Given(c):
		return planAutoscaling(c, cluster)
	case addonsFlag.Given(c):
		return planAddons(c, cluster)
	case restrictFlag.Given(c):
		return c.GKE.SetAuthorizedNetworks(cluster, restrictFlag.Get(c), networksFlag.Get(c)), nil
	case networkPolicyFlag.Given(c):
		return c.GKE.SetNetworkPolicy(cluster, networkPolicyFlag.Get(c)), confirmRecreation(c, "network policy")
	case gatewayFlag.Given(c):
		return c.GKE.SetGatewayAPI(cluster, gatewayFlag.Get(c) == "standard"), nil
	case channelFlag.Given(c):
		return c.GKE.SetReleaseChannel(cluster, channelFlag.Get(c)), nil
	case workloadPoolFlag.Given(c):
		return c.GKE.SetWorkloadPool(cluster, workloadPoolFlag.Get(c)), nil
	case prometheusOnFlag.Get(c) || prometheusOffFlag.Get(c):
		return c.GKE.SetManagedPrometheus(cluster, prometheusOnFlag.Get(c)), nil
	case labelsFlag.Given(c):
		return planLabels(c, cluster)
	case removeLabelsFlag.Given(c):
		return c.GKE.RemoveLabels(cluster, removeLabelsFlag.Get(c)), nil
	default:
		return service.Change{}, errors.New("this changes nothing; give --enable-managed-prometheus or --disable-managed-prometheus without no-")
	}
}

// planAutoscaling replaces all of the pool's settings, where `node-pools update` keeps those that are not given.
func planAutoscaling(c *cli.Call, cluster resource.Name) (service.Change, error) {
	name, err := kinds.PoolID(cluster, poolFlag.Get(c))
	return c.GKE.EditAutoscaling(cluster, name, func(settings *gke.Autoscaling) {
		*settings = gke.Autoscaling{Enabled: autoscaling.EnableFlag.Get(c)}
		autoscaling.SetLimits(c, settings)
	}), err
}

func planAddons(c *cli.Call, cluster resource.Name) (change service.Change, err error) {
	wanted := map[gke.Addon]bool{}
	for _, setting := range addonsFlag.Get(c) {
		wanted[setting.addon] = setting.on
	}
	for addon := range wanted {
		if addon.Name == gke.NodeLocalDNS {
			err = confirmRecreation(c, addon.Name)
		}
	}
	return c.GKE.SetAddons(cluster, wanted), err
}

func planLabels(c *cli.Call, cluster resource.Name) (service.Change, error) {
	labels := gke.Labels{}
	for _, pair := range labelsFlag.Get(c) {
		labels[pair.Key] = pair.Value
	}
	if len(labels) == 0 {
		return service.Change{}, errors.New("an empty --update-labels would remove every label; check for an unset variable, or use --remove-labels")
	}
	return c.GKE.SetLabels(cluster, labels), nil
}

func confirmRecreation(c *cli.Call, setting string) error {
	return c.Confirm("Changing "+setting+" recreates every node, and keeps the cluster busy for long.", cli.GoAhead)
}
