package opstest

import (
	"path"
	"slices"
	"strings"
)

// A private connection is stored as servicenetworking/services/SERVICE/connections/NUMBER-NETWORK.
func init() {
	mountAPI("servicenetworking", "servicenetworking/v1")
	const services = "servicenetworking.services."
	handlers[services+"connections.create"] = createConnection
	handlers[services+"connections.patch"] = patchConnection
	handlers[services+"connections.list"] = listConnections
	handlers[services+"connections.deleteConnection"] = func(c *call) (Object, error) {
		c.path = c.connectionPath(text(c.body, "consumerNetwork"))
		return deleteStandard(c)
	}
	handlers[services+"enableVpcServiceControls"] = setServiceControls(true)
	handlers[services+"disableVpcServiceControls"] = setServiceControls(false)
	handlers[services+"projects.global.networks.getVpcServiceControls"] = func(c *call) (Object, error) {
		return c.get(c.connectionPath(relative(path.Dir(c.path))) + "/controls")
	}
}

func (c *call) connectionPath(network string) string {
	project, _, _ := strings.Cut(strings.TrimPrefix(network, "projects/"), "/")
	return path.Join("servicenetworking/services", strings.Split(c.path, "/")[2], "connections", project+"-"+path.Base(network))
}

func createConnection(c *call) (Object, error) {
	service := strings.Split(c.path, "/")[2]
	if strings.Trim(strings.Split(text(c.body, "network")+"//", "/")[1], "0123456789") != "" {
		return nil, invalid("The network must name its project by number.")
	}
	c.body["service"], c.body["peering"] = "services/"+service, strings.ReplaceAll(service, ".", "-")
	return c.create(c.connectionPath(text(c.body, "network")), c.body)
}

func patchConnection(c *call) (Object, error) {
	at := c.connectionPath(text(c.body, "network"))
	connection, err := c.get(at)
	if err != nil {
		return nil, err
	}
	had, _ := connection["reservedPeeringRanges"].([]any)
	wanted, _ := c.body["reservedPeeringRanges"].([]any)
	if slices.ContainsFunc(had, func(name any) bool { return !slices.Contains(wanted, name) }) && !strings.EqualFold(c.query.Get("force"), "true") {
		return nil, failedPrecondition("Removing an allocated range needs force.")
	}
	connection["reservedPeeringRanges"] = wanted
	return c.conclude(at, connection, func() { c.put(at, connection) })
}

func listConnections(c *call) (Object, error) {
	answer := Object{}
	id := path.Base(c.connectionPath(c.query.Get("network")))
	setList(answer, "connections", c.raw(slices.DeleteFunc(c.matching(c.path), func(at string) bool { return path.Base(at) != id })))
	return answer, nil
}

func setServiceControls(enabled bool) handler {
	return func(c *call) (Object, error) {
		at := c.connectionPath(text(c.body, "consumerNetwork"))
		if _, err := c.get(at); err != nil {
			return nil, err
		}
		return c.conclude(at, Object{}, func() { c.put(at+"/controls", Object{"enabled": enabled}) })
	}
}
