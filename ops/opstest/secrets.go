package opstest

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A version's bytes are stored below it, as PATH/payload.
func init() {
	mountAPI("secretmanager", "secretmanager/v1")
	aliases["secretmanager"] = byVersionNumber
	for _, secrets := range []string{"secretmanager.projects.secrets.", "secretmanager.projects.locations.secrets."} {
		handlers[secrets+"create"], handlers[secrets+"patch"] = writeSecret(createStandard), writeSecret(patchStandard)
		handlers[secrets+"addVersion"] = addVersion
		handlers[secrets+"versions.list"] = listVersions
		handlers[secrets+"versions.access"] = accessVersion
		handlers[secrets+"versions.enable"] = setVersionState("ENABLED")
		handlers[secrets+"versions.disable"] = setVersionState("DISABLED")
		handlers[secrets+"versions.destroy"] = setVersionState("DESTROYED")
	}
}

// byVersionNumber replaces "latest" and a secret's own aliases.
func byVersionNumber(s *Server, at string) string {
	at = byProjectID(s, at)
	versions, id := path.Dir(at), path.Base(at)
	secret, err := s.get(path.Dir(versions))
	switch number, aliased := child(secret, "versionAliases")[id]; {
	case err != nil || path.Base(versions) != "versions":
		return at
	case aliased:
		return fmt.Sprint(versions, "/", number)
	case id == "latest":
		return fmt.Sprint(versions, "/", len(s.paths(versions)))
	}
	return at
}

func writeSecret(write handler) handler {
	return func(c *call) (Object, error) {
		creating := c.query.Has("secretId")
		if regional := strings.Contains(c.path, "/locations/"); creating && regional == (c.body["replication"] != nil) {
			return nil, invalid("A global secret needs a replication policy, and a regional one takes none.")
		}
		lifetime, err := time.ParseDuration(cmp.Or(text(c.body, "ttl"), "0s"))
		if err != nil {
			return nil, invalid("Invalid value for field 'ttl'.")
		}
		secret, err := write(c)
		if err != nil {
			return nil, err
		}
		if lifetime > 0 {
			now, _ := time.Parse(time.RFC3339, updateTime)
			secret["expireTime"] = now.Add(lifetime).Format(time.RFC3339Nano)
		}
		delete(secret, "ttl")
		dropEmptyFields(secret)
		for alias, number := range child(secret, "versionAliases") {
			child(secret, "versionAliases")[alias] = fmt.Sprint(number)
		}
		c.put("secretmanager/"+text(secret, "name"), secret)
		return secret, nil
	}
}

// dropEmptyFields leaves out the maps and lists that hold nothing, as Google's APIs do.
func dropEmptyFields(object Object) {
	for key, value := range object {
		if text := encode(value); text == "{}" || text == "[]" {
			delete(object, key)
		}
	}
}

func checksumOf(data []byte) string {
	return fmt.Sprint(crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)))
}

// checked is the bytes in a field, and whether their checksum came with them. A wrong one is an error.
func checked(object Object, field string) (data []byte, verified bool, err error) {
	data = decodeBytes(text(object, field))
	sum, verified := object[field+"Crc32c"]
	if verified && fmt.Sprint(sum) != checksumOf(data) {
		err = invalid("The checksum in field %sCrc32c did not match the data.", field)
	}
	return data, verified, err
}

func addVersion(c *call) (Object, error) {
	_, missing := c.get(c.path)
	data, verified, err := checked(child(c.body, "payload"), "data")
	if len(data) == 0 {
		err = invalid("Secret Payload cannot be empty.")
	}
	if err = cmp.Or(missing, err); err != nil {
		return nil, err
	}
	at := fmt.Sprint(c.path, "/versions/", len(c.paths(c.path+"/versions"))+1)
	version := Object{"createTime": updateTime, "state": "ENABLED", "clientSpecifiedPayloadChecksum": verified}
	c.put(at, version)
	c.put(at+"/payload", Object{"data": encodeBytes(data)})
	return version, nil
}

func listVersions(c *call) (Object, error) {
	if _, err := c.get(path.Dir(c.path)); err != nil {
		return nil, err
	}
	number := func(at string) int { n, _ := strconv.Atoi(path.Base(at)); return n }
	return c.filteredPage(slices.SortedFunc(slices.Values(c.paths(c.path)), func(a, b string) int { return number(b) - number(a) }), hasPart)
}

func accessVersion(c *call) (Object, error) {
	version, err := c.get(c.path)
	if err != nil {
		return nil, err
	}
	if version["state"] != "ENABLED" {
		return nil, failedPrecondition("Secret Version [%s] is in %s state.", version["name"], version["state"])
	}
	payload, err := c.get(c.path + "/payload")
	if err == nil && payload["dataCrc32c"] == nil { // a world may hold a wrong one
		payload["dataCrc32c"] = checksumOf(decodeBytes(text(payload, "data")))
	}
	return Object{"name": version["name"], "payload": payload}, err
}

func setVersionState(state string) handler {
	return func(c *call) (Object, error) {
		version, err := c.get(c.path)
		switch etag := text(c.body, "etag"); {
		case err != nil:
			return nil, err
		case etag != "" && etag != version["etag"]:
			return nil, aborted()
		case version["state"] == "DESTROYED":
			return nil, failedPrecondition("Secret Version [%s] is in DESTROYED state.", version["name"])
		}
		if version["state"] = state; state == "DESTROYED" {
			version["destroyTime"] = updateTime
			c.remove(c.path + "/payload")
		}
		c.put(c.path, version)
		return version, nil
	}
}
