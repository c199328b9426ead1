package opstest

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

func init() {
	mountAPI("iam", "iam/v1")
	aliases["iam"] = byAccountEmail
	const accounts = "iam.projects.serviceAccounts."
	handlers[accounts+"create"] = createAccount
	handlers[accounts+"patch"] = patchAccount
	handlers[accounts+"delete"] = deleteAccount
	handlers[accounts+"undelete"] = undeleteAccount
	handlers[accounts+"enable"], handlers[accounts+"disable"] = setDisabled(false), setDisabled(true)
	handlers[accounts+"keys.enable"], handlers[accounts+"keys.disable"] = setDisabled(false), setDisabled(true)
	handlers[accounts+"keys.create"], handlers[accounts+"keys.upload"] = createKey, createKey
	handlers[accounts+"keys.list"] = listKeys
	handlers["iamcredentials.signBlob"], handlers["iamcredentials.signJwt"] = sign, sign
}

// byAccountEmail finds an account by its address or its number, in its own project or in "-".
func byAccountEmail(s *Server, at string) string {
	parts := strings.Split(at, "/")
	if len(parts) < 5 || parts[3] != "serviceAccounts" {
		return at
	}
	for _, each := range s.matching(path.Join(parts[:4]...)) {
		if account, _ := s.get(each); account["email"] == parts[4] || account["uniqueId"] == parts[4] {
			return path.Join(each, path.Join(parts[5:]...))
		}
	}
	return at
}

var accountID = regexp.MustCompile(`^[a-z][-a-z0-9]{4,28}[a-z0-9]$`)

func createAccount(c *call) (Object, error) {
	id, project := text(c.body, "accountId"), strings.Split(c.path, "/")[2]
	if !accountID.MatchString(id) {
		return nil, invalid("The account ID %q does not have the required form.", id)
	}
	email := id + "@" + project + ".iam.gserviceaccount.com"
	number := fmt.Sprintf("10%019d", crc32.ChecksumIEEE([]byte(email)))
	account := Object{"email": email, "projectId": project, "uniqueId": number, "oauth2ClientId": number}
	maps.Copy(account, child(c.body, "serviceAccount"))
	return c.create(c.path+"/"+email, account)
}

func patchAccount(c *call) (Object, error) {
	c.query.Set("updateMask", text(c.body, "updateMask"))
	c.body = child(c.body, "serviceAccount")
	return patchStandard(c)
}

func deleteAccount(c *call) (Object, error) {
	if account, err := c.get(c.path); err == nil {
		c.put("iam/deleted/"+text(account, "uniqueId"), account)
	}
	return deleteStandard(c)
}

func undeleteAccount(c *call) (Object, error) {
	grave := "iam/deleted/" + path.Base(c.path)
	account, err := c.get(grave)
	if err != nil {
		return nil, err
	}
	c.remove(grave)
	c.put("iam/"+text(account, "name"), account)
	return Object{"restoredAccount": account}, nil
}

func setDisabled(disabled bool) handler {
	return func(c *call) (Object, error) {
		_, err := c.get(c.path)
		c.edit(c.path, func(object Object) {
			if delete(object, "disabled"); disabled {
				object["disabled"] = true
			}
		})
		return Object{}, err
	}
}

// createKey makes a key that is no real one, and is the same on every run.
func createKey(c *call) (Object, error) {
	if _, err := c.get(path.Dir(c.path)); err != nil {
		return nil, err
	}
	id := fmt.Sprintf("%040x", 0xabc000+len(c.paths(c.path)))
	key := Object{
		"validAfterTime": "2026-05-06T14:08:11Z", "validBeforeTime": "9999-12-31T23:59:59Z",
		"keyAlgorithm": "KEY_ALG_RSA_2048", "keyOrigin": "GOOGLE_PROVIDED", "keyType": "USER_MANAGED",
	}
	if uploaded := text(c.body, "publicKeyData"); uploaded != "" {
		if !strings.HasPrefix(string(decodeBytes(uploaded)), "-----BEGIN CERTIFICATE-----") {
			return nil, invalid("The public key is not a certificate in PEM form.")
		}
		key["keyOrigin"] = "USER_PROVIDED"
		c.put(c.path+"/"+id, key)
		return key, nil
	}
	c.put(c.path+"/"+id, key)
	key["privateKeyType"] = cmp.Or(text(c.body, "privateKeyType"), "TYPE_GOOGLE_CREDENTIALS_FILE")
	key["privateKeyData"] = encodeBytes(fmt.Appendf(nil, "%s %s %s\xff\n", key["privateKeyType"], id, Marker))
	return key, nil
}

func listKeys(c *call) (Object, error) {
	_, err := c.get(path.Dir(c.path))
	answer := Object{}
	setList(answer, "keys", c.raw(slices.DeleteFunc(c.paths(c.path), func(at string) bool {
		key, _ := c.get(at)
		return c.query.Has("keyTypes") && !slices.Contains(c.query["keyTypes"], text(key, "keyType"))
	})))
	return answer, err
}

func sign(c *call) (Object, error) {
	account, err := c.impersonated()
	if strings.HasSuffix(c.method.ID, "Jwt") {
		return Object{"keyId": "1", "signedJwt": "header." + base64.RawURLEncoding.EncodeToString([]byte(text(c.body, "payload"))) + ".signature"}, err
	}
	return Object{"keyId": "1", "signedBlob": encodeBytes(append([]byte(account+"\xff"), decodeBytes(text(c.body, "payload"))...))}, err
}

func encodeBytes(data []byte) string { return base64.StdEncoding.EncodeToString(data) }

// decodeBytes takes either alphabet, as Google's APIs do.
func decodeBytes(text string) []byte {
	data, _ := base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(text))
	return data
}
