package opstest

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
)

func init() {
	mountAPI("serviceusage", "serviceusage/v1")
	mountAPI("serviceusage", "serviceusage/v1beta1")
	mountAPI("servicemanagement", "servicemanagement/v1")
	aliases["serviceusage"] = byProjectID
	handlers["serviceusage.services.enable"] = func(c *call) (Object, error) { return c.setServices("ENABLED", c.path) }
	handlers["serviceusage.services.batchEnable"] = batchEnable
	handlers["serviceusage.services.disable"] = disableService
	handlers["serviceusage.services.generateServiceIdentity"] = generateServiceIdentity
	handlers["serviceusage.services.consumerQuotaMetrics.importConsumerOverrides"] = importOverrides
	handlers["servicemanagement.services.undelete"] = undeleteService
}

func (c *call) setServices(state string, paths ...string) (Object, error) {
	for _, at := range paths {
		if _, err := c.get(at); err != nil {
			return nil, apiError{403, "PERMISSION_DENIED", "Not found or permission denied for service: " + path.Base(at)}
		}
	}
	return c.conclude(paths[0], Object{}, func() {
		for _, at := range paths {
			c.edit(at, func(service Object) { service["state"] = state })
		}
	})
}

func batchEnable(c *call) (Object, error) {
	ids, _ := c.body["serviceIds"].([]any)
	if len(ids) == 0 || len(ids) > 20 {
		return nil, invalid("A request enables from 1 to 20 services.")
	}
	var paths []string
	for _, id := range ids {
		paths = append(paths, fmt.Sprint(c.path, "/", id))
	}
	return c.setServices("ENABLED", paths...)
}

// disableService finds the services that depend on one at PATH/dependents/NAME.
func disableService(c *call) (Object, error) {
	if service, err := c.get(c.path); err == nil && service["state"] != "ENABLED" {
		return nil, failedPrecondition("The service %s is not enabled.", path.Base(c.path))
	}
	paths := []string{c.path}
	for _, at := range c.paths(c.path + "/dependents") {
		paths = append(paths, path.Dir(c.path)+"/"+path.Base(at))
	}
	paths = slices.DeleteFunc(paths, func(at string) bool { return strings.Contains(c.store.resources[at], `"DISABLED"`) })
	if len(paths) > 1 && c.body["disableDependentServices"] != true {
		return nil, failedPrecondition("The service %s is depended on by %s.", path.Base(c.path), path.Base(paths[1]))
	}
	return c.setServices("DISABLED", paths...)
}

func generateServiceIdentity(c *call) (Object, error) {
	parts := strings.Split(c.path, "/")
	product, _, _ := strings.Cut(path.Base(c.path), ".")
	identity := Object{"email": fmt.Sprintf("service-%s@gcp-sa-%s.iam.gserviceaccount.com", parts[2], product), "uniqueId": "100000000000000000009"}
	return c.conclude(c.path, identity, func() { c.put(c.path+"/identity", identity) })
}

func importOverrides(c *call) (Object, error) {
	overrides := children(child(c.body, "inlineSource"), "overrides")
	if len(overrides) == 0 || cmp.Or(text(overrides[0], "metric"), text(overrides[0], "unit")) == "" {
		return nil, required("overrides")
	}
	return c.conclude(c.path, Object{}, func() { c.put(path.Dir(c.path)+"/override", overrides[0]) })
}

// undeleteService finds a deleted service at servicemanagement/deleted/NAME.
func undeleteService(c *call) (Object, error) {
	grave := "servicemanagement/deleted/" + path.Base(c.path)
	service, err := c.get(grave)
	if err != nil {
		return nil, err
	}
	return c.conclude(c.path, Object{"service": service}, func() {
		c.remove(grave)
		c.put(c.path, service)
	})
}
