package shape

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service/schema"
)

// Policy supplies the four commands on a resource's IAM policy.
type Policy struct {
	Noun   string // with its article, as in "a secret"
	Args   cli.Args
	Flags  cli.Flags
	Holder func(*cli.Call) (iam.Holder, error)
	Masked bool // set-iam-policy writes only the fields that its file has
}

// Policy is that of the named resource.
func (k Kind) Policy(noun string, dialect iam.Dialect) Policy {
	return Policy{Noun: noun, Args: cli.One("NAME"), Flags: k.Flags(), Holder: func(c *cli.Call) (iam.Holder, error) {
		name, err := k.Resolve(c, c.Args[0])
		return iam.Of(k.Client(c, name), name, dialect), err
	}}
}

// WithMask is the policy of a resource whose API takes a mask of the fields to write.
func (p Policy) WithMask() Policy {
	p.Masked = true
	return p
}

var (
	memberFlag        = cli.Name("member", "MEMBER", "Who, such as user:EMAIL or serviceAccount:EMAIL").Required()
	roleFlag          = cli.Name("role", "ROLE", "Role, such as roles/viewer").Required()
	conditionFlag     = cli.Value("condition", "title=T,expression=E[,description=D]", "The binding's condition, or None", parseCondition)
	conditionFileFlag = cli.Name("condition-from-file", "FILE", "JSON or YAML file with the condition")
	allFlag           = cli.Bool("all", "Remove the role under every condition")

	policyType = schema.Type{Document: "iam.v1", Name: "Policy"}
)

// Commands are all four. example names one resource, from the group's words on: "secrets %s api-key".
func (p Policy) Commands(example string) []*cli.Command {
	const binding = " --member=serviceAccount:app@demo.iam.gserviceaccount.com --role=roles/viewer"
	commands := []*cli.Command{p.Add(), p.Get(), p.Remove(), p.Set()}
	use := func(command *cli.Command) string { return "gcops " + fmt.Sprintf(example, command.Name) }
	add, get, remove, set := use(commands[0])+binding+" --condition=None", use(commands[1]), use(commands[2])+binding+" --all", use(commands[3])
	for i, line := range []string{add, get, add + " && " + remove, get + " >policy.yaml && " + set + " policy.yaml"} {
		commands[i].Examples = []string{line}
	}
	return commands
}

// Get is get-iam-policy.
func (p Policy) Get() *cli.Command {
	command := p.command("get-iam-policy", "Show the IAM policy of ", func(c *cli.Call, holder iam.Holder) (resource.Resource, error) {
		return holder.Get(c)
	})
	command.Flags, command.Action.ReadOnly = cli.PageFlags, true
	return command
}

// Add is add-iam-policy-binding.
func (p Policy) Add() *cli.Command {
	command := p.binding("add-iam-policy-binding", "Grant a role on ", func(_ *cli.Call, grant iam.Grant) iam.Edit { return iam.Add(grant) })
	command.Flags = append(command.Flags, cli.AtMostOne(conditionFlag, conditionFileFlag))
	return command
}

// Remove is remove-iam-policy-binding.
func (p Policy) Remove() *cli.Command {
	command := p.binding("remove-iam-policy-binding", "Take away a role on ", func(c *cli.Call, grant iam.Grant) iam.Edit {
		if allFlag.Get(c) {
			return iam.RemoveAll(grant)
		}
		return iam.Remove(grant)
	})
	command.Flags = append(command.Flags, cli.AtMostOne(conditionFlag, conditionFileFlag, allFlag))
	return command
}

// Set is set-iam-policy.
func (p Policy) Set() *cli.Command {
	command := p.command("set-iam-policy", "Replace the IAM policy of ", func(c *cli.Call, holder iam.Holder) (resource.Resource, error) {
		policy, err := c.ReadDocument(c.Args[len(c.Args)-1])
		if err != nil {
			return "", err
		}
		fields := slices.Sorted(maps.Keys(policy.Get("@this").Map()))
		if stray := slices.DeleteFunc(slices.Clone(fields), isPolicyField); len(stray) > 0 {
			return "", fmt.Errorf("a policy has no field %q, so this file is no policy", stray[0])
		}
		if policy.Text("etag") == "" {
			if err := c.Confirm("The file has no etag, so it will overwrite whatever has changed since it was made.", cli.GoAhead); err != nil {
				return "", err
			}
		}
		mask := ""
		if p.Masked {
			mask = strings.Join(distinct(append(fields, "bindings", "etag")), ",")
		}
		return holder.Set(c, policy.With("version", "3"), mask)
	})
	args := &command.Action.Args
	args.Usage, args.Min, args.Max = strings.TrimSpace(args.Usage+" POLICY_FILE"), args.Min+1, args.Max+1
	return command
}

func isPolicyField(name string) bool {
	return slices.Contains([]string{"auditConfigs", "bindings", "etag", "version", "kind", "resourceId"}, name)
}

func (p Policy) binding(name, summary string, edit func(*cli.Call, iam.Grant) iam.Edit) *cli.Command {
	command := p.command(name, summary, func(c *cli.Call, holder iam.Holder) (resource.Resource, error) {
		condition, err := conditionOf(c)
		if err = cmp.Or(err, checkConditional(c, condition)); err != nil {
			return "", err
		}
		return holder.Change(c, edit(c, iam.Grant{Member: memberFlag.Get(c), Role: roleFlag.Get(c), Condition: condition}))
	})
	command.Flags = cli.Flags{memberFlag, roleFlag}
	command.Check = func(c *cli.Call) error { return checkConditional(c, conditionFlag.Get(c)) }
	command.Advice = func(err error) string {
		if errors.Is(err, iam.ErrConditionUnsaid) {
			return "Give --condition, or --condition=None."
		}
		return ""
	}
	return command
}

func (p Policy) command(name, summary string, run func(*cli.Call, iam.Holder) (resource.Resource, error)) *cli.Command {
	return &cli.Command{Name: name, Summary: summary + p.Noun, Action: cli.Action{
		Args: p.Args, Flags: p.Flags, Type: policyType,
		Run: func(c *cli.Call) error {
			holder, err := p.Holder(c)
			if err != nil {
				return err
			}
			policy, err := run(c, holder)
			if err != nil {
				return err
			}
			return c.PrintOne(policy)
		},
	}}
}
