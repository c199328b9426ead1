package opstest

import (
	"fmt"
	"net/http"
)

func init() {
	handlers["firewalls.insert"] = inserting(func(c *call, _ string, rule Object) error {
		fillIn(rule, Object{"priority": 1000, "disabled": false})
		_, err := c.get(relative(text(rule, "network")))
		return err
	})
	handlers["networks.addPeering"] = changing(func(c *call, network Object) error {
		peering := child(c.body, "networkPeering")
		fillIn(peering, Object{"state": "INACTIVE", "stateDetails": "Waiting for peer network to connect."})
		setList(network, "peerings", append(children(network, "peerings"), peering))
		return checkDistinct(network)
	})
	handlers["networks.updatePeering"] = changing(func(c *call, network Object) error {
		patch := child(c.body, "networkPeering")
		peering, err := memberNamed(network, "peerings", "name", text(patch, "name"))
		mergePatch(peering, patch)
		return err
	})
	handlers["networks.removePeering"] = changing(func(c *call, network Object) error {
		return dropMember(network, "peerings", "name", text(c.body, "name"))
	})
	handlers["networks.requestRemovePeering"] = settingDeleteStatus("LOCAL_DELETE_REQUESTED")
	handlers["networks.cancelRequestRemovePeering"] = settingDeleteStatus("LOCAL_CANCEL_REQUESTED")
	handlers["networks.listPeeringRoutes"] = listPeeringRoutes
	handlers["subnetworks.setPrivateIpGoogleAccess"] = copying("privateIpGoogleAccess", "privateIpGoogleAccess")
	handlers["subnetworks.patch"] = changing(func(c *call, subnet Object) error {
		if c.body["fingerprint"] == nil {
			return required("resource.fingerprint")
		}
		return c.rewrite(subnet, false)
	})
	handlers["routers.patch"] = changing(patchRouter)
	handlers["networkFirewallPolicies.addRule"] = changing(func(c *call, policy Object) error {
		if _, err := memberNamed(policy, "rules", "priority", fmt.Sprint(c.body["priority"])); err == nil {
			return invalid("Invalid value for field 'resource.priority': '%v'. Cannot have rules with the same priorities.", c.body["priority"])
		}
		setList(policy, "rules", append(children(policy, "rules"), c.body))
		return nil
	})
	handlers["networkFirewallPolicies.patchRule"] = changing(func(c *call, policy Object) error {
		rule, err := memberNamed(policy, "rules", "priority", c.query.Get("priority"))
		mergePatch(rule, c.body)
		return err
	})
}

func settingDeleteStatus(status string) handler {
	return changing(func(c *call, network Object) error {
		peering, err := memberNamed(network, "peerings", "name", text(c.body, "name"))
		mergePatch(peering, Object{"connectionStatus": Object{"consensusState": Object{"deleteStatus": status}}})
		return err
	})
}

// listPeeringRoutes gives every peering one route that is taken and one that is not.
func listPeeringRoutes(c *call) (Object, error) {
	network, err := c.get(c.path)
	if err == nil {
		_, err = memberNamed(network, "peerings", "name", c.query.Get("peeringName"))
	}
	return Object{"kind": "compute#exchangedPeeringRoutesList", "items": []any{
		Object{"destRange": "10.8.0.0/20", "type": "SUBNET_PEERING_ROUTE", "nextHopRegion": c.query.Get("region"), "priority": 0, "imported": true},
		Object{"destRange": "192.168.0.0/16", "type": "STATIC_PEERING_ROUTE", "priority": 1000, "imported": false},
	}}, err
}

// patchRouter refuses a change while another runs. A router has no fingerprint.
func patchRouter(c *call, router Object) error {
	for _, at := range c.paths(operationsOf(c.path)) {
		if operation, _ := c.get(at); operation["targetLink"] == router["selfLink"] && operation["status"] != "DONE" {
			return apiError{http.StatusBadRequest, "resourceNotReady", fmt.Sprintf("The resource '%s' is not ready", c.path)}
		}
	}
	return c.rewrite(router, false)
}
