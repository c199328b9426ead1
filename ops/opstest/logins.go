package opstest

import (
	"crypto/sha256"
	"fmt"
	"path"
	"strings"
)

func init() {
	mountAPI("oslogin", "oslogin/v1")
	handlers["oslogin.users.getLoginProfile"] = func(c *call) (Object, error) { return c.loginProfile(path.Dir(c.path)) }
	handlers["oslogin.users.importSshPublicKey"] = importLoginKey
	handlers["oslogin.users.sshPublicKeys.patch"] = patchLoginKey
	handlers["instances.getGuestAttributes"] = guestAttributes
}

// loginProfile is empty until its user imports a key. Nobody else may read it.
func (c *call) loginProfile(user string) (Object, error) {
	if path.Base(user) != c.principal {
		return nil, invalid("End user credentials must match the user specified in the request.")
	}
	profile, _ := c.get(user + "/loginProfile")
	return mergePatch(profile, Object{"name": c.principal}), nil
}

func importLoginKey(c *call) (Object, error) {
	profile, err := c.loginProfile(c.path)
	if err != nil {
		return nil, err
	}
	name, _, _ := strings.Cut(c.principal, "@")
	id := fmt.Sprintf("%x", sha256.Sum256([]byte(text(c.body, "key"))))
	c.body["fingerprint"] = id
	fillIn(profile, Object{"posixAccounts": []any{Object{"username": "sa_" + name, "primary": true}}})
	c.put(c.path+"/loginProfile", mergePatch(profile, Object{"sshPublicKeys": Object{id: c.body}}))
	return Object{"loginProfile": profile}, nil
}

func patchLoginKey(c *call) (Object, error) {
	user := path.Dir(path.Dir(c.path))
	profile, err := c.loginProfile(user)
	key := child(child(profile, "sshPublicKeys"), path.Base(c.path))
	if err != nil || key == nil {
		return nil, notFound(c.path)
	}
	copyField(key, c.body, []string{camelCase(c.query.Get("updateMask"))})
	c.put(user+"/loginProfile", profile)
	return key, nil
}

// guestAttributes answers with what a world or a test has put at INSTANCE/hidden/NAMESPACE.
func guestAttributes(c *call) (Object, error) {
	query := c.query.Get("queryPath")
	value, err := c.get(c.path + "/hidden/" + strings.TrimSuffix(query, "/"))
	if err != nil {
		return nil, notFound(query + "' of type 'Guest Attribute")
	}
	return Object{"kind": "compute#guestAttributes", "queryPath": query, "queryValue": value}, nil
}
