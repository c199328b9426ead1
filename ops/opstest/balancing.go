package opstest

import "slices"

func init() {
	handlers["backendServices.setSecurityPolicy"] = copying("securityPolicy", "securityPolicy")
	handlers["backendServices.setEdgeSecurityPolicy"] = copying("securityPolicy", "edgeSecurityPolicy")
	handlers["backendServices.getHealth"] = backendHealth
	handlers["networkEndpointGroups.attachNetworkEndpoints"] = changingEndpoints(func(present, named []Object) []Object {
		return append(present, named...)
	})
	handlers["networkEndpointGroups.detachNetworkEndpoints"] = changingEndpoints(func(present, named []Object) []Object {
		return slices.DeleteFunc(present, func(endpoint Object) bool {
			return slices.ContainsFunc(named, func(doomed Object) bool { return encode(doomed) == encode(endpoint) })
		})
	})
	handlers["urlMaps.invalidateCache"] = func(c *call) (Object, error) {
		if _, err := c.get(c.path); err != nil {
			return nil, err
		}
		return c.operation(c.path, func() { c.put(c.path+"/hidden/invalidation", c.body) })
	}
}

func backendHealth(c *call) (Object, error) {
	group := relative(text(c.body, "group"))
	_, err := c.get(group)
	return Object{"kind": "compute#backendServiceGroupHealth", "healthStatus": []any{
		Object{"healthState": "HEALTHY", "instance": linkBase + group + "-1", "ipAddress": "10.128.0.2", "port": 80},
	}}, err
}

// changingEndpoints keeps a group's endpoints beside it, because the resource shows only their number.
func changingEndpoints(edit func(present, named []Object) []Object) handler {
	return func(c *call) (Object, error) {
		group, err := c.get(c.path)
		if err != nil {
			return nil, err
		}
		at := c.path + "/hidden/endpoints"
		present, _ := c.get(at)
		endpoints, members := edit(children(present, "items"), children(c.body, "networkEndpoints")), Object{}
		setList(members, "items", endpoints)
		group["size"] = len(endpoints)
		return c.operation(c.path, func() {
			c.put(c.path, group)
			c.put(at, members)
		})
	}
}
