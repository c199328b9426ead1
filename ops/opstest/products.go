package opstest

import (
	"cmp"
	"fmt"
	"path"
	"strings"
)

// The products of which the general store serves all but a method or two.
func init() {
	mountAPI("cloudtasks", "cloudtasks/v2")
	mountAPI("dns", "dns/v1")
	mountAPI("firestore", "firestore/v1")
	mountAPI("iap", "iap/v1")
	mountAPI("networksecurity", "networksecurity/v1")
	mountAPI("networkservices", "networkservices/v1")
	aliases["dns"] = func(_ *Server, at string) string { return "dns/" + relative(at) }
	handlers["dns.resourceRecordSets.list"] = listRecords
	handlers["spanner.projects.instances.databases.dropDatabase"] = deleteStandard
	handlers["artifactregistry.projects.locations.repositories.create"] = createRepository
	handlers["firestore.projects.databases.patch"] = patchDatabase
	handlers["spanner.projects.instances.databases.getDdl"] = standardHandlers["get"]
	handlers["logging.projects.logs.list"] = listLogNames
	const keys = "cloudkms.projects.locations.keyRings.cryptoKeys."
	handlers[keys+"cryptoKeyVersions.create"], handlers[keys+"updatePrimaryVersion"] = createKeyVersion, setPrimaryVersion
}

// listRecords finds a zone's records at rrsets/NAME/TYPE.
func listRecords(c *call) (Object, error) {
	if _, err := c.get(path.Dir(c.path)); err != nil {
		return nil, err
	}
	var paths []string
	for _, at := range c.matching(c.path + "/" + cmp.Or(c.query.Get("name"), "-")) {
		if kind := c.query.Get("type"); kind == "" || kind == path.Base(at) {
			paths = append(paths, at)
		}
	}
	return c.page(paths)
}

// createRepository keeps no zero value, and no Maven settings that hold nothing else.
func createRepository(c *call) (Object, error) {
	if c.body = withoutZeros(c.body); len(child(c.body, "mavenConfig")) == 0 {
		delete(c.body, "mavenConfig")
	}
	return createStandard(c)
}

func listLogNames(c *call) (Object, error) {
	var names []string
	for _, at := range c.paths(c.path) {
		names = append(names, nameOf(at))
	}
	answer := Object{}
	setList(answer, "logNames", names)
	return answer, nil
}

func createKeyVersion(c *call) (Object, error) {
	if _, err := c.get(path.Dir(c.path)); err != nil {
		return nil, err
	}
	c.body["state"] = "ENABLED"
	return c.create(fmt.Sprint(c.path, "/", len(c.paths(c.path))+1), c.body)
}

func setPrimaryVersion(c *call) (Object, error) {
	version, err := c.get(c.path + "/cryptoKeyVersions/" + text(c.body, "cryptoKeyVersionId"))
	if err != nil {
		return nil, err
	}
	c.edit(c.path, func(key Object) { key["primary"] = version })
	return c.get(c.path)
}

// patchDatabase keeps its operation below the database.
func patchDatabase(c *call) (Object, error) {
	database, err := c.get(c.path)
	if err != nil {
		return nil, err
	}
	for field := range strings.SplitSeq(c.query.Get("updateMask"), ",") {
		copyField(database, c.body, strings.Split(camelCase(field), "."))
	}
	return c.conclude(c.path+"/settings/all", database, func() { c.put(c.path, database) })
}
