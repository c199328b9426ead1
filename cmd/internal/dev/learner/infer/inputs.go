package infer

import (
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/dev/learner/gcloud"
)

// mostChoices bounds the lines that one flag costs, since every word is tried.
const mostChoices = 30

// unplain is the kind of a record, a time or a structured file.
const unplain row.Kind = "unplain"

// nameOf is an argument's name in a row.
func nameOf(argument gcloud.Argument) string {
	if argument.IsFlag() {
		return strings.TrimPrefix(argument.Name, "--")
	}
	return strings.ToUpper(argument.Name)
}

// inputOf reads a parser's argument as an input. Its kind is unplain where a row cannot hold such values.
func inputOf(argument gcloud.Argument) row.Input {
	input := row.Input{Name: nameOf(argument), Kind: kindOf(argument), Repeats: argument.Count == "+" || argument.Count == "*"}
	if len(argument.Aliases) > 0 && !slices.Contains([]string{"-q", "-h"}, argument.Aliases[0]) {
		input.Alias = strings.TrimLeft(argument.Aliases[0], "-")
	}
	words := argument.Choices
	if input.Kind == row.Switch {
		words = []string{"true", "false"}
	}
	for _, word := range words {
		input.Cases = append(input.Cases, row.Case{Word: word})
	}
	return input
}

func kindOf(argument gcloud.Argument) row.Kind {
	switch {
	case argument.IsSwitch():
		return row.Switch
	case argument.Count == "...", argument.IsFlag() && argument.Count != "":
		return unplain
	case len(argument.Choices) > mostChoices, len(argument.Choices) > 0 && (argument.Kind == "list" || argument.Kind == "map"):
		return unplain
	case len(argument.Choices) > 0:
		return row.Choice
	case argument.Action == "_AppendAction": // a repeat adds, where a row's flag would replace
		return unplain
	}
	switch argument.Kind {
	case "list":
		return row.Texts
	case "map", "_MapFieldType", "_AdditionalPropsType":
		return row.Map
	case "int", "_BoundedType", "ParseInteger":
		return row.Number
	case "float":
		return row.Decimal
	case "Duration", "ParseDuration":
		return row.Duration
	case "_ValueParser":
		return row.Size
	case "FileContents":
		return row.File
	case "record", "_MessageFieldType", "YAMLFileContents", "_ArgJSONType", "ArgJSON", "ArgMultiValueDict", "ArgBoolean", "bool",
		"Datetime.Parse", "Datetime.ParseUtcTime", "ParseDateTime":
		return unplain
	}
	return row.Text
}

// belongsToShape tells the flags that the engine brings along, or that are learned apart.
func belongsToShape(name string, action row.Action) bool {
	if action.IsPolicy() && slices.Contains([]string{"member", "role", "condition", "condition-from-file", "all"}, name) {
		return true
	}
	return slices.Contains([]string{"async", "no-async", "project", "filter", "limit", "page-size", "sort-by", "uri", "dry-run", "format", "flatten", "quiet"}, name)
}

// readSyntax lists the inputs that are worth a probe.
func (s *study) readSyntax() {
	leaves := s.syntax.Leaves()
	if s.row.Action == row.SetPolicy { // its last argument is the policy's file
		for i, leaf := range slices.Backward(leaves) {
			if !leaf.IsFlag() {
				leaves = slices.Delete(leaves, i, i+1)
				break
			}
		}
	}
	for _, leaf := range leaves {
		input := inputOf(leaf)
		positive, negates := strings.CutPrefix(input.Name, "no-")
		if slices.Contains([]string{"account", "billing-project", "configuration", "deadline", "impersonate-service-account", "verbosity"}, input.Name) {
			s.row.Refused = append(s.row.Refused, input.Name) // the global flag, whose place this one takes
		}
		switch {
		case belongsToShape(input.Name, s.row.Action), s.input(input.Name) != nil, leaf.Hidden && !leaf.Required, negates && s.hasFlag(positive):
		case s.isComputeList() && (input.IsArgument() || input.Name == "regexp"): // they are terms of its filter
		case input.Kind == unplain:
			s.leaveOut(input.Name, "its values are of no plain kind")
		default:
			s.inputs = append(s.inputs, input)
		}
	}
}

func (s *study) hasFlag(name string) bool {
	return slices.ContainsFunc(s.syntax.Leaves(), func(leaf gcloud.Argument) bool { return leaf.Name == "--"+name })
}

func (s *study) input(name string) *row.Input { return (&row.Row{Inputs: s.inputs}).Input(name) }

func (s *study) isComputeList() bool {
	return strings.HasPrefix(s.row.Command, "compute ") && s.hasFlag("regexp")
}
