package gsutil

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/storage/work"
	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/storage"
)

var revokeFlag = cli.Value("revoke", "MEMBER[:ROLE,...]", "Roles to take away, or all of a member's; may be repeated", work.One).Alias("d").Merging(cli.Joined)

var policy = &cli.Command{Name: "iam", Summary: "Show or change buckets' IAM policies", Commands: []*cli.Command{
	{
		Name: "ch", Summary: "Grant and take away roles", Flags: cli.Flags{revokeFlag},
		Examples: []string{"gcops gsutil iam ch serviceAccount:app@demo.iam.gserviceaccount.com:objectViewer gs://site"},
		Action:   cli.Action{Args: cli.Args{Usage: "[MEMBER:ROLE,...]... URL...", Min: 1, Max: -1}, Run: changePolicy},
	},
	{
		Name: "get", Summary: "Show a bucket's policy", Examples: []string{"gcops gsutil iam get gs://site"},
		Action: cli.Action{Args: cli.One("URL"), ReadOnly: true, Run: func(c *cli.Call) error {
			return printEach(c, c.Args, func(name string) (string, error) {
				policy, err := c.Storage.Policy(name).Get(c)
				if err != nil {
					return "", err
				}
				return work.Indented(policy.Without("kind").Without("resourceId").Without("version")), nil
			})
		}},
	},
	{
		Name: "set", Summary: "Replace buckets' policies with that in a file",
		Examples: []string{"gcops gsutil iam get gs://site >policy.json && gcops gsutil iam set policy.json gs://site"},
		Action: cli.Action{Args: cli.Args{Usage: "FILE URL...", Min: 2, Max: -1}, Run: func(c *cli.Call) error {
			policy, err := c.ReadDocument(c.Args[0])
			if err != nil {
				return err
			}
			if !policy.Get("bindings").IsArray() && policy.Text("etag") == "" {
				return fmt.Errorf("%s has neither bindings nor an etag, so it is no policy", c.Args[0])
			}
			return printEach(c, c.Args[1:], func(name string) (string, error) {
				_, err := c.Storage.Policy(name).Set(c, policy.With("version", "3"), "")
				return storage.URL{Bucket: name}.String(), err
			})
		}},
	},
}}

func changePolicy(c *cli.Call) error {
	var words []string
	for _, revoked := range revokeFlag.Get(c) {
		words = append(words, "-d", revoked)
	}
	words = append(words, c.Args...)
	var edits []iam.Edit
	for len(words) > 0 && !strings.Contains(words[0], "://") {
		revoke := words[0] == "-d" && len(words) > 1
		if revoke {
			words = words[1:]
		}
		more, err := parseBinding(words[0], revoke)
		if edits, words = append(edits, more...), words[1:]; err != nil {
			return err
		}
	}
	if len(edits) == 0 || len(words) == 0 {
		return errors.New("name at least one MEMBER:ROLE, and then at least one bucket")
	}
	return work.EachBucket(c, words, reported(c, "Updated the IAM policy of"), func(name string) error {
		_, err := c.Storage.Policy(name).Change(c, func(policy resource.Resource, again bool) (_ resource.Resource, err error) {
			if !again && policy.Get("bindings.#(condition)").Exists() {
				return "", errors.New("the policy has conditions; change it with `gcloud storage buckets add-iam-policy-binding`")
			}
			for _, edit := range edits {
				if policy, err = edit(policy, true); err != nil { // to gsutil, a role that is gone already is no mistake
					return "", err
				}
			}
			return policy, nil
		})
		return err
	})
}

// parseBinding reads TYPE:ID:ROLES and allUsers:ROLES. A role without a slash is one of Storage's.
func parseBinding(text string, revoke bool) (edits []iam.Edit, err error) {
	parts, size := strings.Split(text, ":"), 2
	switch parts[0] {
	case "allUsers", "allAuthenticatedUsers":
		size = 1
	case "deleted":
		size = 3
	}
	if len(parts) < size || len(parts) > size+1 || len(parts) == size && !revoke || slices.Contains(parts, "") {
		return nil, fmt.Errorf("%q is not a member and roles, such as user:EMAIL:objectViewer", text)
	}
	member := strings.Join(parts[:size], ":")
	if len(parts) == size {
		return []iam.Edit{revokeEverything(member)}, nil
	}
	for _, role := range slices.Sorted(strings.SplitSeq(parts[size], ",")) {
		if !strings.Contains(role, "/") {
			role = "roles/storage." + role
		}
		if grant := (iam.Grant{Member: member, Role: role}); revoke {
			edits = append(edits, iam.Remove(grant))
		} else {
			edits = append(edits, iam.Add(grant))
		}
	}
	return edits, nil
}

func revokeEverything(member string) iam.Edit {
	return func(policy resource.Resource, again bool) (_ resource.Resource, err error) {
		for _, role := range policy.Texts("bindings.#.role") {
			if policy, err = iam.Remove(iam.Grant{Member: member, Role: role})(policy, again); err != nil {
				return "", err
			}
		}
		return policy, nil
	}
}
