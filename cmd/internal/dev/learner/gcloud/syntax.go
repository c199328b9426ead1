package gcloud

import "strings"

// Argument is what gcloud's parser knows of a flag, a positional argument or a group of them.
type Argument struct {
	Required bool `json:"required,omitempty"`

	Members   []Argument `json:"members,omitempty"`
	Exclusive bool       `json:"exclusive,omitempty"`

	Name    string   `json:"name,omitempty"` // a flag's starts with --, and a group has none
	Aliases []string `json:"aliases,omitempty"`
	Hidden  bool     `json:"hidden,omitempty"`
	Count   string   `json:"count,omitempty"`  // argparse's nargs
	Kind    string   `json:"kind,omitempty"`   // list, map, record, or the name of the function that parses the value
	Item    string   `json:"item,omitempty"`   // the kind of a list's or map's values
	Action  string   `json:"action,omitempty"` // the name of argparse's action
	Choices []string `json:"choices,omitempty"`
	Default string   `json:"default,omitempty"`
}

// IsGroup tells a group from an argument.
func (a Argument) IsGroup() bool { return a.Name == "" }

// IsFlag tells a flag from a positional argument or a group.
func (a Argument) IsFlag() bool { return strings.HasPrefix(a.Name, "-") }

// IsSwitch tells whether a flag takes no value.
func (a Argument) IsSwitch() bool { return a.Count == "0" }

// Leaves lists the arguments of a group and of the groups in it.
func (a Argument) Leaves() (leaves []Argument) {
	if !a.IsGroup() {
		return []Argument{a}
	}
	for _, member := range a.Members {
		leaves = append(leaves, member.Leaves()...)
	}
	return leaves
}
