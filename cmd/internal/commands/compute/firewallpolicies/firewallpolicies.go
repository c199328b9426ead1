// Package firewallpolicies declares `gcops compute network-firewall-policies`.
package firewallpolicies

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// Group is `gcops compute network-firewall-policies`.
var Group = &cli.Command{Name: "network-firewall-policies", Summary: "Work with network firewall policies", Commands: []*cli.Command{
	{Name: "rules", Summary: "Work with a policy's rules", Commands: []*cli.Command{create, update}},
}}

const inspect = "apply_security_profile_group"

var (
	policy = fields.Other{
		Collection: "firewallPolicies", Scope: resource.Regional,
		Region: cli.Name("firewall-policy-region", "REGION", "Region of the policy"), Global: cli.Bool("global-firewall-policy", "The policy is global"),
	}
	policyFlag      = policy.Flag("firewall-policy", "The policy").Required()
	actionFlag      = cli.Choice("action", "What becomes of the traffic", "allow", "deny", "goto_next", inspect)
	profileFlag     = cli.String("security-profile-group", "URL", "The group that inspects the traffic")
	newPriorityFlag = cli.Int("new-priority", 0, "Move the rule to this priority")

	ruleFields = fields.Fields{
		fields.Description, fields.Of("action", actionFlag, resource.String), fields.Of("securityProfileGroup", profileFlag, fields.TextOrNull),
		fields.Word("direction", "direction", "Which way the traffic goes", "INGRESS", "EGRESS"),
		fields.Switch("disabled", "disabled", "Keep the rule, and do not apply it"),
		fields.Switch("enableLogging", "enable-logging", "Log the connections that match"),
		fields.Switch("tlsInspect", "tls-inspect", "Decrypt the traffic for inspection"),
		fields.Of("match.layer4Configs", cli.Value("layer4-configs", "PROTOCOL[:PORTS],...", "The traffic, such as tcp:22,icmp", fields.Ports("ipProtocol")), fields.AsIs),
		fields.List("match.srcIpRanges", "src-ip-ranges", "RANGE", "The addresses that it comes from"),
		fields.List("match.srcAddressGroups", "src-address-groups", "URL", "The address groups that it comes from"),
		fields.List("match.srcFqdns", "src-fqdns", "NAME", "The domain names that it comes from"),
		fields.List("match.srcNetworks", "src-networks", "URL", "The networks that it comes from"),
		fields.List("match.srcRegionCodes", "src-region-codes", "CODE", "The countries that it comes from"),
		fields.List("match.srcThreatIntelligences", "src-threat-intelligence", "LIST", "The threat lists that it comes from"),
		secureTags("match.srcSecureTags", "src-secure-tags", "The tags of the instances that it comes from"),
		fields.List("match.destIpRanges", "dest-ip-ranges", "RANGE", "The addresses that it goes to"),
		fields.List("match.destAddressGroups", "dest-address-groups", "URL", "The address groups that it goes to"),
		fields.List("match.destFqdns", "dest-fqdns", "NAME", "The domain names that it goes to"),
		fields.List("match.destRegionCodes", "dest-region-codes", "CODE", "The countries that it goes to"),
		fields.List("match.destThreatIntelligences", "dest-threat-intelligence", "LIST", "The threat lists that it goes to"),
		secureTags("targetSecureTags", "target-secure-tags", "The tags of the instances that the rule covers"),
		fields.List("targetServiceAccounts", "target-service-accounts", "EMAIL", "The accounts of the instances that the rule covers"),
	}
)

func secureTags(path, name, usage string) fields.Field {
	return fields.Of(path, cli.Value(name, "tagValues/ID,...", usage, cli.ListOf(func(tag string) (string, error) {
		if !strings.HasPrefix(tag, "tagValues/") {
			return "", cli.Unsupportedf("gcops takes a tag as tagValues/ID, and does not look up %q", tag)
		}
		return tag, nil
	})), fields.Objects("name"))
}

var create = &cli.Command{
	Name:    "create",
	Summary: "Add a rule to a policy",
	Examples: []string{
		"gcops compute network-firewall-policies rules create 500 --firewall-policy=edge --global-firewall-policy --action=deny --src-ip-ranges=0.0.0.0/0 --layer4-configs=all",
	},
	Check: func(c *cli.Call) error {
		if !actionFlag.Given(c) {
			return cli.Usagef("--action is required")
		}
		return nil
	},
	Format: "none",
	Action: changingRule(func(_ *cli.Call, policy resource.Ref, priority int) (compute.Change, resource.Resource) {
		usual := resource.Empty.WithText("direction", "INGRESS").With("disabled", "false").With("enableLogging", "false")
		return compute.Change{Target: policy, Verb: "addRule"}, usual.With("priority", resource.Scalar(priority))
	}),
}

var update = &cli.Command{
	Name:     "update",
	Summary:  "Change a rule of a policy",
	Details:  "A list replaces the present one, and an empty value clears it.",
	Examples: []string{"gcops compute network-firewall-policies rules update 100 --firewall-policy=edge --global-firewall-policy --enable-logging"},
	Flags:    cli.Flags{newPriorityFlag},
	Check:    fields.NeedSome(ruleFields.Flags(), newPriorityFlag),
	Format:   "none",
	Action: changingRule(func(c *cli.Call, policy resource.Ref, priority int) (compute.Change, resource.Resource) {
		change := compute.Change{Target: policy, Verb: "patchRule", Query: url.Values{"priority": {strconv.Itoa(priority)}}}
		if moved, given := newPriorityFlag.Lookup(c); given {
			priority = moved
		}
		body := resource.Empty.With("priority", resource.Scalar(priority))
		if action, given := actionFlag.Lookup(c); given && action != inspect {
			body = body.With("securityProfileGroup", "null")
		}
		return change, body
	}),
}

// changingRule is the shape of a command whose flags fill in the body that start gives.
func changingRule(start func(c *cli.Call, policy resource.Ref, priority int) (compute.Change, resource.Resource)) cli.Action {
	return cli.Action{
		Args: cli.One("PRIORITY"), Flags: cli.Flags{policyFlag, policy.Places(), ruleFields.Flags()},
		Check: func(c *cli.Call) error {
			_, err := cli.IntFrom(0)(c.Args[0])
			return err
		},
		Run: func(c *cli.Call) error {
			ref, err := policy.InProject(c, policyFlag.Get(c))
			if err != nil {
				return err
			}
			return shape.MakeAll(c, "Updated", []resource.Ref{ref}, func(c *cli.Call, ref resource.Ref) (_ compute.Change, err error) {
				priority, _ := cli.IntFrom(0)(c.Args[0])
				change, body := start(c, ref, priority)
				change.Body, err = ruleFields.Fill(c, ref, body)
				return change, err
			})
		},
	}
}
