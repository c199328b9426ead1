package infer

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/dev/learner/gcloud"
)

func namesIn(group gcloud.Argument) (names []string) {
	for _, leaf := range group.Leaves() {
		names = append(names, nameOf(leaf))
	}
	return names
}

// excluded lists the inputs that the parser does not take together with this one.
func excluded(group gcloud.Argument, name string) (others []string) {
	if !slices.Contains(namesIn(group), name) {
		return nil
	}
	for _, member := range group.Members {
		if slices.Contains(namesIn(member), name) {
			others = append(others, excluded(member, name)...)
		} else if group.Exclusive {
			others = append(others, namesIn(member)...)
		}
	}
	return others
}

// complete adds to a set of inputs what the parser requires beside them.
func (s *study) complete(set given) given {
	set = maps.Clone(set)
	s.satisfy(s.syntax, set, true)
	return set
}

func (s *study) satisfy(argument gcloud.Argument, set given, needed bool) {
	touched := func(a gcloud.Argument) bool { return slices.ContainsFunc(namesIn(a), set.has) }
	switch name := nameOf(argument); {
	case !needed && !touched(argument):
	case !argument.IsGroup():
		if !set.has(name) && s.input(name) != nil {
			set[name] = s.usualValue(name)
		}
	default:
		for _, member := range argument.Members {
			s.satisfy(member, set, member.Required && !argument.Exclusive)
		}
		if !argument.Required || touched(argument) || slices.Contains(namesIn(argument), "project") {
			return
		}
		for _, member := range argument.Members {
			if s.satisfy(member, set, true); touched(member) {
				return
			}
			if names := namesIn(member); member.IsGroup() && len(names) > 0 && s.input(names[0]) != nil {
				set[names[0]] = s.usualValue(names[0])
				s.satisfy(member, set, true)
				return
			}
		}
	}
}

// with adds an input, in place of those that it excludes and with those that it requires.
func (s *study) with(set given, name string) given {
	set = set.without(excluded(s.syntax, name)...)
	set[name] = s.usualValue(name)
	return s.complete(set)
}

// requiredSets lists the sets of inputs from each of which the parser always wants one.
func requiredSets(group gcloud.Argument) (sets [][]string) {
	for _, member := range group.Members {
		switch inner := requiredSets(member); {
		case !member.Required:
		case member.Exclusive || len(inner) == 0:
			sets = append(sets, namesIn(member))
		default:
			sets = append(sets, inner...)
		}
	}
	return sets
}

// learnRules keeps those of the parser's rules that bear on the admitted inputs.
func (s *study) learnRules() error {
	if err := s.orderArguments(); err != nil {
		return err
	}
	absent := func(name string) bool { return s.row.Input(name) == nil }
	for i, input := range s.row.Inputs {
		if slices.ContainsFunc(input.Needs, absent) {
			return fmt.Errorf("%s needs a flag that is left out", input.Name)
		}
		s.row.Inputs[i].Excludes = slices.DeleteFunc(excluded(s.syntax, input.Name), func(other string) bool {
			earlier := slices.IndexFunc(s.row.Inputs[:i], func(each row.Input) bool { return each.Name == other })
			return earlier < 0 || input.Scope && s.row.Inputs[earlier].Scope
		})
		for _, earlier := range s.row.Inputs[:i] {
			if overrides(input, earlier) && !slices.Contains(s.row.Inputs[i].Excludes, earlier.Name) {
				s.row.Inputs[i].Excludes = append(s.row.Inputs[i].Excludes, earlier.Name)
			}
		}
	}
	for _, set := range requiredSets(s.syntax) {
		set = slices.DeleteFunc(set, absent)
		if len(set) > 0 && !slices.ContainsFunc(set, func(name string) bool { return s.row.Input(name).Scope || s.row.Input(name).Required }) {
			s.row.OneOf = append(s.row.OneOf, set)
		}
	}
	settings := s.fixed.settings()
	emptyMask := mentions(s.fixed, "mask") && settings[0].At[0] != '+' && s.anchor.request.method == "PATCH"
	if (s.alternatives || emptyMask && !slices.ContainsFunc(s.row.Inputs, func(input row.Input) bool { return input.Required && len(input.Cases) > 0 })) && len(s.row.OneOf) == 0 {
		var optional []string
		for _, input := range s.row.Inputs {
			if !input.Scope && !input.Required {
				optional = append(optional, input.Name)
			}
		}
		s.row.OneOf = [][]string{optional}
	}
	return nil
}

// orderArguments puts the positional arguments first, as the parser has them. None may follow one that is left out.
func (s *study) orderArguments() error {
	var arguments []row.Input
	for i, leaf := range slices.DeleteFunc(s.syntax.Leaves(), gcloud.Argument.IsFlag) {
		if input := s.row.Input(nameOf(leaf)); input != nil && len(arguments) < i {
			return fmt.Errorf("the argument before %s is left out", input.Name)
		} else if input != nil {
			arguments = append(arguments, *input)
		}
	}
	s.row.Inputs = append(arguments, slices.DeleteFunc(s.row.Inputs, row.Input.IsArgument)...)
	return nil
}

// overrides tells whether two optional inputs give one field different values, and were never seen together.
// Which of them gcloud prefers is then not known.
func overrides(later, earlier row.Input) bool {
	if later.Required || earlier.Required || slices.Contains(later.Needs, earlier.Name) || slices.Contains(earlier.Needs, later.Name) {
		return false
	}
	return slices.ContainsFunc(later.AllSettings(), func(one row.Setting) bool {
		return slices.ContainsFunc(earlier.AllSettings(), func(other row.Setting) bool { return one.At == other.At && one.Value != other.Value })
	})
}
