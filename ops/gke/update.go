package gke

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/netip"
	"slices"

	"github.com/gcops/gcops/ops/service"

	api "google.golang.org/api/container/v1"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// ReleaseChannel says how early a cluster gets new versions.
type ReleaseChannel string

// The release channels.
const (
	Rapid     ReleaseChannel = "RAPID"
	Regular   ReleaseChannel = "REGULAR"
	Stable    ReleaseChannel = "STABLE"
	Extended  ReleaseChannel = "EXTENDED"
	NoChannel ReleaseChannel = "UNSPECIFIED"
)

// SetReleaseChannel enrols a cluster in a channel, or takes it out.
func (c *Client) SetReleaseChannel(cluster resource.Name, channel ReleaseChannel) service.Change {
	update := api.ClusterUpdate{DesiredReleaseChannel: &api.ReleaseChannel{Channel: string(channel)}}
	return c.update(cluster, update, func(current resource.Resource) bool {
		return cmp.Or(ReleaseChannel(current.Text("releaseChannel.channel")), NoChannel) == channel
	})
}

// SetGatewayAPI turns the Gateway controller on, with the standard definitions, or off.
func (c *Client) SetGatewayAPI(cluster resource.Name, on bool) service.Change {
	channel := "CHANNEL_DISABLED"
	if on {
		channel = "CHANNEL_STANDARD"
	}
	update := api.ClusterUpdate{DesiredGatewayApiConfig: &api.GatewayAPIConfig{Channel: channel}}
	return c.update(cluster, update, has("networkConfig.gatewayApiConfig.channel", channel))
}

// SetWorkloadPool turns Workload Identity on.
func (c *Client) SetWorkloadPool(cluster resource.Name, pool string) service.Change {
	update := api.ClusterUpdate{DesiredWorkloadIdentityConfig: &api.WorkloadIdentityConfig{WorkloadPool: pool}}
	return c.update(cluster, update, has("workloadIdentityConfig.workloadPool", pool))
}

// SetManagedPrometheus turns managed collection on or off.
func (c *Client) SetManagedPrometheus(cluster resource.Name, on bool) service.Change {
	update := api.ClusterUpdate{DesiredMonitoringConfig: &api.MonitoringConfig{
		ManagedPrometheusConfig: &api.ManagedPrometheusConfig{Enabled: on, ForceSendFields: []string{"Enabled"}},
	}}
	return c.update(cluster, update, is("monitoringConfig.managedPrometheusConfig.enabled", on))
}

// SetAuthorizedNetworks lets only these networks reach the control plane or, when off, any.
func (c *Client) SetAuthorizedNetworks(cluster resource.Name, on bool, networks []netip.Prefix) service.Change {
	wanted := &api.MasterAuthorizedNetworksConfig{Enabled: on, ForceSendFields: []string{"Enabled"}}
	var blocks []string
	for _, network := range networks {
		blocks = append(blocks, network.String())
		wanted.CidrBlocks = append(wanted.CidrBlocks, &api.CidrBlock{CidrBlock: network.String()})
	}
	slices.Sort(blocks)
	update := api.ClusterUpdate{DesiredControlPlaneEndpointsConfig: &api.ControlPlaneEndpointsConfig{
		IpEndpointsConfig: &api.IPEndpointsConfig{AuthorizedNetworksConfig: wanted},
	}}
	return c.update(cluster, update, func(current resource.Resource) bool {
		const at = "controlPlaneEndpointsConfig.ipEndpointsConfig.authorizedNetworksConfig."
		present := current.Texts(at + "cidrBlocks.#.cidrBlock")
		slices.Sort(present)
		return current.Get(at+"enabled").Bool() == on && slices.Equal(present, blocks)
	})
}

// SetNetworkPolicy turns the enforcement of network policies on or off, which recreates the nodes.
func (c *Client) SetNetworkPolicy(cluster resource.Name, on bool) service.Change {
	policy := &api.NetworkPolicy{Enabled: on, Provider: "CALICO", ForceSendFields: []string{"Enabled"}}
	request := c.Post(cluster, "setNetworkPolicy", api.SetNetworkPolicyRequest{NetworkPolicy: policy})
	return c.OnCluster(cluster, service.Once(request), c.Shows(cluster, is("networkPolicy.enabled", on)))
}

func (c *Client) update(cluster resource.Name, update api.ClusterUpdate, test func(current resource.Resource) bool) service.Change {
	return c.OnCluster(cluster, service.Once(c.put(cluster, api.UpdateClusterRequest{Update: &update})), c.Shows(cluster, test))
}

func (c *Client) put(cluster resource.Name, body json.Marshaler) rest.Request {
	return c.Write(http.MethodPut, cluster, body)
}

func has(at, text string) func(resource.Resource) bool {
	return func(current resource.Resource) bool { return current.Text(at) == text }
}

func is(at string, on bool) func(resource.Resource) bool {
	return func(current resource.Resource) bool { return current.Get(at).Bool() == on }
}
