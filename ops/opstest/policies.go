package opstest

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
)

// Any resource's policy is stored below it, as PATH/policy.
func init() {
	handlers["*.getIamPolicy"], handlers["*.setIamPolicy"] = getPolicy, setPolicy
}

// policyOf is the stored policy with its etag, which has both characters that URL-safe base64 replaces.
func (c *call) policyOf(at string) (Object, error) {
	if _, err := c.get(at); err != nil {
		return nil, err
	}
	policy, err := c.get(at + "/policy")
	if err != nil {
		policy = Object{}
	}
	sum := sha256.Sum256([]byte(encode(policy)))
	if len(children(policy, "bindings")) > 0 {
		policy["version"] = 1
	}
	if hasConditions(policy) {
		policy["version"] = 3
	}
	policy["etag"] = "Bw+/" + base64.StdEncoding.EncodeToString(sum[:5])
	return policy, nil
}

func hasConditions(policy Object) bool {
	return slices.ContainsFunc(children(policy, "bindings"), func(binding Object) bool { return binding["condition"] != nil })
}

func getPolicy(c *call) (Object, error) {
	policy, err := c.policyOf(c.path)
	asked := c.query.Get("options.requestedPolicyVersion") + c.query.Get("optionsRequestedPolicyVersion")
	if asked == "3" || fmt.Sprint(child(c.body, "options")["requestedPolicyVersion"]) == "3" || !hasConditions(policy) {
		return policy, err
	}
	// For a client that does not know conditions, Google documents that the role is renamed.
	for _, binding := range children(policy, "bindings") {
		if condition := binding["condition"]; condition != nil {
			binding["role"] = fmt.Sprintf("%s_withcond_%08x", binding["role"], crc32.ChecksumIEEE([]byte(encode(condition))))
			delete(binding, "condition")
		}
	}
	policy["version"] = 1
	return policy, nil
}

func setPolicy(c *call) (Object, error) {
	present, err := c.policyOf(c.path)
	if err != nil {
		return nil, err
	}
	wanted := child(c.body, "policy")
	if c.method.api.resolve(c.method.Request).field("policy") == nil {
		wanted = c.body
	}
	if etag := strings.NewReplacer("-", "+", "_", "/").Replace(text(wanted, "etag")); etag != "" && etag != present["etag"] {
		return nil, aborted()
	}
	if hasConditions(wanted) && fmt.Sprint(wanted["version"]) != "3" {
		return nil, invalid("A policy with conditions must have version 3.")
	}
	for _, binding := range children(wanted, "bindings") {
		members, _ := binding["members"].([]any)
		for _, member := range members {
			if name := fmt.Sprint(member); !strings.Contains(name, ":") && !strings.HasPrefix(name, "all") {
				return nil, invalid("The member %s is of an unknown type.", name)
			}
		}
	}
	stored := Object{}
	setList(stored, "bindings", children(wanted, "bindings"))
	if setList(stored, "auditConfigs", children(present, "auditConfigs")); strings.Contains(camelCase(text(c.body, "updateMask")), "auditConfigs") {
		setList(stored, "auditConfigs", children(wanted, "auditConfigs"))
	}
	c.put(c.path+"/policy", stored)
	return c.policyOf(c.path)
}
