// Package firewallrules declares the commands that make and change a network's firewall rules.
package firewallrules

import (
	"cmp"
	"errors"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/kinds"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// Commands join those of `gcops compute firewall-rules`.
var Commands = []*cli.Command{create, update}

// Columns are those of a table of rules.
const Columns = `name, network.basename(), direction, priority, allowed[].map().firewall_rule().list():label=ALLOW,
	denied[].map().firewall_rule().list():label=DENY, disabled`

var (
	allowFlag     = cli.Value("allow", "PROTOCOL[:PORTS],...", "The traffic to allow, such as tcp:22,icmp", fields.Ports("IPProtocol"))
	rulesFlag     = cli.Value("rules", "PROTOCOL[:PORTS],...", "The traffic that the rule's action applies to", fields.Ports("IPProtocol"))
	actionFlag    = cli.Choice("action", "What becomes of the traffic of --rules", "ALLOW", "DENY")
	directionFlag = cli.Choice("direction", "Which way the traffic goes (default INGRESS)", "INGRESS", "EGRESS", "IN", "OUT")
	networkFlag   = fields.Network.Flag("network", "The network (default default)")
	loggingFlag   = cli.Bool("enable-logging", "Log the connections that match")
	detailFlag    = cli.Choice("logging-metadata", "Whether logs describe both ends", "include-all", "exclude-all")

	ruleFields = fields.Fields{
		fields.Of("description", cli.String("description", "TEXT", "What it is for"), fields.TextOrNull),
		fields.Number("priority", "priority", "The lowest number that matches wins (default 1000)"),
		fields.List("sourceRanges", "source-ranges", "RANGE", "The addresses that traffic comes from"),
		fields.List("sourceTags", "source-tags", "TAG", "The tags of the instances that it comes from"),
		fields.List("sourceServiceAccounts", "source-service-accounts", "EMAIL", "The accounts of the instances that it comes from"),
		fields.List("destinationRanges", "destination-ranges", "RANGE", "The addresses that it goes to"),
		fields.List("targetTags", "target-tags", "TAG", "The tags of the instances that the rule covers"),
		fields.List("targetServiceAccounts", "target-service-accounts", "EMAIL", "The accounts of the instances that the rule covers"),
		fields.Switch("disabled", "disabled", "Keep the rule, and do not apply it"),
		fields.Of("logConfig.enable", loggingFlag, resource.Scalar),
		fields.Of("logConfig.metadata", detailFlag, func(word string) resource.Resource { return resource.String(fields.Constant(word) + "_METADATA") }),
	}

	errNoLogging = errors.New("--logging-metadata needs logging; add --enable-logging")
	errTwoLists  = errors.New("give --allow or --rules, not both")
)

var create = &cli.Command{
	Name:     "create",
	Summary:  "Make a firewall rule",
	Details:  "An incoming rule that names no source takes traffic from every address.",
	Examples: []string{"gcops compute firewall-rules create allow-iap --network=shop --allow=tcp:22 --source-ranges=35.235.240.0/20"},
	Flags:    cli.Flags{cli.ExactlyOne(actionFlag, allowFlag), rulesFlag, directionFlag, networkFlag, ruleFields.Flags()},
	Check:    checkCreate,
	Format:   "table(" + Columns + ")",
	Action: kinds.Firewall.Create(func(c *cli.Call, ref resource.Ref) (compute.Change, error) {
		network, err := fields.Network.Link(c, ref, cmp.Or(networkFlag.Get(c), "default"))
		if err != nil {
			return compute.Change{}, err
		}
		body := resource.Empty.With("network", network).With(listFor(actionFlag.Get(c) == "DENY"), traffic(c)).WithText("direction", "INGRESS")
		if direction := directionFlag.Get(c); direction == "EGRESS" || direction == "OUT" {
			body = body.WithText("direction", "EGRESS")
		}
		body, err = ruleFields.Fill(c, ref, body)
		return compute.Insertion(ref, body), err
	}),
}

func checkCreate(c *cli.Call) error {
	switch {
	case allowFlag.Given(c) && rulesFlag.Given(c):
		return errTwoLists
	case traffic(c) == "" || traffic(c) == resource.List():
		return errors.New("name the traffic, with --allow or with --action and --rules")
	case detailFlag.Given(c) && !loggingFlag.Get(c):
		return errNoLogging
	default:
		return nil
	}
}

func traffic(c *cli.Call) resource.Resource { return cmp.Or(allowFlag.Get(c), rulesFlag.Get(c)) }

func listFor(denies bool) string {
	if denies {
		return "denied"
	}
	return "allowed"
}

var update = &cli.Command{
	Name:     "update",
	Summary:  "Change a firewall rule",
	Details:  "A list replaces the present one, and an empty value clears it. Only the fields that flags name are written.",
	Examples: []string{"gcops compute firewall-rules update allow-web --allow=tcp:80,tcp:443"},
	Flags:    cli.Flags{allowFlag, rulesFlag, ruleFields.Flags()},
	Check: func(c *cli.Call) error {
		if allowFlag.Given(c) && rulesFlag.Given(c) {
			return errTwoLists
		}
		return fields.NeedSome(allowFlag, rulesFlag, ruleFields.Flags())(c)
	},
	Format: "none",
	Action: kinds.Firewall.Patch(func(c *cli.Call, ref resource.Ref) (compute.Patch, error) {
		body, err := ruleFields.Fill(c, ref, resource.Empty)
		return func(rule resource.Resource) (resource.Resource, error) {
			logs, given := loggingFlag.Lookup(c)
			if detailFlag.Given(c) && !logs && (given || !rule.Get("logConfig.enable").Bool()) {
				return "", errNoLogging
			}
			if traffic(c) == "" {
				return body, nil
			}
			return body.With(listFor(rulesFlag.Given(c) && rule.Get("denied.0").Exists()), traffic(c)), nil
		}, err
	}),
}
