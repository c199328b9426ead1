package shape

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/iam"
)

func parseCondition(text string) (*iam.Condition, error) {
	if text == "None" {
		return &iam.Condition{}, nil
	}
	pairs, err := cli.ListOf(cli.ParsePair)(text)
	if err != nil {
		return nil, err
	}
	return conditionFrom(pairs)
}

// conditionOf is nil where the user has said nothing of a condition.
func conditionOf(c *cli.Call) (*iam.Condition, error) {
	path, given := conditionFileFlag.Lookup(c)
	if !given {
		return conditionFlag.Get(c), nil
	}
	document, err := c.ReadDocument(path)
	if err != nil {
		return nil, cli.Usagef("--condition-from-file: %w", err)
	}
	var pairs []cli.Pair
	for key, value := range document.Get("@this").ForEach {
		pairs = append(pairs, cli.Pair{Key: key.Str, Value: value.String()})
	}
	condition, err := conditionFrom(pairs)
	return condition, cli.Rejected(err)
}

func checkConditional(c *cli.Call, condition *iam.Condition) error {
	role := roleFlag.Get(c)
	if condition != nil && *condition != (iam.Condition{}) && slices.Contains([]string{"roles/owner", "roles/editor", "roles/viewer"}, role) {
		return cli.Rejected(fmt.Errorf("%s is a basic role, which takes no condition; name a narrower role", role))
	}
	return nil
}

func conditionFrom(pairs []cli.Pair) (*iam.Condition, error) {
	condition := new(iam.Condition)
	fields := map[string]*string{"title": &condition.Title, "description": &condition.Description, "expression": &condition.Expression}
	for _, pair := range pairs {
		field, known := fields[pair.Key]
		if !known {
			return nil, fmt.Errorf("a condition has a title, an expression and a description, but no %q", pair.Key)
		}
		*field = pair.Value
	}
	if condition.Title == "" || condition.Expression == "" {
		return nil, cli.Rejected(errors.New("a condition needs both a title and an expression"))
	}
	return condition, nil
}
